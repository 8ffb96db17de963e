/** @import { Feed } from "./feed.js" */
/** @import { RoomState } from "./state.js" */
import { api } from "../lib/api.js";
import { find, onClick } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { forget } from "../lib/storage.js";
import { goTo } from "../shell/pane.js";
import { startPlaces } from "../shell/place.js";
import { explainRefusal } from "../shell/plan.js";
import { onSubmit } from "../ui/dialog.js";
import { toast, toastError } from "../ui/toast.js";
import { startMoving } from "./ownership.js";
import { startSettings } from "./settings.js";

/**
 * Starts the commands that change the room.
 * @param {RoomState} state
 * @param {Feed} feed
 */
export function startActions(state, feed) {
  /**
   * @param {string} method
   * @param {string} path
   * @param {string} confirmation
   * @param {object} [body]
   */
  async function change(method, path, confirmation, body) {
    state.update(await api(method, state.url(path), { body }));
    feed.refresh();
    toast(confirmation);
  }

  /**
   * @param {string} method
   * @param {string} path
   */
  async function depart(method, path) {
    await api(method, state.url(path));
    forget(state.storageKey(""));
    goTo("/dashboard");
  }

  /** @param {boolean} paused */
  async function setPaused(paused) {
    const resumed = state.room.held ? "Resumed, but the agents are still on hold" : "Resumed";
    await change("PATCH", "", paused ? "Paused" : resumed, { paused });
    // The button that was pressed has gone.
    find(paused ? "#resume-room" : "#pause-room").focus();
  }

  startSettings(state, (edits) => change("PATCH", "", "Saved", edits));
  startMoving(state, (edits) => change("PATCH", "", "Saved", edits));
  startPlaces(() => feed.refresh());

  onSubmit("clear-dialog", async ({ range }) => {
    /** @type {{deleted: number}} */
    const { deleted } = await api("DELETE", state.url(range === "all" ? "/messages" : `/messages?range=${range}`));
    feed.refresh();
    toast(`Deleted ${counted(deleted, "message")}`);
  });
  onSubmit("rotate-dialog", () => change("POST", "/rotate", "The room has a new ID. Invite its guests again."));
  onSubmit("trim-dialog", () => change("POST", "/trim", "Trimmed"));
  onSubmit("leave-dialog", () => depart("POST", "/leave"));
  onSubmit("delete-room-dialog", () => depart("DELETE", ""));
  onSubmit("delete-direct-dialog", () => depart("DELETE", ""));

  onClick('[data-command="pause"]', () => setPaused(true).catch(toastError));
  onClick('[data-command="resume"]', () => setPaused(false).catch(toastError));
  onClick('[data-command="continue"]', () =>
    change("POST", "/continue", "The agents may go on", { reason: state.room.held?.reason }).catch(toastError),
  );
  onClick('[data-command="archive"]', () => change("PATCH", "", "Archived", { archived: true }).catch(toastError));
  onClick('[data-command="unarchive"]', () =>
    change("PATCH", "", "Unarchived", { archived: false }).catch(explainRefusal),
  );
  onClick('[data-command="claim"]', () => change("POST", "/claim", "The room is yours").catch(explainRefusal));
}
