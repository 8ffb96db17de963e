/** @import { Room } from "../lib/types.js" */
import { api } from "../lib/api.js";
import { find, findAs, onClick, slot } from "../lib/dom.js";
import { onSubmit, openDialog } from "../ui/dialog.js";
import { toast, toastError } from "../ui/toast.js";

/**
 * Starts the buttons that give a read-only room the place of another. Each names its room in data-place.
 * @param {() => unknown} onSwapped
 */
export function startPlaces(onSwapped) {
  const dialog = find("#place-dialog");
  let takerId = "";

  /** @param {HTMLElement} button */
  async function offer(button) {
    takerId = button.dataset.place ?? "";
    /** @type {[Room, Room[]]} */
    const [taker, rooms] = await Promise.all([api("GET", `/api/rooms/${takerId}`), api("GET", "/api/rooms")]);
    const placed = rooms
      .filter((room) => room.team === taker.team && room.owned)
      .filter((room) => !room.archived && room.readOnlyReason !== "room_count");
    // The least recently used room is the likeliest choice, so the list is reversed to put it first.
    const options = placed.reverse().map((room) => new Option(room.name, room.id));
    findAs(HTMLSelectElement, "select", dialog).replaceChildren(...options);
    slot(dialog, "room").textContent = taker.name;
    openDialog(dialog.id);
  }

  onClick("[data-place]", (button) => offer(button).catch(toastError));
  onSubmit(dialog.id, async (body) => {
    await api("POST", `/api/rooms/${takerId}/place`, { body });
    toast("Swapped");
    onSwapped();
  });
}
