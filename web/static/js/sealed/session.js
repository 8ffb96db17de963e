/** @import { Options } from "../lib/request.js" */
/** @import { Presence } from "../lib/types.js" */
/** @import { Identity } from "../e2ee/device.js" */
/** @import { Opened } from "../e2ee/envelope.js" */
/** @import { Sighting } from "../e2ee/order.js" */

import { SealError } from "../e2ee/bytes.js";
import { makeRequest } from "../e2ee/device.js";
import { LedgerBehind, open, seal } from "../e2ee/envelope.js";
import { Damaged, Keyring } from "../e2ee/keyring.js";
import { Ledger } from "../e2ee/ledger.js";
import { Order } from "../e2ee/order.js";
import { parseTicket } from "../e2ee/ticket.js";
import { ApiError, apiError } from "../lib/errors.js";
import { plainApi } from "../lib/request.js";
import { locked } from "./errors.js";
import { capable, ownKeys, requireCapable } from "./keys.js";
import { account, choseName, heldTicket, pin, pinnedMark, TICKET } from "./known-rooms.js";
import { Records } from "./records.js";
import { exclusively, load, save } from "./vault.js";

const ATTEMPTS = 8;
/** Keeps a server from using up a device's counters for good. */
const MAX_REPORTED_COUNTER = 2 ** 50;

/** @typedef {{request: string, endorsement: string, memberId: string, name: string, knock?: string}} Petition */

/**
 * @typedef {object} ServerReport What the server reports about the room. None of it is signed.
 * @property {string} admission
 * @property {{name: string}} you
 * @property {string[]} gone
 * @property {number} counter
 * @property {Petition[]} petitions
 */

/** @typedef {(place: string, head: object, body: string) => Promise<string>} Sealer */

/** @type {Map<string, Session>} By each ID that a room has had. */
const sessions = new Map();

/** Carries the mark of a room whose restore a person has accepted, to the tabs that still hold what was lost. */
const restores = new BroadcastChannel(`parley-sealed/${account}/restores`);
restores.onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
  const outdated = [...sessions.values()].find(({ ledger }) => ledger.mark === data);
  if (!outdated) return;
  outdated.retired = true;
  location.reload();
};

/** @param {string} roomId */
export function sessionOf(roomId) {
  const id = roomId.toLowerCase();
  const session = sessions.get(id) ?? new Session(id);
  sessions.set(id, session);
  return session;
}

/** This browser in one sealed room. It fires "change" each time that it has read the ledger. */
export class Session extends EventTarget {
  ledger = new Ledger();
  /** @type {Keyring | undefined} While this browser's device is in the room. */
  ring;
  /** @type {ServerReport} */
  report = { admission: "", you: { name: "" }, gone: [], counter: 0, petitions: [] };
  /** Why the ledger cannot be followed. Until it can, nothing is written. */
  fault = "";
  direct = false;
  /** The room's revision when the ledger was last read for it. */
  revision = -1;
  /** @type {Map<string, string>} What the server calls the members now, by ID. */
  names = new Map();
  /** @type {Presence | undefined} The latest, as the server gave it. */
  presence;
  records = new Records(this);
  #order = new Order();
  #remembered = false;
  /** Set once a restore has been accepted, after which nothing that this page has seen may be stored again. */
  retired = false;
  /** @type {Promise<void> | undefined} */
  #first;
  /** @type {Promise<void> | undefined} A sync that has not asked the server yet, so later callers can share it. */
  #queued;

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
  }

  /** @param {string} roomId The room's ID now. */
  rename(roomId) {
    if (roomId === this.id) return;
    const other = pinnedMark(roomId);
    if (other && other !== this.ledger.mark) throw new SealError("the server has given this room another's ID");
    pin(roomId, this.ledger.mark);
    sessions.set(roomId, this);
    this.id = roomId;
  }

  /**
   * Calls one of the room's routes, with nothing sealed or opened.
   * @param {string} method
   * @param {string} rest
   * @param {Options} [options]
   */
  call(method, rest, options) {
    return plainApi(method, `/api/rooms/${this.id}${rest}`, options);
  }

  /** Reads the ledger, unless this page has. */
  ready() {
    this.#first ??= this.sync().catch((error) => {
      this.#first = undefined;
      throw error;
    });
    return this.#first;
  }

  /** Reads the ledger, and adds the entries that are due. */
  async sync() {
    if (!(await capable)) return;
    this.#queued ??= this.#inTurn(async () => {
      this.#queued = undefined;
      await this.#read();
      // If those entries cannot be added, reading still works. The next write tries again and reports why.
      await this.#settle().catch((error) => error instanceof SealError || apiError(error));
    });
    await this.#queued;
    this.#first ??= Promise.resolve();
  }

  /** The keyring, or the refusal that says why there is none. */
  async keyring() {
    await requireCapable();
    await this.ready();
    return this.#requireRing();
  }

  /** @type {(place: string, text: unknown) => Promise<Opened>} */
  async open(place, text) {
    try {
      return await open(await this.#ringToRead(), place, text);
    } catch (error) {
      if (!(error instanceof LedgerBehind)) throw error;
      await this.sync();
      return open(await this.#ringToRead(), place, text);
    }
  }

  /** @param {Sighting} sighting */
  admit(sighting) {
    this.#order.admit(sighting);
  }

  /** Stores the newest message seen from each device, merged with what other tabs have seen. */
  async remember() {
    const key = `order/${this.ledger.mark}`;
    await exclusively(key, async () => {
      if (this.retired) return;
      const all = [.../** @type {Sighting[]} */ ((await load(key)) ?? []), ...this.#order.latest].sort(
        (a, b) => a.cursor - b.cursor,
      );
      await save(key, [...new Map(all.map((sighting) => [sighting.device, sighting])).values()]);
    });
  }

  reloadEverywhere() {
    restores.postMessage(this.ledger.mark);
    location.reload();
  }

  /**
   * Sends envelopes, sealing them again if the room has moved on. Tabs take turns, so counters arrive in order.
   * @template T
   * @param {(seal: Sealer) => Promise<T>} send
   */
  async write(send) {
    await this.keyring();
    return this.#inTurn(async () => {
      await this.#adoptStored();
      return this.#untilFresh(async () => {
        await this.#settle();
        const ring = this.#requireRing();
        const key = `counter/${ring.ledger.mark}`;
        const last = Number(await load(key));
        const said = Math.min(Math.trunc(this.report.counter) || 0, MAX_REPORTED_COUNTER);
        // A higher stored counter dates from before the server's value was capped, and is ignored.
        let counter = Math.max(last < 2 * MAX_REPORTED_COUNTER ? last : 0, said);
        return send(async (place, head, body) => {
          counter = Math.max(counter + 1, Date.now());
          const [text] = await Promise.all([seal(ring, place, counter, head, body), save(key, counter)]);
          return text;
        });
      });
    });
  }

  /**
   * Adds an entry, which is signed again if the ledger has moved on.
   * @param {() => Promise<string | undefined>} sign Gives nothing if no entry is needed any more.
   */
  async amend(sign) {
    await requireCapable();
    await this.#inTurn(async () => {
      await this.#read();
      await this.#untilFresh(async () => {
        await this.#settle();
        const entry = await sign();
        if (entry) await this.#append(entry);
      });
      await this.#settle();
    });
  }

  /** @param {(ring: Keyring) => Promise<string | undefined>} sign */
  amendAsMember(sign) {
    return this.amend(() => sign(this.#requireRing()));
  }

  /** Gives the current ticket. Members who have left are removed first, so that they cannot use it. */
  async ticket() {
    await this.amendAsMember(async () => undefined);
    return this.#requireRing().ticket(this.id);
  }

  /** A device that was removed stays out until its person asks again, by passphrase or ticket. */
  allowReturn() {
    return save(`return/${this.id}`, true);
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    // One lock for all rooms, since two tabs may know one room by two IDs.
    return exclusively("ledgers", work).finally(() => this.dispatchEvent(new Event("change")));
  }

  async #ringToRead() {
    await this.ready();
    if (!this.ring) throw locked();
    return this.ring;
  }

  #requireRing() {
    if (this.fault) throw new SealError(this.fault);
    if (!this.ring) throw locked();
    return this.ring;
  }

  /** @template T @param {() => Promise<T>} attempt */
  async #untilFresh(attempt) {
    for (let attempts = 1; attempts <= ATTEMPTS; attempts++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof ApiError) || error.code !== "stale_seal") throw error;
        await this.#read();
      }
    }
    throw new SealError(
      "the server's ledger of this room is not the one that this browser has seen, so nothing was stored. " +
        "If the server was restored, accept that under Devices",
    );
  }

  /**
   * Loads the ledger that earlier pages and other tabs have checked, so that the server can never take an entry back.
   */
  async #adoptStored() {
    const mark = this.ledger.mark || pinnedMark(this.id);
    /** @type {Ledger | undefined} */
    const stored = mark ? await load(`ledger/${mark}`) : undefined;
    if (stored && stored.length >= this.ledger.length) this.ledger = new Ledger(stored);
    await this.#unlock();
  }

  async #read() {
    try {
      await this.#adoptStored();
      for (let more = true; more; ) {
        /** @type {ServerReport & {entries: string[], hasMore: boolean}} */
        const page = await this.call("GET", `/ledger?after=${this.ledger.length}`);
        this.report = page;
        const isFirstRead = this.ledger.length === 0 && page.entries.length > 0;
        // The first entry says which room this is, and so what this browser knows of it already.
        if (isFirstRead) await this.#take(page.entries.slice(0, 1));
        await this.#take(page.entries.slice(isFirstRead ? this.ledger.length : 0));
        more = page.hasMore && page.entries.length > 0;
      }
      this.fault = "";
    } catch (error) {
      if (error instanceof ApiError && error.code === "invalid")
        this.fault = "the server says that this room is not sealed";
      else if (error instanceof SealError) this.fault = error.message;
      else throw error;
    }
  }

  /** @param {string[]} entries */
  async #take(entries) {
    if (entries.length === 0) return;
    let { ledger } = this;
    const first = ledger.length === 0;
    for (const entry of entries) ledger = await ledger.with(entry);
    if (first) {
      const ticket = heldTicket(this.id)?.match(TICKET)?.[0];
      const expected = pinnedMark(this.id) || (ticket && parseTicket(ticket).mark);
      if (expected && expected !== ledger.mark)
        throw new SealError("the server has shown another room than the one that this browser expects");
      pin(this.id, ledger.mark);
    }
    this.ledger = ledger;
    if (first) await this.#adoptStored();
    await save(`ledger/${ledger.mark}`, this.ledger);
    await this.#unlock();
  }

  async #unlock() {
    const { ledger } = this;
    const keys = await ownKeys();
    if (keys && ledger.has(keys.device.id)) {
      if (this.ring?.ledger.head !== ledger.head) this.ring = await this.#ringOf(keys.device);
    } else {
      // A spoilt epoch takes no new device, so a new browser reads and mends the room with the recovery key.
      const isNew = keys && ledger.has(keys.recovery.id) && !ledger.devices.has(keys.device.id);
      const ring = isNew ? await this.#ringOf(keys.recovery) : undefined;
      this.ring = ring?.spoiler ? ring : undefined;
    }
    if (!this.ring || this.#remembered) return;
    this.#remembered = true;
    for (const sighting of /** @type {Sighting[]} */ ((await load(`order/${ledger.mark}`)) ?? []))
      this.#order.admit(sighting);
  }

  /** @param {Identity} self A device that is in the room. */
  async #ringOf(self) {
    const { ledger } = this;
    try {
      const ring = await Keyring.unlock(ledger, self);
      if (ring.keys.every(Boolean)) return ring;
    } catch (error) {
      if (!(error instanceof Damaged)) throw error;
    }
    // Only the entries themselves have the keys that a spoilt epoch does not lead to.
    const entries = [];
    for (let more = true; more && entries.length < ledger.length; ) {
      /** @type {{entries: string[]}} */
      const page = await this.call("GET", `/ledger?after=${entries.length}`);
      entries.push(...page.entries);
      more = page.entries.length > 0;
    }
    const ring = await Keyring.salvage(entries.slice(0, ledger.length), self);
    if (ring.ledger.head !== ledger.head)
      throw new SealError("the server's ledger of this room is not the one that this browser has seen");
    return ring;
  }

  /** @param {string} entry */
  async #append(entry) {
    await this.ledger.with(entry);
    await this.call("POST", "/ledger", { body: { entry } });
    await this.#take([entry]);
  }

  async #settle() {
    await this.#untilFresh(async () => {
      if (this.fault) throw new SealError(this.fault);
      for (let entry = await this.#due(); entry; entry = await this.#due()) await this.#append(entry);
    });
  }

  /** Gives the next entry that this browser should add unasked, such as the removal of a member who has left. */
  async #due() {
    const { ledger, ring, report } = this;
    const keys = await ownKeys();
    // Only a person's own act ends a spoilt epoch.
    if (!keys || ring?.spoiler) return undefined;
    const claim = { member: account, role: "person" };
    if (!ring) {
      const unwanted = ledger.devices.has(keys.device.id) && !(await load(`return/${this.id}`));
      if (!ledger.has(keys.recovery.id) || unwanted) return undefined;
      return (await Keyring.unlock(ledger, keys.recovery)).add(
        await makeRequest(keys.device, ledger.mark, claim),
        report.you.name,
      );
    }
    if (await load(`return/${this.id}`)) await save(`return/${this.id}`, undefined);
    const gone = ledger.devicesOf(...report.gone.filter((member) => member !== account));
    const open = ledger.open && report.admission !== "approval";
    if (gone.length > 0 || open !== ledger.open) return ring.turn(open, gone);
    if (!ledger.devices.has(keys.recovery.id))
      return ring.add(await makeRequest(keys.recovery, ledger.mark, { ...claim, recovery: true }), report.you.name);
    const name = ledger.nameFor(report.you.name, account);
    return choseName(report.you.name) && name !== ledger.devices.get(keys.device.id)?.name
      ? ring.rename(name)
      : undefined;
  }
}
