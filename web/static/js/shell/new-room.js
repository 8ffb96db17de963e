/** @import { Room } from "../lib/types.js" */
import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { apiError } from "../lib/errors.js";
import { store, stored } from "../lib/storage.js";
import { onOpen, onSubmit } from "../ui/dialog.js";
import { pointAtPlans } from "./plan.js";

const WANTED = "wanted-room";

/**
 * @returns {Record<string, string>} The form's fields for a room that the plan's limit refused. They are stored, so
 *   they survive a visit to Checkout.
 */
export function wantedRoom() {
  return JSON.parse(stored(WANTED)[0]?.[1] ?? "{}");
}

/**
 * An account that can make no rooms has none of the fields, and one without teams lacks some.
 * @param {string} name
 */
function optionalField(name) {
  return /** @type {HTMLInputElement} */ (document.querySelector(`#new-room-dialog [name="${name}"]`) ?? {});
}

export function startNewRoom() {
  const sealed = optionalField("sealed");
  const team = optionalField("team");
  const isPrivate = optionalField("private");
  onOpen("new-room-dialog", (dialog) => {
    const wanted = wantedRoom();
    for (const field of [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("textarea")]) {
      field.value = wanted[field.name] ?? "";
    }
    sealed.checked = Boolean(wanted.sealed);
    isPrivate.checked = Boolean(wanted.private);
    const usual = document.querySelector(".page[data-team]")?.getAttribute("data-team") ?? wanted.team;
    if ([...dialog.querySelectorAll("option")].some(({ value }) => value === usual)) team.value = usual;
  });
  onSubmit("new-room-dialog", async (fields) => {
    const body = { ...fields, sealed: sealed.checked, private: Boolean(fields.team && isPrivate.checked) };
    try {
      /** @type {Room} */
      const room = await api("POST", "/api/rooms", { body });
      store(WANTED, "");
      location.assign(`/room/${room.id}`);
    } catch (error) {
      if (apiError(error).code === "room_limit") store(WANTED, JSON.stringify(body));
      pointAtPlans(find("#new-room-dialog"), error);
      throw error;
    }
  });
}
