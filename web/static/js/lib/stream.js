// Server-sent events over fetch. EventSource hides the heartbeats, so it cannot tell a quiet room
// from a dead connection or a proxy that buffers, and one 502 stops it for good.

/** @import { Member } from "./types.js" */
import { openEvents } from "../sealed/dispatch.js";
import { ACCOUNT_HEADER } from "./account.js";
import { Throttle } from "./pace.js";

/** The server sends an event at once, and then an event or a heartbeat at least every 15 s. */
const FIRST_EVENT_MS = 4000;
const SILENCE_MS = 40_000;
/**
 * Most of a message's cost is the frame that shows it, so a busy stream is drawn only four times a second.
 * Rooms that are side by side share one thread, and get half of that each.
 */
const BATCH_GAP_MS = parent === window ? 250 : 500;
/** So many are drawn without any wait, which covers an ordinary exchange. */
const BATCHES_AT_ONCE = 8;

/** @typedef {{name: string, data: string}} ServerEvent */

/**
 * Reads a stream until it ends. Events that arrive while the page is busy with earlier ones are handled together.
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {(events: ServerEvent[]) => Promise<void>} handle
 * @returns {Promise<boolean>} Whether streams work on this network: this one sent an event, and never went silent.
 */
export async function readStream(url, signal, handle) {
  const stop = new AbortController();
  const throttle = new Throttle(BATCH_GAP_MS, BATCHES_AT_ONCE);
  /** @type {ServerEvent[]} */
  const queue = [];
  /** @type {Map<string, Member>} */
  const members = new Map();
  let ended = false;
  let wake = () => {};
  const reading = readEvents(url, AbortSignal.any([signal, stop.signal]), (event) => {
    queue.push(event.name === "presence" ? wholePresence(event, members) : event);
    wake();
  }).finally(() => {
    ended = true;
    wake();
  });
  try {
    while (queue.length > 0 || !ended) {
      if (queue.length === 0) {
        await new Promise((resolve) => {
          wake = () => resolve(undefined);
        });
        continue;
      }
      // A hidden tab draws nothing, and its timers may run only once a minute.
      if (!document.hidden) await throttle.wait();
      await handle(await openEvents(url, queue.splice(0)));
    }
    return await reading;
  } finally {
    stop.abort();
  }
}

/**
 * The server sends a page only the members that have changed. This applies those, and gives an event with them all.
 * @param {ServerEvent} event
 * @param {Map<string, Member>} members Those that the stream has told of, by name.
 * @returns {ServerEvent}
 */
function wholePresence({ name, data }, members) {
  /** @type {{changed: Member[], gone: string[], asOf: number}} */
  const { changed, gone, asOf } = JSON.parse(data);
  for (const left of gone) members.delete(left);
  for (const member of changed) members.set(member.name, member);
  return { name, data: JSON.stringify({ members: [...members.values()], asOf }) };
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {(event: ServerEvent) => void} onEvent
 * @returns {Promise<boolean>} As for readStream.
 */
async function readEvents(url, signal, onEvent) {
  const silence = new AbortController();
  let watchdog = setTimeout(() => silence.abort(), FIRST_EVENT_MS);
  try {
    const response = await fetch(url, {
      headers: { ...ACCOUNT_HEADER, "Parley-Member-Changes": "1" },
      signal: AbortSignal.any([signal, silence.signal]),
      cache: "no-store",
    }).catch(() => {});
    if (!response?.ok || !response.body) return false;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    let heard = false;
    for (;;) {
      const chunk = await reader.read().catch(() => {});
      if (!chunk || chunk.done) return heard && !silence.signal.aborted;
      clearTimeout(watchdog);
      watchdog = setTimeout(() => silence.abort(), SILENCE_MS);
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
      for (const event of blocks.map(parseEvent).filter(({ data }) => data)) {
        heard = true;
        onEvent(event);
      }
    }
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * @param {string} block
 * @returns {ServerEvent}
 */
function parseEvent(block) {
  const lines = block.split("\n");
  /** @param {string} prefix */
  const field = (prefix) =>
    lines
      .find((line) => line.startsWith(prefix))
      ?.slice(prefix.length)
      .trim();
  return { name: field("event:") ?? "message", data: field("data:") ?? "" };
}
