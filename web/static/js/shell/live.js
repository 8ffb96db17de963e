// An element with data-live and an ID is kept up to date from a fresh copy of the page, so that
// its markup stays in the template alone.

import { checkAccount, pageAccount } from "../lib/account.js";
import { find, findAll } from "../lib/dom.js";
import { showTimes } from "../ui/times.js";

/** Each part as the server last wrote it, before any script changed it. */
const written = new Map(findAll("[data-live]").map((part) => [part.id, part.innerHTML]));
let asked = 0;
let answered = 0;
/** The latest refresh that was not gentle. A later one that overtakes it must do its work. */
let insisted = 0;
const [loading] = performance.getEntriesByType("navigation");
/** The server's tag for the copy that all parts show, which spares fetching it again. Empty while in doubt. */
let shownTag = (loading instanceof PerformanceNavigationTiming && tagIn(loading)) || "";

/** @param {PerformanceNavigationTiming} timing Only secure contexts have `serverTiming`. */
function tagIn({ serverTiming = [] }) {
  return serverTiming.find(({ name }) => name === "tag")?.description;
}

/**
 * @param {{gently?: boolean}} [options] With `gently`, a part is left alone while the pointer or the focus is on one of
 *   its controls.
 * @returns {Promise<boolean>} Whether the server answered.
 */
export async function refreshLive({ gently = false } = {}) {
  const turn = ++asked;
  if (!gently) insisted = turn;
  const headers = new Headers(shownTag ? { "If-None-Match": `"${shownTag}"` } : {});
  shownTag = "";
  const response = await fetch(location.href, { cache: "no-store", redirect: "manual", headers }).catch(() => {});
  let tag = response?.headers.get("Server-Timing")?.match(/\btag;desc="(\w+)"/)?.[1] ?? "";
  if (response?.status === 304) {
    if (turn === asked) shownTag = tag;
    if (turn === insisted) insisted = 0;
    showTimes();
    return true;
  }
  const html = response?.ok ? await response.text().catch(() => "") : "";
  if (!html || turn < answered) return Boolean(html);
  const mayLeave = gently && !(answered < insisted && insisted < turn);
  answered = turn;

  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.getElementById("app")?.dataset.account !== pageAccount) {
    await checkAccount();
    return false;
  }
  for (const part of findAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || fresh.innerHTML === written.get(part.id)) continue;
    if (mayLeave && part.matches(":has(a:hover, button:hover, :focus-visible)")) {
      tag = "";
      continue;
    }
    written.set(part.id, fresh.innerHTML);
    const hadFocus = part.contains(document.activeElement);
    for (const { id } of findAll("details[id][open]", part)) page.getElementById(id)?.setAttribute("open", "");
    part.replaceChildren(...fresh.childNodes);
    if (hadFocus) find("#main").focus({ preventScroll: true });
  }
  if (turn === asked) shownTag = tag;
  showTimes();
  return true;
}
