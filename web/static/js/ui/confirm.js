import { find, findAs, slot } from "../lib/dom.js";
import { openDialog } from "./dialog.js";

/**
 * Asks before something that destroys text.
 * @param {{title: string, text?: string, excerpt?: string, action: string}} question
 * @returns {Promise<boolean>} Whether to go ahead.
 */
export function confirmLoss({ title, text = "", excerpt = "", action }) {
  const dialog = findAs(HTMLDialogElement, "#loss-dialog");
  for (const [name, textContent] of Object.entries({ title, text, excerpt })) {
    Object.assign(slot(dialog, name), { textContent, hidden: !textContent });
  }
  find('[type="submit"]', dialog).textContent = action;
  openDialog(dialog.id);
  return new Promise((resolve) => {
    dialog.onsubmit = () => resolve(true);
    // The close of an earlier question may be reported after this one has opened.
    dialog.onclose = () => dialog.open || resolve(false);
  });
}
