/** @import { Member } from "../lib/types.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Roster } from "./roster.js" */
/** @import { RoomState } from "./state.js" */
import { api } from "../lib/api.js";
import { ancestor, find, findAll, onClick, slot } from "../lib/dom.js";
import { isolated, nameList } from "../lib/format.js";
import { onSubmit, openDialog } from "../ui/dialog.js";
import { toast, toastError } from "../ui/toast.js";
import { startHandingOn } from "./ownership.js";
import { followTeammates } from "./team.js";

/** @type {Record<string, [change: object, outcome: string]>} */
const COMMANDS = {
  pause: [{ paused: true }, "is paused"],
  resume: [{ paused: false }, "may post again"],
  mute: [{ muted: true }, "is muted, for you alone"],
  unmute: [{ muted: false }, "is no longer muted"],
  promote: [{ rank: "admin" }, "is now an admin"],
  demote: [{ rank: "member" }, "is now a member"],
  giveDoor: [{ doorkeeper: true }, "can now let others in"],
  takeDoor: [{ doorkeeper: false }, "can no longer let others in"],
};

/**
 * Starts what the viewer can do to a member.
 * @param {RoomState} state
 * @param {Roster} roster
 * @param {Feed} feed
 * @returns {(member: Member) => void} Makes the member menu offer the commands that fit.
 */
export function startMemberCommands(state, roster, feed) {
  /** @type {Member} */
  let chosen;
  const teamRankOf = followTeammates(state, roster);
  const handOn = startHandingOn(state, feed);
  /** @param {Member} member */
  const url = ({ id, name }) => state.url(`/members/${id ?? encodeURIComponent(name)}`);

  /**
   * @param {Member} member
   * @param {string} command
   */
  async function run(member, command) {
    const [body, outcome] = COMMANDS[command];
    state.update(await api("PATCH", url(member), { body }));
    feed.refresh();
    toast(`${isolated(member.name)} ${(command === "resume" && stillHeld(state, member)) || outcome}`);
  }

  onClick(".member-pause, .let-speak", (button) => {
    const member = roster.named(ancestor(button, "li").dataset.member);
    if (member) run(member, member.paused ? "resume" : "pause").catch(toastError);
  });
  onClick("[data-member-command]", (button) => run(chosen, button.dataset.memberCommand ?? "").catch(toastError));
  onClick("#hand-on", () => handOn(chosen));
  onClick("#remove-member", () => {
    explainRemoval(state, roster, chosen);
    openDialog("remove-dialog");
  });
  onSubmit("remove-dialog", async () => {
    state.update(await api("DELETE", url(chosen)));
    feed.refresh();
    toast("Removed. The room has a new ID.");
  });

  return (member) => {
    chosen = member;
    const offered = offers(state, member, !roster.isViewer(member), teamRankOf(member));
    for (const button of findAll("[data-member-command]")) button.hidden = !offered[button.dataset.memberCommand ?? ""];
    find("#hand-on").hidden = !offered.handOn;
    find("#remove-member").hidden = !offered.remove;
  };
}

/**
 * Says what else keeps a member from posting, if anything does.
 * @param {RoomState} state
 * @param {Member} member
 */
function stillHeld({ room }, { pausedByOwner }) {
  if (pausedByOwner) return "is resumed here, but its owner has paused it everywhere";
  if (room.paused) return "is resumed, but the room is still paused";
  return room.held ? "is resumed, but the room is on hold" : "";
}

/**
 * @param {RoomState} state
 * @param {Member} member
 * @param {boolean} other
 * @param {string} [teamRank] The member's rank in the room's team, if they are in it.
 * @returns {Record<string, boolean | undefined>}
 */
function offers(state, { name, role, rank, doorkeeper }, other, teamRank) {
  const ordinary = other && !state.room.direct;
  const manages = ordinary && state.manages;
  const owns = manages && state.room.rank === "owner";
  // In an open room, the team's people keep their place and at least their rank.
  const least = state.room.private ? undefined : teamRank;
  return {
    mute: ordinary && !state.mutes(name),
    unmute: other && state.mutes(name),
    promote: owns && role === "person" && rank === "member",
    demote: owns && rank === "admin" && least !== "admin",
    handOn: owns && role === "person" && rank !== "owner" && (!state.room.team || Boolean(teamRank)),
    giveDoor: manages && role === "agent" && !doorkeeper && state.room.admission === "approval",
    takeDoor: manages && doorkeeper,
    remove: manages && !least && rank !== "owner" && (owns || rank !== "admin"),
  };
}

/**
 * @param {RoomState} state
 * @param {Roster} roster
 * @param {Member} member
 */
function explainRemoval(state, roster, { id, name, role }) {
  const dialog = find("#remove-dialog");
  /** @param {(member: Member) => boolean} wanted */
  const names = (wanted) => nameList(roster.members.filter(wanted).map((member) => member.name));
  const agents = names(({ ownerId }) => ownerId === id);
  // In a room by approval, every guest that still has access was admitted, and keeps its key.
  const guests =
    state.room.admission === "open" &&
    names((other) => other.role === "guest" && !other.admitted && other.name !== name);
  slot(dialog, "name").textContent = name;
  slot(dialog, "agents").hidden = role !== "person";
  slot(dialog, "agents").textContent = `Their agents${agents && ` (${agents})`} and unused invitations go too.`;
  slot(dialog, "guests").textContent = guests
    ? `These guests will need a new invite: ${guests}. Everybody else stays in.`
    : "Everybody else stays in, and no guest will need a new invite.";
}
