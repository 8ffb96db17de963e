import { vendored } from "../markdown/vendor.js";

const WORDS = 6;

/** Six words from the Electronic Frontier Foundation's list of 7,776, which makes 77 bits. */
export async function suggestPassphrase() {
  /** @type {string[]} */
  const list = await vendored("words");
  // The remainder favours some words by two parts in a million, which costs nothing that can be measured.
  return Array.from(crypto.getRandomValues(new Uint32Array(WORDS)), (number) => list[number % list.length]).join(" ");
}
