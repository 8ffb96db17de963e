// The messages that the server does not have yet, for all rooms. Every tab of the account sees the same ones.

/** @import { Draft } from "../room/composer.js" */
import { store, stored } from "../lib/storage.js";

/**
 * @typedef {object} Address
 * @property {string} key The idempotency key, which makes it safe to send again, from any tab.
 * @property {string} room When the room was made, which names it whatever its ID.
 * @property {string} [roomId] The first release stored neither this nor the next two.
 * @property {string} [roomName]
 * @property {boolean} [sealed]
 * @property {number} writtenAt
 * @property {string} [refusal] Why it waits for the writer to decide.
 */

/** @typedef {Draft & Address} Letter */

const FOLDER = "/outbox/";

/** @type {Map<string, Letter>} Those that the browser would not store. They last as long as this page. */
const unstored = new Map();

addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

/** @param {Letter} letter Each has a key of its own, so that two tabs never overwrite each other. */
const storageKey = ({ room, key }) => room + FOLDER + key;

/** @param {string | null} key Of the browser's storage, or null if it was all cleared. */
export function holdsLetter(key) {
  return key?.includes(FOLDER) ?? true;
}

/** @returns {Letter[]} The oldest first. */
export function letters() {
  const kept = stored("")
    .filter(([key]) => key.startsWith(FOLDER, key.indexOf("/")))
    .map(([key, value]) => ({ ...JSON.parse(value), room: key.slice(0, key.indexOf("/")) }))
    .filter(({ key }) => !unstored.has(key));
  return [...kept, ...unstored.values()].sort((a, b) => a.writtenAt - b.writtenAt);
}

/** @param {Letter} letter */
export function saveLetter(letter) {
  if (store(storageKey(letter), JSON.stringify(letter))) unstored.delete(letter.key);
  else unstored.set(letter.key, letter);
}

/** @param {Letter} letter */
export function removeLetter(letter) {
  unstored.delete(letter.key);
  store(storageKey(letter), "");
}
