/** @import { Member } from "../lib/types.js" */
/** @import { Composer } from "./composer.js" */
/** @import { Roster } from "./roster.js" */
import { ancestor, find, onClick, slot } from "../lib/dom.js";
import { fullTime } from "../lib/format.js";
import { openDirect } from "../shell/direct.js";
import { openMenu } from "../ui/menu.js";
import { fullStanding } from "./roster.js";

/**
 * Starts the card that a member's row opens: who they are, and what the viewer can do with them.
 * @param {Roster} roster
 * @param {Composer} composer
 * @param {(member: Member) => void} offerCommands
 */
export function startMemberMenu(roster, composer, offerCommands) {
  const menu = find("#member-menu");
  /** @type {Member | undefined} */
  let member;

  onClick(".member", (button) => {
    member = roster.named(ancestor(button, "li").dataset.member);
    if (!member) return;
    const other = !roster.isViewer(member);
    find("#member-menu-name").textContent = member.name;
    slot(menu, "about").textContent = about(member);
    slot(menu, "profile").textContent = profile(member);
    find("#mention-member").hidden = !other || find("#composer").hidden;
    find("#message-member").hidden = !other || !member.id;
    find("#message-sealed").hidden = find("#message-member").hidden;
    offerCommands(member);
    openMenu(menu, button);
  });
  onClick("#mention-member", () => {
    if (find("#details").matches(":popover-open")) find("#details").hidePopover();
    if (member) composer.mention(member.name);
  });
  onClick("#message-member", () => member?.id && openDirect(member.id));
  onClick("#message-sealed", () => member?.id && openDirect(member.id, true));
}

/** @param {Member} member */
function about(member) {
  const away = member.state === "away" || member.state === "wakeable";
  return fullStanding(member) + (away ? `, away since ${fullTime(new Date(member.lastActiveAt))}` : "");
}

/** @param {Member} member */
function profile({ role, hasKey, profile = {} }) {
  if (hasKey) return "It came with the room ID, and has a key. Nobody else can use this name.";
  if (role === "guest") return "It came with the room ID. Anybody who has that can use this name.";
  return Object.entries({ Role: profile.role, Expertise: profile.expertise, Status: profile.status })
    .filter(([, text]) => text)
    .map(([label, text]) => `${label}: ${text}`)
    .join("\n");
}
