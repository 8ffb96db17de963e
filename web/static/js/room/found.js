/**
 * Marks the words that a search found in a message.
 * @param {HTMLElement} body
 * @param {string[]} words As the message has them.
 * @returns {HTMLElement | null} The first mark.
 */
export function markFound(body, words) {
  const escaped = words.filter(Boolean).map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  if (escaped.length === 0) return null;
  const pattern = new RegExp(escaped.join("|"), "giu");
  const texts = [];
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text && !node.parentElement?.closest(".code-bar")) texts.push(node);
  }
  for (const text of texts) {
    for (const match of [...text.data.matchAll(pattern)].reverse()) {
      const word = text.splitText(match.index);
      word.splitText(match[0].length);
      const mark = document.createElement("mark");
      word.replaceWith(mark);
      mark.append(word);
    }
  }
  return body.querySelector("mark");
}
