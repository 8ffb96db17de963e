// Going on after the server's database was restored. A restore looks the same as a server that hides history, so a
// person must accept it.

/** @import { Session } from "./session.js" */
import { SealError } from "../e2ee/bytes.js";
import { Keyring } from "../e2ee/keyring.js";
import { Ledger } from "../e2ee/ledger.js";
import { ownKeys } from "./keys.js";
import { exclusively, save } from "./vault.js";

/** @param {Session} session */
export async function acceptRestore(session) {
  await session.ready();
  await exclusively("ledgers", async () => {
    const { mark } = session.ledger;
    const restored = await wholeLedger(session);
    if (restored.mark !== mark)
      throw new SealError("the server has shown another room than the one that this browser expects");
    session.ledger = await shutOutAgain(session, restored);
    session.retired = true;
    await save(`ledger/${mark}`, session.ledger);
  });
  for (const key of [`order/${session.ledger.mark}`, `records/${session.ledger.mark}`])
    await exclusively(key, () => save(key, undefined));
  session.reloadEverywhere();
}

/** @param {Session} session */
async function wholeLedger(session) {
  let ledger = new Ledger();
  for (let more = true; more; ) {
    /** @type {{entries: string[], hasMore: boolean}} */
    const page = await session.call("GET", `/ledger?after=${ledger.length}`);
    for (const entry of page.entries) ledger = await ledger.with(entry);
    more = page.hasMore && page.entries.length > 0;
  }
  return ledger;
}

/**
 * Starts an epoch if the restore has brought back a device or a key that had ended, before anything is sealed for them.
 * @param {Session} session
 * @param {Ledger} restored
 */
async function shutOutAgain(session, restored) {
  const known = session.ledger;
  const keys = await ownKeys();
  const self = keys && [keys.device, keys.recovery].find(({ id }) => restored.has(id));
  const leaving = [...restored.present.keys()].filter((id) => id !== self?.id && known.devices.get(id)?.removedIn);
  const ended = known.epochs.slice(0, -1).some(({ ticketKey }) => ticketKey === restored.current.ticketKey);
  if (leaving.length === 0 && !ended) return restored;
  if (!self)
    throw new SealError(
      "the restored room needs a new key, and you have no device in it to make one, " +
        "so its owner must accept the restore first",
    );
  const entry = await (await Keyring.unlock(restored, self)).turn(restored.open && known.open, leaving);
  await session.call("POST", "/ledger", { body: { entry } });
  return restored.with(entry);
}
