// Unsent text, kept in the browser for one account. Storage may be full or forbidden: the page
// then works as usual, but a reload loses the text.

import { find } from "./dom.js";

const prefix = `parley/${find("#app").dataset.account}/`;

/**
 * @param {string} key
 * @param {string} value The empty string removes the key.
 * @returns {boolean} Whether the browser took it.
 */
export function store(key, value) {
  try {
    if (value) localStorage.setItem(prefix + key, value);
    else localStorage.removeItem(prefix + key);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} start
 * @returns {[key: string, value: string][]} Everything whose key starts so.
 */
export function stored(start) {
  try {
    return Object.entries(localStorage)
      .filter(([key]) => key.startsWith(prefix + start))
      .map(([key, value]) => [key.slice(prefix.length), value]);
  } catch {
    return [];
  }
}

/** @param {string} start */
export function forget(start) {
  for (const [key] of stored(start)) store(key, "");
}
