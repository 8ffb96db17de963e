# shellcheck shell=bash
# What .ci/run and .ci/release share. As root on Debian, sourcing it installs the programs
# that are missing; anyone else is told what to install.

has() { command -v "$1" >/dev/null; }

has_postgres() {
  [[ -n ${TEST_DATABASE_URL:-} ]] || has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null
}

has_browser() {
  has chromium || has chromium-browser || has google-chrome || [[ -d '/Applications/Google Chrome.app' ]]
}

install_missing() {
  local missing=()
  has_postgres || missing+=(postgresql)
  has_browser || missing+=(chromium)
  has chromium-headless-shell || ! has apt-get || missing+=(chromium-headless-shell) # it makes the pages' tests quicker
  has curl || missing+=(curl)
  has caddy || missing+=(caddy)
  has shellcheck || missing+=(shellcheck)
  has npm || missing+=(npm)
  if [[ $0 == *release && $OSTYPE == linux* ]]; then # for Claude Code's sandbox
    has bwrap || missing+=(bubblewrap)
    has socat || missing+=(socat)
  fi
  has cc || missing+=(gcc libc6-dev) # for the race detector and sqlc's parser
  if ((${#missing[@]} == 0)); then
    return
  fi
  if ((EUID == 0)) && has apt-get; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
  else
    echo "Not found, so some checks may fail. On Debian: sudo apt install ${missing[*]}" >&2
  fi
}

failed=()
check() {
  local began=$SECONDS
  printf '\n== %s\n' "$*"
  "$@" || failed+=("$*")
  printf '== %d s\n' $((SECONDS - began))
}

# report ends the script.
report() {
  if ((${#failed[@]} > 0)); then
    printf '\nFailed:\n' >&2
    printf '  %s\n' "${failed[@]}" >&2
    exit 1
  fi
  printf '\nEvery check passed, in %d s.\n' "$SECONDS"
}

if ! has go; then
  echo "Go is not on PATH: install the version named in go.mod." >&2
  exit 1
fi
install_missing
