/** A request that failed. Its message is fit to show. */
export class ApiError extends Error {
  /** Where to buy the plan that would lift the refusal: the person's own, or a team's. */
  billingUrl = "";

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
 * Gives a caught error as an ApiError. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function apiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
