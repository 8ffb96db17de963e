// Signs in to the MCP server at the URL in its argument with the TypeScript SDK, by registering or with the metadata
// document at a second URL. It prints the consent page's address, and reads the code. Then for each line of input it
// posts that line, and prints the outcome.
import { createRequire } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";

const require = createRequire(new URL("../../../../.ci/package.json", import.meta.url));
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { UnauthorizedError } = require("@modelcontextprotocol/sdk/client/auth.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

const [url, clientMetadataUrl] = process.argv.slice(2);
const redirectUrl = "http://localhost:8787/callback";
const say = (text) => console.log(JSON.stringify(text));
const stored = new Map();
const authProvider = {
  redirectUrl,
  clientMetadataUrl,
  clientMetadata: Object.fromEntries([
    ["client_name", "SDK"],
    ["redirect_uris", [redirectUrl]],
  ]),
  clientInformation: () => stored.get("client"),
  saveClientInformation: (client) => stored.set("client", client),
  tokens: () => stored.get("tokens"),
  saveTokens: (tokens) => stored.set("tokens", tokens),
  codeVerifier: () => stored.get("verifier"),
  saveCodeVerifier: (verifier) => stored.set("verifier", verifier),
  invalidateCredentials: (what) => stored.delete(what),
  redirectToAuthorization: (page) => say(page.href),
};
const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** The SDK throws this once it has asked for the consent page to be opened. */
function expectSignIn(error) {
  if (!(error instanceof UnauthorizedError)) throw error;
}

const first = newTransport();
await new Client({ name: "parley-test", version: "1" }).connect(first).catch(expectSignIn);
await first.finishAuth(JSON.parse((await input.next()).value));

const client = new Client({ name: "parley-test", version: "1" });
await client.connect(newTransport());
say("connected");
for await (const line of input) {
  const call = client.callTool({ name: "post_message", arguments: { content: JSON.parse(line) } });
  await call.then((result) => say(result.content[0].text), expectSignIn);
}
await client.close();
