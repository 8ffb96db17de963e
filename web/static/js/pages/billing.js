import { find, findAll, slot } from "../lib/dom.js";
import { isolated } from "../lib/format.js";
import { Pause } from "../lib/pause.js";
import { refreshLive } from "../shell/live.js";
import { wantedRoom } from "../shell/new-room.js";
import { startShell } from "../shell/shell.js";

const CHECK_EVERY_MS = 2000;
const CHECKS = 20;

const outcome = find("#outcome");
const confirming = () => outcome.querySelector("#confirming") !== null;

startShell().onRefresh = () => refreshLive({ gently: true });
new MutationObserver(settle).observe(outcome, { childList: true });
settle();
awaitPayment();

/** While the address says where the person came from, each fresh copy of the page asks Stripe. */
async function awaitPayment() {
  for (let checks = 0; checks < CHECKS && confirming(); checks++) {
    await new Pause().sleep(CHECK_EVERY_MS);
    await refreshLive();
  }
  if (!confirming()) return;
  find("#confirming").hidden = true;
  find("#unconfirmed").hidden = false;
}

/** Once the outcome is known it stays as it is, and leads on to the room that the person wanted. */
function settle() {
  if (confirming()) return;
  delete outcome.dataset.live;
  const address = new URL(location.href);
  address.searchParams.delete("from");
  history.replaceState(null, "", address);
  const { name } = wantedRoom();
  for (const button of findAll("#continue")) {
    if (name) slot(button, "label").textContent = `Create “${isolated(name)}”`;
    button.focus();
  }
}
