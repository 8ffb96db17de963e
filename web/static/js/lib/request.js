import { ACCOUNT_HEADER, checkAccount, pageAccount } from "./account.js";
import { ApiError, unreachable } from "./errors.js";
import { parseExact } from "./json.js";
import { forPeople } from "./wording.js";

const TIMEOUT_MS = 20_000;

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {boolean} [exact] The reply has numbers that users wrote, which must not be rounded.
 */

/**
 * Sends a request without encrypting it. Only sealed/ calls this; pages call api().
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 */
export async function plainApi(method, path, { body, headers, signal, exact } = {}) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  let response;
  let reply;
  try {
    response = await fetch(path, {
      method,
      headers: { ...ACCOUNT_HEADER, ...(body && { "Content-Type": "application/json" }), ...headers },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      // Besides staleness, the cache makes identical requests from several tabs wait for each other.
      cache: "no-store",
    });
    if (response.status !== 204) reply = exact ? parseExact(await response.text()) : await response.json();
  } catch {
    throw unreachable();
  }
  if (response.ok) return reply;
  throw await refusalOf(reply, response.status, Number(response.headers.get("Retry-After")) || 0);
}

/**
 * Turns the reply to a failed request into an error that a person can be shown.
 * @param {{error?: string, code?: string, billingUrl?: string} | null} reply
 * @param {number} status
 */
export async function refusalOf(reply, status, retryAfterSeconds = 0) {
  if (!reply?.error || !reply.code) return unreachable();
  const change = reply.code === "unauthenticated" && pageAccount && (await checkAccount());
  const message = change ? `${change}. Reload the page.` : forPeople(reply.error, reply.code);
  const error = new ApiError(message, reply.code, status, retryAfterSeconds * 1000);
  error.billingUrl = reply.billingUrl ?? "";
  return error;
}
