// Every route that a page may call in a sealed room, with the fields that it may send. All else is refused.

/** @import { Call } from "./layer.js" */
import { answerKnock, invite, listKnocks, prompts } from "./admission.js";
import { decide, listCards, listDecisions } from "./cards.js";
import { markChangesSeen } from "./content/changes.js";
import { CONTENT_ROUTES } from "./content/routes.js";
import { postMessage, readPage } from "./messages.js";
import { readRoom, readStatus, removeMember, updateRoom } from "./room.js";

/**
 * The fields are the body's and the query's.
 * @typedef {[answer: (call: Call) => Promise<unknown>, ...fields: string[]]} Route
 */

/** @param {Call} call A request that has no text from members, nor has its reply, so it needs no encryption. */
const plain = ({ pass }) => pass();

/** @param {Call} call */
async function markRead({ session, body: { change, ...mark }, pass }) {
  if (!session.ring) return; // What could not be opened has not been read.
  if (change) markChangesSeen(session, change);
  await pass(mark);
}

const SETTINGS = ["archived", "paused", "mode", "admission", "timeZone", "limits", "team", "private"];

/** @type {Record<string, Route>} By method and path within the room. One `:item` stands for any segment. */
export const ROUTES = {
  "GET ": [readRoom],
  "PATCH ": [updateRoom, "name", "purpose", "context", ...SETTINGS],
  "DELETE ": [plain],
  "GET /status": [readStatus],
  "POST /leave": [plain],
  "POST /rotate": [readRoom],
  "POST /place": [readRoom],
  "POST /trim": [readRoom],
  "POST /continue": [readRoom, "reason"],
  "GET /audit": [plain],
  "GET /prompts": [prompts],
  // The browser answers this itself. The server has no such route.
  "GET /ticket": [({ session }) => session.ticket()],

  "GET /messages": [readPage, "since_cursor", "wait", "limit"],
  "GET /history": [readPage, "before", "limit"],
  "POST /messages": [postMessage, "content", "replyTo", "priority", "attachments"],
  "DELETE /messages": [plain, "range"],
  "DELETE /messages/:item": [plain],
  "POST /messages/:item/reactions": [plain, "emoji", "remove"],
  "POST /read": [markRead, "cursor", "mentions", "change"],

  ...CONTENT_ROUTES,

  "GET /approvals": [listCards],
  "POST /approvals/:item": [decide, "decision", "comment"],
  "GET /decisions": [listDecisions],
  "DELETE /decisions/:item": [plain],

  "PATCH /members/:item": [readRoom, "paused", "muted", "rank", "doorkeeper"],
  "DELETE /members/:item": [removeMember],
  "GET /knocks": [listKnocks],
  "POST /knocks/:item": [answerKnock, "decision"],
  "GET /invitations": [plain],
  "POST /invitations": [invite, "label", "rank"],
  "POST /invitations/:item": [invite],
  "DELETE /invitations/:item": [plain],
};
