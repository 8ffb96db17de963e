//go:build unix

package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

const checkout = "../../.."

// machine is a shell with a port and a data folder of its own.
type machine struct {
	t         *testing.T
	dir, port string
	env       []string
}

func newMachine(t *testing.T) *machine {
	apptest.SkipIfShort(t)
	m := &machine{t: t, port: apptest.FreePort(t), env: os.Environ()}

	// An empty variable hides the developer's own setting.
	example, err := os.ReadFile(checkout + "/.env.example")
	require.NoError(t, err)
	for _, setting := range regexp.MustCompile(`(?m)^#(\w+=)`).FindAllStringSubmatch(string(example), -1) {
		m.env = append(m.env, setting[1])
	}
	// The docs' commands say port 3001, and run unchanged.
	home := t.TempDir()
	require.NoError(t,
		os.WriteFile(home+"/.curlrc", []byte("noproxy = *\nconnect-to = localhost:3001:127.0.0.1:"+m.port+"\n"), 0o600))
	m.env = append(m.env, "CURL_HOME="+home, "PORT="+m.port, "DATA_DIR="+t.TempDir())
	return m
}

// enterCheckout moves the shell to the checkout or, if the developer has a .env there, to a copy without it.
// A copy has to be compiled afresh.
func (m *machine) enterCheckout() {
	source := mustAbs(m.t, checkout)
	m.dir = source
	if _, err := os.Stat(filepath.Join(source, ".env")); err == nil {
		m.dir = m.t.TempDir()
		m.run("cp -R '" + source + "'/* .")
	}
}

func mustAbs(t *testing.T, path string) string {
	absolute, err := filepath.Abs(path)
	require.NoError(t, err)
	return absolute
}

func (m *machine) command(script string) *exec.Cmd {
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = m.dir, m.env
	return command
}

func (m *machine) run(script string) string {
	m.t.Helper()
	output, err := m.command(script).CombinedOutput()
	require.NoError(m.t, err, "%s\n%s", script, output)
	return string(output)
}

// process is a server that has printed its sign-in link.
type process struct {
	link   string
	output *apptest.Buffer
	// stop signals the whole job, as a terminal does, and waits for it to end.
	stop func(syscall.Signal)
}

// start does not wait for the server.
func (m *machine) start(command *exec.Cmd) process {
	m.t.Helper()
	p := process{output: &apptest.Buffer{}}
	command.Stdout, command.Stderr, command.SysProcAttr = p.output, p.output, &syscall.SysProcAttr{Setpgid: true}
	require.NoError(m.t, command.Start())
	var once sync.Once
	p.stop = func(signal syscall.Signal) {
		once.Do(func() {
			assert.NoError(m.t, syscall.Kill(-command.Process.Pid, signal))
			_ = command.Wait() // it reports the signal
		})
	}
	m.t.Cleanup(func() { p.stop(syscall.SIGINT) })
	return p
}

func (m *machine) serve(script string) process {
	m.t.Helper()
	p := m.start(m.command(script))

	// The first run compiles the server.
	require.EventuallyWithT(m.t, func(t *assert.CollectT) {
		assert.Regexp(t, `/signin/\w+\n`, p.output.String())
	}, 10*apptest.Patience, apptest.Patience/1000)
	p.link = lastLine(p.output.String())
	return p
}

func lastLine(output string) string {
	output = strings.TrimSpace(output)
	return output[strings.LastIndex(output, "\n")+1:]
}
