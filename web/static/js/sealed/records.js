/** @import { Device } from "../e2ee/ledger.js" */
/** @import { Session } from "./session.js" */

import { SealError, sealError } from "../e2ee/bytes.js";
import { boolean, string } from "../e2ee/json.js";
import { ApiError } from "../lib/errors.js";
import { parseExact } from "../lib/json.js";
import { exclusively, load, save } from "./vault.js";

const ATTEMPTS = 8;

/**
 * @typedef {object} OpenedRecord A record that has been checked. Any member can have written its value.
 * @property {string} name
 * @property {unknown} value
 * @property {string} body
 * @property {number} revision
 * @property {Device} author
 * @property {number} counter
 */
/** @typedef {{name: string, value?: unknown, body?: string, deleted?: boolean}} Change */
/** @typedef {{id: string, revision: number, envelope: string}} Stored */
/**
 * @typedef {object} LastSeen The epoch and the revisions that this browser saw last time.
 * @property {number} epoch
 * @property {Map<string, number>} revisions
 */

/** A sealed room's encrypted records: its purpose, notes, tasks, graph and the keys of its files. */
export class Records {
  #session;
  /** @type {Map<string, OpenedRecord>} By name, without those that are deleted. */
  current = new Map();
  /** @type {Set<string>} The names of all records seen, deleted ones included. */
  names = new Set();
  /** @type {Map<string, string>} Why each record that fails a check is left out, by ID. */
  refused = new Map();
  /** The value of the room's keptChanges when the records were last read. */
  keptChanges = -1;
  /** @type {Map<string, {revision: number, name?: string}>} By ID, as the server has them. */
  #stored = new Map();
  #nextChange = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Reads what has been written since the last call. */
  async sync() {
    const { ledger } = await this.#session.keyring();
    const key = `records/${ledger.mark}`;
    await exclusively(key, async () => {
      /** @type {LastSeen} */
      const lastSeen = (await load(key)) ?? { epoch: 0, revisions: new Map() };
      // Taken before the server is asked: what is written after its answer is in this epoch or a later one.
      const { epoch } = this.#session.ledger;
      let changed = epoch > lastSeen.epoch;
      for (let more = true; more; ) {
        /** @type {{records: Stored[], nextChange: number, hasMore: boolean}} */
        const page = await this.#session.call("GET", `/records?after=${this.#nextChange}`);
        await Promise.all(
          [...new Map(page.records.map((record) => [record.id, record])).values()].map((record) =>
            this.#take(record, lastSeen),
          ),
        );
        more = page.hasMore && page.nextChange > this.#nextChange;
        changed ||= page.records.length > 0;
        this.#nextChange = page.nextChange;
      }
      for (const [id, revision] of lastSeen.revisions) {
        if ((this.#stored.get(id)?.revision ?? 0) < revision)
          this.#refuse(id, "the server has lost it, or gone back to an older one");
      }
      if (changed && !this.#session.retired)
        await save(key, { epoch: Math.max(epoch, lastSeen.epoch), revisions: lastSeen.revisions });
    });
    return this.current;
  }

  /**
   * Writes several records, all or none. If another member got there first, it reads theirs and calls build again.
   * @param {(current: Map<string, OpenedRecord>) => Change[] | Promise<Change[]>} build
   */
  async write(build) {
    for (let attempts = 1; ; attempts++) {
      await this.sync();
      // The revisions are copied first. A sync that ended while build ran would otherwise hide a conflict.
      const stored = new Map(this.#stored);
      const changes = await build(new Map(this.current));
      if (changes.length === 0) return this.current;
      const ring = await this.#session.keyring();
      try {
        await this.#session.write(async (seal) => {
          const records = [];
          for (const { name, value, body = "", deleted } of changes) {
            const id = await ring.recordId(name);
            const revision = (stored.get(id)?.revision ?? 0) + 1;
            records.push({
              id,
              revision,
              envelope: await seal(`record/${id}/${revision}`, deleted ? { name, deleted } : { name, value }, body),
            });
          }
          await this.#session.call("POST", "/records", { body: { records } });
        });
      } catch (error) {
        if (error instanceof ApiError && error.code === "conflict" && attempts < ATTEMPTS) continue;
        throw error;
      }
      return this.sync();
    }
  }

  /**
   * @param {Stored} record
   * @param {LastSeen} lastSeen
   */
  async #take({ id, revision, envelope }, lastSeen) {
    try {
      const { header, sender, head, headText, body } = await this.#session.open(`record/${id}/${revision}`, envelope);
      const [name, deleted, known] = [string(head.name), boolean(head.deleted), lastSeen.revisions.get(id) ?? 0];
      if ((await (await this.#session.keyring()).recordId(name)) !== id)
        throw new SealError("it is kept under another's name");
      if (revision < known) throw new SealError("the server has gone back to an older one");
      if (revision > known && header.epoch < lastSeen.epoch)
        throw new SealError("it was sealed in an epoch that had ended");
      this.#stored.set(id, { revision, name });
      this.names.add(name);
      this.refused.delete(id);
      lastSeen.revisions.set(id, revision);
      // A triple's properties are its author's own JSON, whose numbers may not fit a JavaScript number.
      const { value } = name.startsWith("triple/") ? parseExact(headText) : head;
      if (deleted) this.current.delete(name);
      else this.current.set(name, { name, value, body, revision, author: sender, counter: header.counter });
    } catch (error) {
      this.#refuse(id, sealError(error).message);
      this.#stored.set(id, { revision });
    }
  }

  /** @type {(id: string, why: string) => void} */
  #refuse(id, why) {
    this.current.delete(this.#stored.get(id)?.name ?? "");
    this.refused.set(id, why);
  }
}
