import { findAll } from "../lib/dom.js";

const GAP_PX = 6;

/** Adds to the browser's popovers what a menu needs: a place, arrow keys, and closing on a choice. */
export function startMenus() {
  for (const menu of findAll(".menu")) {
    const buttons = findAll(`[popovertarget="${menu.id}"]`);
    for (const button of buttons) menu.addEventListener("beforetoggle", () => place(menu, button));
    menu.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(".menu-item")) menu.hidePopover();
    });
    for (const element of [menu, ...buttons]) element.addEventListener("keydown", (event) => moveFocus(menu, event));
  }
  // A drawer that is left open would cover the column that a wider window shows in its place.
  // Reading the width here would lay the page out before its script has finished it, so an observer does.
  let width = 0;
  new ResizeObserver(() => {
    if (width && width !== innerWidth) for (const popover of findAll(":popover-open")) popover.hidePopover();
    width = innerWidth;
  }).observe(document.documentElement);
}

/**
 * Opens a menu that many buttons share.
 * @param {HTMLElement} menu
 * @param {HTMLElement} button
 */
export function openMenu(menu, button) {
  button.focus(); // Where focus returns to. Safari gives a clicked button none.
  place(menu, button);
  menu.showPopover();
  if (!menu.contains(document.activeElement)) findAll(".menu-item:not([hidden])", menu)[0]?.focus();
}

/**
 * Opens towards the middle of the window.
 * @param {HTMLElement} menu
 * @param {HTMLElement} button
 */
function place(menu, button) {
  const { top, right, bottom, left } = button.getBoundingClientRect();
  const below = top < innerHeight / 2;
  const fromLeft = left < innerWidth / 2;
  Object.assign(menu.style, {
    top: below ? `${bottom + GAP_PX}px` : "auto",
    bottom: below ? "auto" : `${innerHeight - top + GAP_PX}px`,
    left: fromLeft ? `${left}px` : "auto",
    right: fromLeft ? "auto" : `${innerWidth - right}px`,
    maxHeight: `${(below ? innerHeight - bottom : top) - 2 * GAP_PX}px`,
  });
}

/**
 * @param {HTMLElement} menu
 * @param {KeyboardEvent} event
 */
function moveFocus(menu, event) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  if (!menu.matches(":popover-open") || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  const items = findAll(".menu-item", menu).filter((item) => item.checkVisibility());
  const current = items.findIndex((item) => item.matches(":focus"));
  items.at(event.key === "ArrowDown" ? (current + 1) % items.length : Math.max(current, 0) - 1)?.focus();
}
