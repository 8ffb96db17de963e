import { api } from "../lib/api.js";
import { find, onClick, slot } from "../lib/dom.js";
import { apiError } from "../lib/errors.js";
import { openDialog } from "../ui/dialog.js";
import { toastError } from "../ui/toast.js";
import { refreshLive } from "./live.js";
import { goTo } from "./pane.js";

const otherTabs = new BroadcastChannel("parley-plan");
let shown = JSON.stringify(JSON.parse(find("#subscription").textContent ?? ""));

/**
 * Starts the buttons that lead to Stripe.
 * @param {() => unknown} onNews Called when another tab knows of a plan that this one does not show.
 */
export function startPlan(onNews) {
  onClick("[data-checkout]", (button) => leaveFor("checkout", button, { plan: button.dataset.checkout }));
  onClick("[data-portal]", (button) => leaveFor("portal", button));
  otherTabs.addEventListener("message", ({ data }) => data !== shown && onNews());
  otherTabs.postMessage(shown);
}

/** Brings the page up to date if the plan, its use or its payment has changed. */
export async function checkPlan() {
  const latest = JSON.stringify(await api("GET", "/api/billing/subscription"));
  if (latest === shown || !(await refreshLive())) return;
  shown = latest;
  otherTabs.postMessage(shown);
}

/**
 * Makes a dialog's link to the plans lead to those of the person or team whose limit was met.
 * @param {HTMLElement} dialog
 * @param {unknown} error
 */
export function pointAtPlans(dialog, error) {
  const { search } = new URL(apiError(error).billingUrl, location.origin);
  dialog.querySelector('a[href^="/billing"]')?.setAttribute("href", `/billing${search}`);
}

/**
 * Shows why a command that needs a place for a room failed.
 * @param {unknown} error
 */
export function explainRefusal(error) {
  const { code, message } = apiError(error);
  if (code === "room_limit") {
    pointAtPlans(find("#limit-dialog"), error);
    slot(find("#limit-dialog"), "reason").textContent = message;
    openDialog("limit-dialog");
  } else {
    toastError(error);
  }
}

/**
 * @param {"checkout" | "portal"} page
 * @param {HTMLElement} button
 * @param {object} [body]
 */
async function leaveFor(page, button, body) {
  // A second Checkout would close the first, which this tab is about to open.
  if (document.querySelector("[data-leaving]")) return;
  button.toggleAttribute("data-leaving", true);
  try {
    const team = button.closest("[data-team]")?.getAttribute("data-team") ?? undefined;
    /** @type {{url: string}} */
    const { url } = await api("POST", `/api/billing/${page}`, { body: { ...body, team } });
    goTo(url);
  } catch (error) {
    button.removeAttribute("data-leaving");
    toastError(error);
  }
}
