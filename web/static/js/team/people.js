import { showRotations } from "../agents/rotations.js";
import { api } from "../lib/api.js";
import { ancestor, find, findAs, onClick, slot } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { refreshLive } from "../shell/live.js";
import { onSubmit, openDialog } from "../ui/dialog.js";
import { toast, toastError } from "../ui/toast.js";

/** @typedef {(rest: string) => string} TeamUrl */

/**
 * Starts the commands on a team's list of people.
 * @param {TeamUrl} url
 */
export function startPeople(url) {
  startInviting(url);
  startRanks(url);
  startRemoval(url);
}

/** @param {TeamUrl} url */
function startInviting(url) {
  const link = findAs(HTMLInputElement, "#team-link");
  onSubmit("team-invite-dialog", async (body) => {
    /** @type {{url: string, label: string}} */
    const made = await api("POST", url("/invitations"), { body });
    findAs(HTMLDialogElement, "#team-invite-dialog").close();
    link.value = made.url;
    slot(find("#team-link-dialog"), "name").textContent = made.label;
    openDialog("team-link-dialog");
    await refreshLive();
  });
  onClick("[data-withdraw]", ({ dataset }) =>
    api("DELETE", url(`/invitations/${dataset.withdraw}`)).then(() => done("Withdrawn"), toastError),
  );
}

/** @param {TeamUrl} url */
function startRanks(url) {
  const dialog = find("#rank-dialog");
  let chosen = "";
  onClick("[data-change-rank]", (button) => {
    const { person = "", name = "", rank } = ancestor(button, "li").dataset;
    chosen = person;
    slot(dialog, "name").textContent = name;
    openDialog(dialog.id);
    const current = findAs(HTMLInputElement, `[value="${rank}"]`, dialog);
    current.checked = true;
    current.focus();
  });
  onSubmit(dialog.id, async (body) => {
    await api("PATCH", url(`/members/${chosen}`), { body });
    await done("Saved");
  });
}

/** @param {TeamUrl} url */
function startRemoval(url) {
  const dialog = find("#offboard-dialog");
  let chosen = "";
  let leaving = false;
  onClick("[data-remove]", (button) => {
    const { person, name = "" } = ancestor(button, "li").dataset;
    chosen = url(`/members/${person}`);
    leaving = button.dataset.remove === "self";
    const [they, their] = leaving ? ["You", "your"] : ["They", "their"];
    slot(dialog, "title").textContent = leaving ? "Leave this team?" : `Remove ${isolated(name)}?`;
    slot(dialog, "effects").textContent =
      `${they} and ${their} agents lose all the team's rooms at once, and ${their} hooks and invitations there end. ` +
      `The rooms stay with the team, and so does what ${they.toLowerCase()} wrote. ` +
      "A private room with no other teammate in it goes to one of the team's owners.";
    find('[type="submit"]', dialog).textContent = leaving ? "Leave the team" : "Remove";
    openDialog(dialog.id);
    showRotations(dialog.id, chosen, {
      some: "These rooms get a new ID. People, agents with keys, and guests who were admitted by knocking stay in.",
      none: "No room's ID changes.",
    });
  });
  onSubmit(dialog.id, async () => {
    await api("DELETE", chosen);
    if (leaving) location.assign("/dashboard");
    else await done("Removed");
  });
}

/** @param {string} outcome */
async function done(outcome) {
  toast(outcome);
  await refreshLive();
}
