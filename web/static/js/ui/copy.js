import { ancestor, find, onClick, slot } from "../lib/dom.js";

const CONFIRMATION_MS = 2000;

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser allowed it.
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Makes each data-copy button copy the data-copy-source in its data-copy-scope. */
export function startCopyButtons() {
  onClick("[data-copy]", async (button) => {
    const source = find("[data-copy-source]", ancestor(button, "[data-copy-scope]"));
    const text = source instanceof HTMLInputElement ? source.value : source.textContent;
    if (!text) return;
    // Without the last line break, a pasted command waits for Enter.
    const copied = await copyText(source.dataset.copySource === "whole" ? text : text.replace(/\n$/, ""));
    if (!copied) select(source);

    const label = slot(button, "label");
    label.dataset.resting ??= label.textContent ?? "";
    label.textContent = copied ? "Copied" : "Selected: copy it by hand";
    button.toggleAttribute("data-copied", copied);
    setTimeout(() => {
      label.textContent = label.dataset.resting ?? "";
      button.removeAttribute("data-copied");
    }, CONFIRMATION_MS);
  });
}

/** @param {HTMLElement} source */
function select(source) {
  if (source instanceof HTMLInputElement) source.select();
  else getSelection()?.selectAllChildren(source);
}
