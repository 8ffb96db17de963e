// The room itself: its purpose and context, which are a record, and the changes that need a new epoch.

/** @import { Presence, Room, Status } from "../lib/types.js" */
/** @import { Call } from "./layer.js" */
/** @import { OpenedRecord } from "./records.js" */
/** @import { Session } from "./session.js" */
import { checkAbout } from "./checks.js";

/** @param {Map<string, OpenedRecord>} records */
function aboutIn(records) {
  const about = records.get("about");
  const { purpose } = Object(about?.value);
  return { purpose: typeof purpose === "string" ? purpose : "", context: about?.body ?? "" };
}

/**
 * @param {Session} session
 * @param {{purpose?: string, context?: string}} edits
 */
export function writeAbout(session, edits) {
  return session.records.write((records) => {
    const before = aboutIn(records);
    return [
      { name: "about", value: { purpose: edits.purpose ?? before.purpose }, body: edits.context ?? before.context },
    ];
  });
}

/**
 * @param {Session} session
 * @param {Room} room
 * @returns {Promise<Room>}
 */
export async function openRoom(session, room) {
  const { records } = session;
  session.direct = Boolean(room.direct);
  if (session.revision !== room.revision) await session.sync();
  session.revision = room.revision;
  session.rename(room.id);
  if (session.ring && !session.fault && records.keptChanges !== room.keptChanges) {
    await records.sync();
    records.keptChanges = room.keptChanges;
  }
  const muted = room.muted.map((said) => nameInLedger(session, said));
  if (room.direct) return { ...room, muted, sealed: true, purpose: "Sealed: only these two can read it.", context: "" };
  // Admission is by approval if either the ledger or the server says so. The settings change both.
  const shut = session.ledger.length > 0 && !session.ledger.open;
  return { ...room, ...aboutIn(records.current), muted, sealed: true, admission: shut ? "approval" : room.admission };
}

/** @type {(session: Session, said: string) => string} */
const nameInLedger = ({ ledger, names }, said) =>
  [...ledger.present.values()].find(({ member }) => names.get(member)?.toLowerCase() === said.toLowerCase())?.name ??
  said;

/**
 * Members get the ledger's names, as their messages do. A runner's progress cannot be sealed, so any that the server
 * gives is its own invention.
 * @template {Presence} T
 * @param {Session} session
 * @param {T} presence
 */
export function openPresence(session, presence) {
  for (const { id, name } of presence.members) if (id) session.names.set(id, name);
  session.presence = presence;
  const { ledger } = session;
  const holders = new Map([...ledger.present.values()].map((device) => [device.member, device]));
  const members = presence.members.map((member) => {
    const id = member.id ?? "";
    return { ...member, name: holders.get(id)?.name ?? ledger.nameFor(member.name, id), progress: undefined };
  });
  return { ...presence, members };
}

/** @param {Call} call */
export async function readRoom({ session, pass }) {
  return openRoom(session, await pass());
}

/** @param {Call} call */
export async function readStatus({ session, pass }) {
  /** @type {Status} */
  const status = await pass();
  const room = await openRoom(session, status.room);
  return { ...openPresence(session, status), room };
}

/** @param {Call} call */
export async function updateRoom({ session, body: { purpose, context, ...plain }, pass }) {
  const aboutChanged = purpose !== undefined || context !== undefined;
  checkAbout({ purpose, context });
  if (aboutChanged || plain.admission) await session.keyring();
  // Closing a room to its team changes its ID.
  if (Object.keys(plain).length > 0) session.rename((await pass(plain)).id);
  if (plain.admission) {
    const open = plain.admission === "open";
    await session.amendAsMember(async (ring) => (ring.ledger.open === open ? undefined : ring.turn(open)));
  }
  if (aboutChanged) await writeAbout(session, { purpose, context });
  return openRoom(session, await session.call("GET", ""));
}

/** @param {Call} call */
export async function removeMember({ session, item, pass }) {
  /** @type {Room} */
  const room = await pass();
  session.rename(room.id);
  await session.ready();
  // The member's devices are removed now, without waiting for the server to report it. If this browser lacks the key,
  // the next member who has it does so.
  if (session.ring) {
    await session.amendAsMember(async (ring) => {
      const devices = ring.ledger.devicesOf(item);
      return devices.length > 0 ? ring.turn(ring.ledger.open, devices) : undefined;
    });
  }
  return openRoom(session, room);
}
