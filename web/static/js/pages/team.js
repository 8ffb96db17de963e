import { api } from "../lib/api.js";
import { find, findAs, onClick } from "../lib/dom.js";
import { startAudit } from "../room/audit.js";
import { refreshLive } from "../shell/live.js";
import { startShell } from "../shell/shell.js";
import { startPeople } from "../team/people.js";
import { confirmLoss } from "../ui/confirm.js";
import { onOpen, onSubmit } from "../ui/dialog.js";
import { toast, toastError } from "../ui/toast.js";

const url = (rest = "") => `/api/teams/${find(".page[data-team]").dataset.team}${rest}`;

startShell().onRefresh = () => refreshLive({ gently: true });
startPeople(url);
startAudit({ url });

onClick("[data-unlink]", (button) => unlink(button).catch(toastError));
onClick("[data-domain]", ({ dataset }) => change({ openToDomain: dataset.domain === "open" }).catch(toastError));
onOpen("rename-team-dialog", (dialog) => {
  findAs(HTMLInputElement, "input", dialog).value = find("#team-name").textContent ?? "";
});
onSubmit("rename-team-dialog", change);
onSubmit("delete-team-dialog", async (body) => {
  await api("DELETE", url(), { body });
  location.assign("/dashboard");
});

/** @param {object} body */
async function change(body) {
  await api("PATCH", url(), { body });
  toast("Saved");
  await refreshLive();
}

/** @param {HTMLElement} button */
async function unlink({ dataset }) {
  const text = "New editor sessions will no longer meet in it. To link it again, run parley link in each repository.";
  if (!(await confirmLoss({ title: "Unlink this room?", text, excerpt: dataset.name, action: "Unlink" }))) return;
  await api("DELETE", `/api/rooms/${dataset.unlink}/projects`);
  toast("Unlinked");
  await refreshLive();
}
