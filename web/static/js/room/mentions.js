/** @import { RoomState } from "./state.js" */
import { find } from "../lib/dom.js";
import { readMessage } from "./message.js";

export const EVERYONE = "everyone";

/**
 * Marks the mentions that the server found in a message, and the message if one means the viewer.
 * @param {HTMLElement} item
 * @param {RoomState} state
 */
export function markMentions(item, state) {
  /** @type {string[]} */
  const names = JSON.parse(item.dataset.mentions ?? "[]");
  if (names.length === 0) return;
  const own = state.isOwn(readMessage(item));
  /** @param {string} name */
  const meansViewer = (name) => !own && (name === EVERYONE || name === state.room.memberName);
  item.toggleAttribute("data-for-viewer", names.some(meansViewer));

  // One group for each name, the longest first, as the server matches them.
  names.sort((a, b) => b.length - a.length);
  const groups = names.map((name) => `(${name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "[\\s_-]+")})`);
  const pattern = new RegExp(`(?<![\\w./@])[@＠](?:${groups.join("|")})(?!\\w)`, "giu");
  for (const text of proseTexts(find(".message-body", item))) {
    for (const match of [...text.data.matchAll(pattern)].reverse()) {
      const mention = text.splitText(match.index);
      mention.splitText(match[0].length);
      const mark = Object.assign(document.createElement("span"), { className: "mention" });
      mark.toggleAttribute("data-viewer", meansViewer(names[match.slice(1).findIndex(Boolean)]));
      mention.replaceWith(mark);
      mark.append(mention);
    }
  }
}

/** @param {HTMLElement} body */
function proseTexts(body) {
  const texts = [];
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text && !node.parentElement?.closest("code, pre, a")) texts.push(node);
  }
  return texts;
}
