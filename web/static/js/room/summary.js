/** @import { Room } from "../lib/types.js" */
/** @import { RoomState } from "./state.js" */
import { find, findAll, findAs, setText } from "../lib/dom.js";
import { byteSize, counted, fullTime } from "../lib/format.js";
import { linkDownload } from "../sealed/links.js";
import { setFacts } from "./facts.js";
import { showTeam } from "./team.js";

/** The share of its size at which a room's meter changes colour. */
const CRAMPED = 0.85;

// Found once, since each search would go through every message.
const texts = findAll("[data-room-text]");
const links = findAll("[data-room-link]");

/**
 * Shows all that the page says about the room itself: its texts, its size, and what the viewer may do.
 * @param {RoomState} state
 */
export function showRoom(state) {
  const { room, ended } = state;
  for (const field of /** @type {const} */ (["name", "purpose", "context"])) {
    for (const element of texts) if (element.dataset.roomText === field) setText(element, room[field]);
  }
  for (const link of links) linkDownload(link, state.url(link.dataset.roomLink));
  if (room.expiresAt) setText(find("#expires-at"), `on ${fullTime(new Date(room.expiresAt))}`);
  showSize(room);

  const open = !ended;
  showTeam(room, open);
  setFacts({
    owner: open && room.rank === "owner",
    "non-owner": open && room.rank !== "owner",
    manager: open && state.manages && !room.direct,
    writable: open && !room.readOnly && room.rank !== "observer",
    owned: open && room.owned,
    paused: room.paused,
    running: !room.paused,
    "open-door": room.admission === "open",
    "closed-door": room.admission === "approval",
    ordinary: !room.direct,
    sealed: Boolean(room.sealed),
    unsealed: !room.sealed,
    direct: open && Boolean(room.direct),
    observer: open && room.rank === "observer" && !room.readOnly,
    closed: open && room.readOnlyReason === "closed",
    archived: open && room.archived,
    unarchived: !room.archived,
    room_count: open && room.readOnlyReason === "room_count",
    room_size: open && room.readOnlyReason === "room_size",
    demo: open && Boolean(room.expiresAt),
    cramped: room.sizeLimit !== null && room.sizeBytes > CRAMPED * room.sizeLimit,
    trimmed: room.trimmedThrough > 0,
    gone: ended === "gone",
    "signed-out": ended === "signed-out",
  });
}

/** @param {Room} room */
function showSize({ sizeBytes, sizeLimit, messageCount, trimmedThrough }) {
  const meter = findAs(HTMLMeterElement, "#size-meter");
  meter.hidden = !sizeLimit;
  meter.value = sizeLimit ? sizeBytes / sizeLimit : 0;
  setText(find("#size-text"), byteSize(sizeBytes) + (sizeLimit ? ` of ${byteSize(sizeLimit)}` : ""));

  let policy = sizeLimit ? "Once the room is full, new ones push out the oldest." : "No size limit.";
  if (trimmedThrough > 0) policy = "The oldest were removed to make space.";
  if (sizeLimit && sizeBytes > sizeLimit) policy = "All are kept, though that is more than the plan allows.";
  setText(find("#size-note"), `${counted(messageCount, "message")}. ${policy}`);
}
