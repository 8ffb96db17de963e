import { api } from "../lib/api.js";
import { clone, find, findAs, slot } from "../lib/dom.js";
import { apiError } from "../lib/errors.js";
import { nameList } from "../lib/format.js";
import { showError } from "../ui/dialog.js";

let asked = 0;

/**
 * Says which rooms get a new ID when an agent or a person is removed. Until that is known, it cannot be confirmed.
 * @param {string} dialogId
 * @param {string} url Of the agent or the person.
 * @param {{some: string, none: string}} words The summary if any room does, and if none does.
 */
export async function showRotations(dialogId, url, { some, none }) {
  const turn = ++asked;
  const confirm = findAs(HTMLButtonElement, `#${dialogId} [type="submit"]`);
  const summary = find("#rotation-summary");
  confirm.disabled = true;
  summary.textContent = "Looking up the rooms…";
  find("#rotations").replaceChildren();
  try {
    /** @type {{name: string, guests: string[], outsiders?: string[]}[]} */
    const rotations = await api("GET", `${url}/rotations`);
    if (turn !== asked) return;
    summary.textContent = rotations.length > 0 ? some : none;
    for (const { name, guests, outsiders = [] } of rotations) {
      const item = clone("#rotation-template");
      slot(item, "room").textContent = name || "A private room that you are not in";
      slot(item, "guests").textContent = [
        guests.length > 0 ? `${nameList(guests)} will need a new invite.` : "",
        outsiders.length > 0 ? `Staying, though not of the team: ${nameList(outsiders)}.` : "",
      ]
        .join(" ")
        .trim();
      find("#rotations").append(item);
    }
    confirm.disabled = false;
  } catch (error) {
    showError(dialogId, apiError(error).message);
  }
}
