/** @import { Member, Room } from "../lib/types.js" */
/** @import { Feed } from "./feed.js" */
/** @import { RoomState } from "./state.js" */
import { api } from "../lib/api.js";
import { find, findAs, slot } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { onOpen, onSubmit, openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { ownRanks } from "./team.js";

/** @typedef {{team: string, name: string, private: boolean}} Place A team's ID and name, or empty texts for none. */

/**
 * Starts the dialog that moves a room or makes it private.
 * @param {RoomState} state
 * @param {(change: object) => Promise<void>} save
 */
export function startMoving(state, save) {
  const dialog = find("#move-dialog");
  const teams = findAs(HTMLSelectElement, "select", dialog);
  const isPrivate = findAs(HTMLInputElement, '[name="private"]', dialog);

  /** @returns {Place} */
  const chosen = () => ({
    team: teams.value,
    name: teams.selectedOptions[0]?.text ?? "",
    private: teams.value !== "" && isPrivate.checked,
  });

  function explain() {
    const effects = effectsOf(state.room, chosen());
    const paragraphs = effects.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    find("#move-effects").replaceChildren(...paragraphs);
    findAs(HTMLButtonElement, '[type="submit"]', dialog).disabled = effects.length === 0;
  }

  onOpen(dialog.id, () => {
    const { team = "" } = state.room;
    teams.value = team;
    // Only a team's owners take a room out of it.
    teams.disabled = team !== "" && ownRanks.get(team) !== "owner";
    isPrivate.checked = Boolean(state.room.private);
    explain();
  });
  dialog.addEventListener("change", explain);
  onSubmit(dialog.id, () => save({ team: chosen().team || null, private: chosen().private }));
}

/**
 * @param {Room} room
 * @param {Place} to
 */
function effectsOf(room, to) {
  const moves = to.team !== (room.team ?? "");
  if (!moves && to.private === Boolean(room.private)) return [];
  const [from, name] = [isolated(room.teamName ?? ""), isolated(to.name)];
  const effects = [];
  if (moves && !to.team) effects.push("The room becomes yours, and counts against your own plan.");
  if (moves && to.team) {
    effects.push(`The room counts against the plan of ${name}. Only that team's owners can take it out again.`);
  }
  if (room.team && !room.private) {
    effects.push(
      `The other people of ${from} leave it with their agents${moves ? "" : ", unless the room is theirs"}. ` +
        "Any link to the team's repositories ends.",
      "It gets a new ID, so guests who came with the old one will need a new invite.",
    );
  }
  if (to.team && !to.private) {
    effects.push(
      room.sealed
        ? `Everybody in ${name} becomes a member, but can read nothing until you share its ticket.`
        : `Everybody in ${name} joins it, and can read all its history.`,
    );
  }
  return effects;
}

/**
 * Starts the dialog that gives a room another owner.
 * @param {RoomState} state
 * @param {Feed} feed
 * @returns {(heir: Member) => void} Opens it.
 */
export function startHandingOn(state, feed) {
  const dialog = find("#hand-on-dialog");
  /** @type {Member} */
  let heir;
  onSubmit(dialog.id, async () => {
    state.update(await api("PATCH", state.url(`/members/${heir.id}`), { body: { rank: "owner" } }));
    feed.refresh();
    toast(`${isolated(heir.name)} now owns the room`);
  });
  return (member) => {
    heir = member;
    const { team, private: isPrivate } = state.room;
    const staysOwner = team && !isPrivate && ownRanks.get(team) === "owner";
    slot(dialog, "name").textContent = heir.name;
    slot(dialog, "effects").textContent = [
      team ? "They become its owner, and it stays with the team." : "It becomes theirs, and counts against their plan.",
      staysOwner ? "As the team's owner, you keep your rank." : "You become an admin, and cannot take it back.",
      "Your unused invitations to it end.",
    ].join(" ");
    openDialog(dialog.id);
  };
}
