/** @import { Block } from "./html.js" */

/** This is shorter than the page's timeout, so that a long message keeps the blocks that were coloured in time. */
const STOP_AFTER_MS = 40;

/**
 * @type {Record<string, string>} highlight.js's scopes, as the classes of Chroma's that components/code.css colours.
 */
const CLASSES = {
  ...{
    keyword: "k",
    literal: "kc",
    type: "kt",
    built_in: "nb",
    meta: "cp",
    name: "nt",
    "selector-tag": "nt",
    section: "gh",
  },
  ...{
    string: "s",
    regexp: "sr",
    symbol: "ss",
    number: "m",
    comment: "c",
    doctag: "c",
    addition: "gi",
    deletion: "gd",
  },
  ...{
    title: "nf",
    "title class_": "nc",
    attr: "na",
    attribute: "na",
    variable: "nv",
    "selector-class": "nc",
    "selector-id": "nc",
  },
};
/**
 * @type {Record<string, string>} Language names that the server accepts, with the name that highlight.js uses for each.
 */
const SPELLINGS = {
  shell: "bash",
  ksh: "bash",
  "shell-session": "console",
  htm: "html",
  python3: "python",
  jsonl: "json",
  json5: "json",
  cfg: "ini",
  mysql: "sql",
  sqlite: "sql",
  postgresql: "sql",
  postgres: "sql",
  psql: "sql",
  pgsql: "sql",
};

// Workers are not bundled, so going through vendor.js would cost a round trip.
const loading = import(new URL("../../vendor/highlight.js", import.meta.url).href).then((library) => library.default);
const compiled = new Set();

addEventListener("message", async (/** @type {MessageEvent<Block[]>} */ { data: blocks }) => {
  const highlighter = await loading.catch(reportError);
  if (!highlighter) return;
  const languages = blocks
    .map(({ language }) => (Object.hasOwn(SPELLINGS, language) ? SPELLINGS[language] : language))
    .map((name) => highlighter.getLanguage(name) && name);
  // Grammars are compiled before the clock starts, so the first message in a language does not time out.
  for (const language of languages) {
    if (language && !compiled.has(language)) highlighter.highlight("a (1)\n", { language });
    compiled.add(language);
  }
  postMessage("started");
  const deadline = performance.now() + STOP_AFTER_MS;
  postMessage(
    blocks.map(({ code }, at) =>
      languages[at] && performance.now() < deadline
        ? recolour(highlighter.highlight(code, { language: languages[at] }).value)
        : "",
    ),
  );
});

/** @param {string} html */
function recolour(html) {
  return html.replace(/<span class="(?:hljs-)?([^"]*)">/g, (_, scope) => {
    const name = CLASSES[scope] ?? CLASSES[scope.split(" ")[0]];
    return name ? `<span class="${name}">` : "<span>";
  });
}
