/** @import { Member, Room } from "../lib/types.js" */
/** @import { Roster } from "./roster.js" */
/** @import { RoomState } from "./state.js" */
import { api } from "../lib/api.js";
import { find, findAll, setText } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { setFacts } from "./facts.js";

/** The viewer's rank in each of their teams, by its ID. */
export const ownRanks = new Map(
  findAll("#move-dialog [data-rank]").map((option) => [option.getAttribute("value"), option.dataset.rank]),
);
const billingLinks = findAll('#room a[href="/billing"]');

/**
 * Shows whose the room is, and what follows from that.
 * @param {Room} room
 * @param {boolean} open Whether the page can still read the room.
 */
export function showTeam(room, open) {
  const { team, teamName = "" } = room;
  const inTeam = ownRanks.has(team ?? "");
  const access = room.private ? "Private: only for those who were invited." : "Open to all its people.";
  setText(find("#room-team"), team ? `${isolated(teamName)}. ${access}` : "");
  for (const link of billingLinks) link.setAttribute("href", team ? `/billing?team=${team}` : "/billing");
  setFacts({
    team: Boolean(team),
    personal: !team,
    movable: open && room.rank === "owner" && room.owned && !room.direct && ownRanks.size > 0,
    leavable: !inTeam || Boolean(room.private),
  });
}

/**
 * Keeps track of which of the room's people are in its team, for a viewer who manages both.
 * @param {RoomState} state
 * @param {Roster} roster
 * @returns {(member: Member) => string | undefined} Gives a member's rank in the team.
 */
export function followTeammates(state, roster) {
  /** @type {{id: string, rank: string}[]} */
  let teammates = [];
  let askedFor = "";

  async function refresh() {
    const team = state.manages && ownRanks.has(state.room.team ?? "") && state.room.team;
    // A change to the team's people shows in the room's.
    const now = JSON.stringify([team, roster.members.filter(({ rank }) => rank).map(({ id, rank }) => [id, rank])]);
    if (now === askedFor) return;
    askedFor = now;
    // Without the list, the server still refuses what it must.
    teammates = team ? await api("GET", `/api/teams/${team}/members`).catch(() => []) : [];
  }

  state.onChange(refresh);
  roster.onChange(refresh);
  refresh();
  return (member) => teammates.find(({ id }) => id === member.id)?.rank;
}
