// The templates hold everything that a room can show. An element with data-needs="owner archived"
// is shown only while "owner" and "archived" are both facts.

import { find, findAll } from "../lib/dom.js";

/** @type {Record<string, boolean>} */
const facts = {};
const room = find("#room");
const conditional = findAll("[data-needs]", room);

/** @param {Record<string, boolean>} changes */
export function setFacts(changes) {
  if (Object.entries(changes).every(([name, value]) => facts[name] === value)) return;
  Object.assign(facts, changes);
  room.dataset.facts = Object.keys(facts)
    .filter((name) => facts[name])
    .join(" ");
  for (const element of conditional) {
    element.hidden = !element.dataset.needs?.split(" ").every((name) => facts[name]);
  }
}
