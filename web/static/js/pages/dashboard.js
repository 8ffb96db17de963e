import { api } from "../lib/api.js";
import { onClick } from "../lib/dom.js";
import { browserZone } from "../lib/zone.js";
import { refreshLive } from "../shell/live.js";
import { startPlaces } from "../shell/place.js";
import { explainRefusal } from "../shell/plan.js";
import { startShell } from "../shell/shell.js";
import { toast, toastError } from "../ui/toast.js";

/** An agent that starts or stops working makes no event. */
const PRESENCE_MS = 20_000;

const sidebar = startShell();
sidebar.onRefresh = () => refreshLive({ gently: true });
setInterval(() => !document.hidden && refreshLive({ gently: true }), PRESENCE_MS);

// The server may have drawn the chart before it knew where this browser is.
if (document.querySelector(`#app[data-zone=""] #activity:not([data-zone="${browserZone}"])`)) refreshLive();

startPlaces(refreshLive);
onClick("[data-archive]", (button) => setArchived(button.dataset.archive, true).catch(explainRefusal));
onClick("[data-unarchive]", (button) => setArchived(button.dataset.unarchive, false).catch(explainRefusal));
onClick("[data-join-team]", ({ dataset: { joinTeam } }) =>
  api("POST", `/api/teams/${joinTeam}/join`).then(() => location.assign(`/team/${joinTeam}`), toastError),
);

/**
 * @param {string | undefined} roomId
 * @param {boolean} archived
 */
async function setArchived(roomId, archived) {
  await api("PATCH", `/api/rooms/${roomId}`, { body: { archived } });
  toast(archived ? "Archived" : "Unarchived");
  await refreshLive();
  await sidebar.refresh();
}
