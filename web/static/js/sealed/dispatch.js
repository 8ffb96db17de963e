// Sends each request and stream either straight to the server or through layer.js, which encrypts and decrypts. A page
// loads layer.js only when it meets a sealed room.

/** @import { Options } from "../lib/request.js" */
/** @import { ServerEvent } from "../lib/stream.js" */
/** @import { Need } from "../lib/types.js" */
import { ApiError } from "../lib/errors.js";
import { plainApi } from "../lib/request.js";
import { chooseName, isSealed, pin, ROOM_ID, TICKET } from "./known-rooms.js";
import "./ticket-in-url.js";

const IN_ROOM = new RegExp(`^/api/rooms/(${ROOM_ID.source})(.*)`, "is");

/**
 * The routes outside any one room that can touch a sealed one, and whether this call does. across.js answers those.
 * @type {Record<string, (body: Record<string, unknown>) => unknown>}
 */
const SENDS_ACROSS = {
  "POST /api/rooms": (body) => body.sealed,
  "POST /api/direct": (body) => body.sealed,
  "POST /api/rooms/join": ({ roomId }) =>
    String(roomId).includes("parley_tk_") || isSealed(String(roomId).match(ROOM_ID)?.[0] ?? ""),
};

/**
 * The routes whose replies can hold something of a sealed room, and whether this one does. across.js opens those.
 * @type {Record<string, (reply: any) => unknown>}
 */
const READS_ACROSS = {
  "GET /api/feed": ({ items }) =>
    items.some((/** @type {import("./feed.js").Item} */ item) => isSealed(item.roomId) || item.message.sealed),
  "GET /api/needs": ({ items }) => items.some(isSealedNeed),
};

/** @param {Need} need */
export function isSealedNeed({ roomId, approval, mention }) {
  return isSealed(roomId) || approval?.sealed || mention?.sealed;
}

/** @template T @param {Promise<T>} loading */
export function loaded(loading) {
  return loading.catch(() => {
    throw new ApiError("Part of the page could not be loaded. Check your connection, and reload it.", "unreachable");
  });
}

export function sealedParts() {
  return loaded(import("./on-demand.js"));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 */
export async function dispatch(method, path, options) {
  const [, roomId, rest] = path.match(IN_ROOM) ?? [];
  if (roomId && isSealed(roomId)) return (await sealedParts()).layer.inRoom(roomId, method, rest, options);

  const route = `${method} ${path.split("?")[0]}`;
  const body = /** @type {Record<string, unknown>} */ (options.body ?? {});
  if (SENDS_ACROSS[route]?.(body)) return (await sealedParts()).across.send(route, body);
  if (TICKET.test(path + JSON.stringify(body))) {
    throw new ApiError(
      "That has a sealed room's ticket in it, which the server must never see. Share it by another way.",
      "secret_in_message",
    );
  }
  if (route === "PATCH /api/account" && typeof body.name === "string") chooseName(body.name);
  const reply = await plainApi(method, path, options);
  if (route === "GET /api/rooms") for (const room of reply) markRoom(room);
  return READS_ACROSS[route]?.(reply) ? (await sealedParts()).across.open(route, reply) : reply;
}

/** @param {{id: string, sealed?: boolean}} room */
export function markRoom(room) {
  if (room.sealed) pin(room.id);
  room.sealed = isSealed(room.id);
}

/**
 * @param {string} url Of the stream.
 * @param {ServerEvent[]} events
 */
export async function openEvents(url, events) {
  const [, roomId] = url.match(IN_ROOM) ?? [];
  return roomId && isSealed(roomId) ? (await sealedParts()).layer.openEvents(roomId, events) : events;
}
