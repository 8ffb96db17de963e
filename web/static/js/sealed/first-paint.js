/** @import { Presence, Room } from "../lib/types.js" */
import { find, findAll } from "../lib/dom.js";
import { loaded, markRoom } from "./dispatch.js";

/** @typedef {{room: Room, presence: Presence, cursor: number, hasOlder: boolean, shown: number}} Start */

/**
 * In a sealed room, replaces what the server put in the page and in `start` with what this browser has decrypted.
 * @param {Start} start
 * @returns A function that starts the parts which only a sealed room's page has.
 */
export async function openIfSealed(start) {
  markRoom(start.room);
  if (!start.room.sealed) return undefined;
  // These are emptied before the first paint, since a server that claims the room is not sealed could have filled them.
  for (const element of findAll('#messages, [data-room-text="purpose"], [data-room-text="context"]'))
    element.replaceChildren();
  find("#room").dataset.seal = "opening";
  return (await loaded(import("./page.js"))).openPage(start);
}
