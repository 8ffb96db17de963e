import { throughSeal } from "../sealed/gate.js";
import { checkAccount, pageAccount } from "./account.js";
import { parseExact } from "./json.js";
import { forPeople } from "./wording.js";

const TIMEOUT_MS = 20_000;

/** A request that failed. Its message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {string} code The server's code, or "unreachable" if the answer was not the server's.
   * @param {number} [status]
   * @param {number} [retryAfterMs]
   */
  constructor(message, code, status = 0, retryAfterMs = 0) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
    /** Whether the same request may work later. */
    this.temporary = code === "unreachable" || status === 429 || status >= 500;
  }
}

export function unreachable() {
  return new ApiError("The server cannot be reached. Check your connection and try again.", "unreachable");
}

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {boolean} [exact] The reply holds numbers of users' own, which must not be rounded.
 */

/**
 * Calls the People's API, which looks the same for a sealed room as for any. Every failure is an ApiError.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export function api(method, path, options = {}) {
  return throughSeal(method, path, options);
}

/**
 * Sends a request as it is. Only the layer in sealed/ may.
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
      headers: { "Parley-Account": pageAccount, ...(body && { "Content-Type": "application/json" }), ...headers },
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
  if (!reply?.error || !reply.code) throw unreachable();
  const retryAfterSeconds = Number(response.headers.get("Retry-After")) || 0;
  const change = reply.code === "unauthenticated" && pageAccount && (await checkAccount());
  const message = change ? `${change}. Reload the page.` : forPeople(reply.error, reply.code);
  throw new ApiError(message, reply.code, response.status, retryAfterSeconds * 1000);
}

/**
 * Narrows what a catch caught. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function apiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
