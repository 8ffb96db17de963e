import { api } from "../lib/api.js";
import { clone, find, slot } from "../lib/dom.js";
import { apiError } from "../lib/errors.js";
import { fullTime } from "../lib/format.js";
import { onOpen, showError } from "../ui/dialog.js";

/** @typedef {{at: string, actor: string, via?: string, action: string, subject: string, detail?: string}} Entry */

/** @param {{url: (rest: string) => string}} state A room or a team. */
export function startAudit(state) {
  onOpen("audit-dialog", async () => {
    try {
      /** @type {Entry[]} */
      const entries = await api("GET", state.url("/audit"));
      find("#audit").replaceChildren(...entries.map(createEntry));
      find("#audit-empty").hidden = entries.length > 0;
    } catch (error) {
      showError("audit-dialog", apiError(error).message);
    }
  });
}

/** @param {Entry} entry */
function createEntry({ at, actor, via = "", action, subject, detail = "" }) {
  const row = clone("#audit-template");
  const texts = { actor: actor || "A deleted account", via, action, subject, detail, at: fullTime(new Date(at)) };
  for (const [name, text] of Object.entries(texts)) slot(row, name).textContent = text;
  if (!via) slot(row, "token").remove();
  return row;
}
