// Handles the routes that belong to no one room but can involve sealed ones. dispatch.js decides when it is needed.

import { fingerprint } from "../e2ee/device.js";
import { formatTicket, parseTicket } from "../e2ee/ticket.js";
/** @import { Need, Room } from "../lib/types.js" */
import { ApiError, apiError } from "../lib/errors.js";
import { plainApi } from "../lib/request.js";
import { store, stored } from "../lib/storage.js";
import { withFingerprint } from "./admission.js";
import { openCard, unreadCard } from "./cards.js";
import { checkAbout, checkText } from "./checks.js";
import { throwAsApiError } from "./errors.js";
import { openFeed } from "./feed.js";
import { petition } from "./join.js";
import { ownKeys } from "./keys.js";
import { heldTicket, holdTicket, isSealed, pin, ROOM_ID, TICKET } from "./known-rooms.js";
import { openMessages } from "./messages.js";
import { requireKeys } from "./passphrase.js";
import { sessionOf } from "./session.js";

const MENTION_CHARACTERS = 300;

/** @type {Record<string, (body: Record<string, any>) => Promise<unknown>>} */
const SENDERS = {
  // The room's page starts the ledger and writes these texts, so a creation that breaks off is finished by the next
  // visit.
  async "POST /api/rooms"({ name, purpose, context, team, private: isPrivate }) {
    checkText("room's name", name);
    checkAbout({ purpose, context });
    await requireKeys();
    /** @type {Room} */
    const room = await plainApi("POST", "/api/rooms", { body: { name, sealed: true, team, private: isPrivate } });
    pin(room.id);
    if (purpose || context) store(`sealed/about/${room.id}`, JSON.stringify({ purpose, context }));
    return room;
  },

  async "POST /api/direct"({ to }) {
    await requireKeys();
    const room = await plainApi("POST", "/api/direct", { body: { to, sealed: true } });
    pin(room.id);
    return room;
  },

  async "POST /api/rooms/join"({ roomId: pasted }) {
    const given = pasted.includes("parley_tk_") ? parseTicket(pasted) : undefined;
    const roomId = given?.roomId ?? pasted.match(ROOM_ID)[0].toLowerCase();
    if (given) holdTicket(roomId, formatTicket(given));
    const ticket = heldTicket(roomId)?.match(TICKET)?.[0];
    // The waiting page knocks every few seconds, but asks for the key only once for each ticket.
    const asked = `sealed/asked/${roomId}`;
    const fresh = ticket && stored(asked)[0]?.[1] !== ticket.slice(-8);
    const keys = fresh && (await requireKeys());
    const reply = await plainApi("POST", "/api/rooms/join", { body: { roomId } });
    if (keys && !reply.id) {
      await petition(sessionOf(roomId), keys, parseTicket(ticket));
      store(asked, ticket.slice(-8));
    }
    const asker = ticket && (await ownKeys())?.recovery.id;
    return { ...reply, asked: roomId, fingerprint: asker && fingerprint(asker) };
  },
};

/** @type {Record<string, (reply: any) => Promise<unknown>>} */
const OPENERS = {
  "GET /api/feed": openFeed,
  "GET /api/needs": async (reply) => {
    // The server knows no task of a sealed room, so it would have made one up.
    const items = reply.items.filter((/** @type {Need} */ { task, roomId }) => !(task && isSealed(roomId)));
    return { ...reply, items: await Promise.all(items.map(openNeed)) };
  },
};

/** @type {(route: string, body: Record<string, unknown>) => Promise<unknown>} */
export const send = (route, body) => SENDERS[route](body).catch(throwAsApiError);

/** @type {(route: string, reply: unknown) => Promise<unknown>} */
export const open = (route, reply) => OPENERS[route](reply).catch(throwAsApiError);

/**
 * @param {Need} need
 * @returns {Promise<Need>}
 */
async function openNeed(need) {
  const { roomId, approval, mention, knock } = need;
  if (knock && isSealed(roomId)) {
    await sessionOf(roomId).sync().catch(apiError);
    return { ...need, knock: await withFingerprint(sessionOf(roomId), knock) };
  }
  if (approval?.sealed || mention?.sealed) pin(roomId);
  if (!isSealed(roomId) || !(approval || mention)) return need;
  const session = sessionOf(roomId);
  // An item that cannot be decrypted gets a different key, so that its row is drawn again once it can be.
  const rest = { key: `unread ${need.key}`, roomId, roomName: need.roomName, since: need.since };
  try {
    // Another tab may have been unlocked since.
    if (!session.ring) await session.sync();
    if (approval) {
      const card = await openCard(session, approval);
      return { ...rest, key: card.problem ? rest.key : card.id, approval: card };
    }
    const [opened] = await openMessages(session, mention ? [mention] : []);
    return {
      ...rest,
      key: opened.id ?? rest.key,
      mention: { ...opened, content: [...opened.content].slice(0, MENTION_CHARACTERS).join("") },
    };
  } catch (error) {
    // One room that cannot be read must not hide what waits in the others.
    if (!(error instanceof ApiError) || error.temporary) throw error;
    if (approval) return { ...rest, approval: unreadCard(approval, error.message) };
    return {
      ...rest,
      mention: {
        cursor: mention?.cursor ?? 0,
        timestamp: need.since,
        sender: "Sealed room",
        role: "system",
        content: error.message,
      },
    };
  }
}
