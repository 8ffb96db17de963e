// Encrypts and decrypts messages. The server is trusted only for a message's cursor, time and reactions.

import { SealError, sealError } from "../e2ee/bytes.js";
import { envelopeId } from "../e2ee/envelope.js";
import { integer, string, strings } from "../e2ee/json.js";
/** @import { Message, Page, Posted } from "../lib/types.js" */
/** @import { Opened } from "../e2ee/envelope.js" */
/** @import { Call } from "./layer.js" */
/** @import { Session } from "./session.js" */
import { render, renderMessage } from "../markdown/render.js";
import { checkMessage } from "./checks.js";
import { attachmentsOf } from "./content/files.js";
import { mentionsIn } from "./mentions.js";

const PRIORITIES = /** @type {const} */ (["low", "high", "urgent"]);
/** How the server's notices end when a hold does, whether for new limits or a new day. */
const RELEASED = "agents may post again.";
/** @type {Map<string, string>} As the server writes them for a person who gives no comment. */
const STOCK_ANSWERS = new Map([
  ["approve", "Approved."],
  ["deny", "Denied."],
]);

/** @typedef {Message & {id?: string, priority?: string}} Unsealed */

/** @type {Map<string, number>} Where each card that has opened is, by its ID. */
const cardCursors = new Map();

/** @type {(message: Message, content: string) => Message} */
const notice = ({ cursor, timestamp }, content) => ({
  cursor,
  timestamp,
  content,
  sender: "Sealed room",
  role: "system",
  kind: "notice",
  sealed: true,
});

/**
 * @param {Message} message A notice from the server. It is unsigned, so its text is never shown, and only selects a
 *   fixed sentence.
 */
function fixedWords({ role, content }) {
  if (role === "person") return "Somebody let the agents go on.";
  return content.endsWith(RELEASED)
    ? `The server says that ${RELEASED}`
    : "One of the room's limits has put the agents on hold.";
}

/** @param {Message} message */
function placeOf({ kind, approval }) {
  if (kind === "decision") return `decision/${approval?.id}`;
  return kind === "approval" ? "card" : "message";
}

/**
 * Maps each name by which a member can be mentioned to the name that the server knows them by.
 * @param {Session} session
 */
function namesIn({ ledger, names }) {
  const all = new Map([...names.values()].map((said) => [said, said]));
  for (const { member, name } of ledger.present.values()) all.set(name, names.get(member) ?? name);
  return all;
}

/**
 * @param {Session} session
 * @param {Message[]} messages
 * @returns {Promise<Unsealed[]>} One for each. A notice stands for any that fails a check.
 */
export async function openMessages(session, messages, { rendered = true } = {}) {
  if (messages.length === 0) return [];
  await session.ready();
  const opening = messages.map(
    (message) => session.ring && message.kind !== "notice" && session.open(placeOf(message), message.content),
  );
  await Promise.allSettled(opening);
  const all = [];
  for (const [index, message] of messages.entries()) {
    try {
      const opened = session.ring && (await opening[index]);
      if (opened) all.push(await unsealed(session, message, opened, rendered));
      else
        all.push(
          notice(
            message,
            message.kind === "notice"
              ? fixedWords(message)
              : "This message is sealed, and this browser does not have the room's key.",
          ),
        );
    } catch (error) {
      all.push(notice(message, `A message is not shown here, because ${sealError(error).message}.`));
    }
  }
  if (session.ring) await session.remember();
  return all;
}

/**
 * @param {Session} session
 * @param {Message} message
 * @param {Opened} opened
 * @param {boolean} rendered
 * @returns {Promise<Unsealed>}
 */
async function unsealed(session, message, { header, sender, head, body }, rendered) {
  const { cursor, timestamp, reactions, kind, approval } = message;
  if (!Number.isSafeInteger(cursor)) throw new SealError("the server gave it no place");
  const id = await envelopeId(message.content);
  /** @type {Unsealed} */
  const shown = {
    id,
    cursor,
    timestamp,
    reactions,
    sealed: true,
    content: body,
    sender: sender.name,
    role: sender.role,
    senderId: sender.member,
  };
  if (sender.role === "person") shown.rank = rankOf(session, sender.member, message.rank);
  if (kind === "approval") {
    if (approval?.id !== id) throw new SealError("the server gave it another card's ID");
    Object.assign(shown, { kind, approval: { id, options: strings(head.options) } });
  } else if (kind === "decision") {
    if (sender.role !== "person") throw new SealError("only a person can decide");
    const decision = string(head.decision);
    Object.assign(shown, {
      kind,
      approval: { id: approval?.id, decision },
      replyTo: await cursorOfCard(session, message),
    });
    shown.content ||= STOCK_ANSWERS.get(decision) ?? "Answered.";
  } else {
    shown.replyTo = integer(head.replyTo) || undefined;
    shown.priority = PRIORITIES.find((priority) => priority === head.priority);
    shown.attachments = await attachmentsOf(session, strings(head.attachments));
  }
  session.admit({ ...header, cursor, post: string(head.post) });
  if (kind === "approval") cardCursors.set(id, cursor);
  return {
    ...shown,
    mentions: mentionsIn(body, [...namesIn(session).keys()]),
    html: rendered ? await renderMessage(shown) : undefined,
  };
}

/** @type {(session: Session, member: string, claimed?: string) => string | undefined} */
const rankOf = ({ direct, ledger }, member, claimed) => {
  if (direct) return claimed === "owner" ? claimed : "member";
  if (claimed === "owner" && member === ledger.creator) return claimed;
  // The ledger knows only who made the room, so any other owner shows as an admin.
  return claimed === "owner" || claimed === "admin" ? "admin" : "member";
};

/**
 * A decision quotes the card that it was signed for, wherever the server points.
 * @param {Session} session
 * @param {Message} decision
 */
async function cursorOfCard(session, { approval, replyTo }) {
  const id = approval?.id ?? "";
  if (!cardCursors.has(id) && replyTo) {
    /** @type {Page} */
    const { messages } = await session.call("GET", `/history?before=${Number(replyTo) + 1}&limit=1`);
    await openMessages(
      session,
      messages.filter(({ kind }) => kind === "approval"),
    );
  }
  return cardCursors.get(id);
}

/** @param {Call} call */
export async function readPage({ session, pass }) {
  /** @type {Page} */
  const page = await pass();
  return { ...page, messages: await openMessages(session, page.messages) };
}

/** @param {Call} call */
export async function postMessage({ session, body, idempotencyKey, pass }) {
  const { content = "", replyTo, attachments = [] } = body;
  checkMessage(content, attachments);
  const head = {
    replyTo: replyTo || undefined,
    priority: PRIORITIES.find((priority) => priority === body.priority),
    attachments: attachments.length > 0 ? attachments : undefined,
  };
  // No gist (a keyed hash of the text) is sent, since the server checks only agents for repeats.
  const mentions = () => {
    const names = namesIn(session);
    return mentionsIn(content, [...names.keys()]).map((name) => names.get(name) ?? name);
  };
  // By this, readers tell a retry from a second post, should the server store both.
  const post = await envelopeId(`${idempotencyKey ?? crypto.randomUUID()}\n${content}`);
  /** @type {Posted} */
  const posted = await session.write(async (seal) =>
    pass({ ...head, content: await seal("message", { ...head, post }, content), mentions: mentions() }),
  );
  // The answer to a retry has an envelope that was never stored, so it is not opened as the room's.
  return { ...posted, content, html: await render(content) };
}
