/** @import { Agent, Room } from "../lib/types.js" */
import { startDefaultTools } from "../agents/default-tools.js";
import { showJoinCard } from "../agents/join-card.js";
import { showRotations } from "../agents/rotations.js";
import { openModels, openRunnerLine, startRunner } from "../agents/runner.js";
import { openWake, startWake } from "../agents/wake.js";
import { api } from "../lib/api.js";
import { find, findAll, findAs, onClick } from "../lib/dom.js";
import { nameList } from "../lib/format.js";
import { openDirect } from "../shell/direct.js";
import { refreshLive } from "../shell/live.js";
import { startShell } from "../shell/shell.js";
import { paintAvatar } from "../ui/avatar.js";
import { onOpen, onSubmit, openDialog } from "../ui/dialog.js";
import { openMenu } from "../ui/menu.js";
import { toast, toastError } from "../ui/toast.js";

/** An agent that starts or stops listening makes no event. */
const PRESENCE_MS = 10_000;

/** @type {Agent} The one that the menu and the dialogs act on. */
let agent;

const sidebar = startShell();
sidebar.onRefresh = () => refreshLive({ gently: true });
setInterval(() => !document.hidden && refreshLive({ gently: true }), PRESENCE_MS);
new MutationObserver(paintAvatars).observe(find("#agents"), { childList: true });
paintAvatars();
startWake();
startRunner();
startDefaultTools();

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const commands = {
  menu(button) {
    find('[data-agent-command="pause"]').hidden = agent.paused;
    find('[data-agent-command="resume"]').hidden = !agent.paused;
    openMenu(find("#agent-menu"), button);
  },
  message: () => openDirect(agent.id),
  sealed: () => openDirect(agent.id, true),
  join: () => offerRooms().catch(toastError),
  leave: (button) => change("DELETE", `/rooms/${button.dataset.room}`, "Removed from the room").catch(toastError),
  tools: () => openDialog("tools-dialog"),
  wake: () => openWake(agent.id).catch(toastError),
  runner: (button) => openRunnerLine(agent.id, button.dataset.provider),
  model: () => openModels(agent.id).catch(toastError),
  stop: () => change("POST", "/runner/stop", "Told its runner to stop").catch(toastError),
  dismiss: () => change("DELETE", "/runner/failure", "Dismissed").catch(toastError),
  pause: () => change("PATCH", "", "Paused in all its rooms", { paused: true }).catch(toastError),
  resume: () => change("PATCH", "", resumed(), { paused: false }).catch(toastError),
};
onClick("[data-agent-command]", (button) => {
  const described = button.closest("[data-agent]")?.getAttribute("data-agent");
  if (described) agent = JSON.parse(described);
  for (const name of findAll("[data-agent-name]")) name.textContent = agent.name;
  commands[button.dataset.agentCommand ?? ""](button);
});

onClick("[data-disconnect]", (button) => disconnect(button.dataset.disconnect ?? "").catch(toastError));

onSubmit("new-agent-dialog", async ({ name }) => {
  const rooms = new FormData(findAs(HTMLFormElement, "#new-agent-dialog form")).getAll("rooms");
  showJoinCard(await api("POST", "/api/agents", { body: { name, rooms } }));
  await refreshLive();
});
onSubmit("agent-room-dialog", ({ room }) => change("PUT", `/rooms/${room}`, "Added to the room"));
onOpen("tools-dialog", (dialog) => {
  for (const box of dialog.querySelectorAll("input")) box.checked = agent.toolSets.includes(box.name);
});
onSubmit("tools-dialog", (checked) => change("PATCH", "", "Saved", { toolSets: Object.keys(checked) }));
onSubmit("model-dialog", ({ model }) => change("PATCH", "/runner", "Saved", { model }));
onSubmit("new-key-dialog", async () => showJoinCard(await api("POST", `/api/agents/${agent.id}/key`)));
onOpen("cut-off-dialog", () =>
  showRotations("cut-off-dialog", `/api/agents/${agent.id}`, {
    some: "So that it cannot return as a guest, these rooms get a new ID. People and agents with keys stay in.",
    none: "It knows no room's ID, so none changes.",
  }),
);
onSubmit("cut-off-dialog", async () => {
  await change("DELETE", "", "Cut off");
  sidebar.refresh(); // Its rooms have new IDs.
});

/**
 * @param {string} method
 * @param {string} path
 * @param {string} confirmation
 * @param {object} [body]
 */
async function change(method, path, confirmation, body) {
  await api(method, `/api/agents/${agent.id}${path}`, { body });
  toast(confirmation);
  await refreshLive();
}

/** @param {string} app */
async function disconnect(app) {
  await api("DELETE", `/api/apps/${app}`);
  toast("Disconnected. Its agent stays in its rooms.");
  await refreshLive();
}

/** Gives the toast for Resume, which names the rooms where the agent is still paused. */
function resumed() {
  const held = (agent.rooms ?? []).filter(({ paused }) => paused).map(({ name }) => name);
  return held.length > 0 ? `Resumed, but still paused in ${nameList(held)}` : "Resumed";
}

async function offerRooms() {
  /** @type {Room[]} */
  const rooms = await api("GET", "/api/rooms");
  const others = rooms.filter((room) => !room.archived && !agent.rooms?.some(({ id }) => id === room.id));
  find("#agent-room-dialog select").replaceChildren(...others.map(({ name, id }) => new Option(name, id)));
  if (others.length > 0) openDialog("agent-room-dialog");
  else toast("You have no other room to add it to.");
}

function paintAvatars() {
  for (const avatar of findAll("[data-agent-avatar]")) paintAvatar(avatar, avatar.dataset.agentAvatar ?? "", "agent");
}
