/** @import { Priority } from "../ui/priority.js" */
/** @import { Attachment } from "./files.js" */
/** @import { Quotes } from "./quotes.js" */
/** @import { Roster } from "./roster.js" */
/** @import { RoomState } from "./state.js" */
import { clone, find, findAs } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { Completion } from "./completion.js";
import { setFacts } from "./facts.js";
import { Recall } from "./recall.js";
import { Tray } from "./tray.js";

/** Safari ends a composition before it reports the Enter that ended it, and marks that key only so. */
const COMPOSITION_KEY_CODE = 229;

/** A keyboard on a screen has no Shift+Enter, so there Enter adds a line and the button sends. */
const touch = matchMedia("(pointer: coarse)");

/** @typedef {{content: string, replyTo?: number, priority?: Priority, attachments?: Attachment[]}} Draft */

/** The message box. Its draft survives a reload. */
export class Composer {
  #state;
  #quotes;
  #onSend;
  #tray;
  #recall;
  #priority;
  /** The cursor of the message being answered, or 0. */
  #replyTo = 0;
  #text = findAs(HTMLTextAreaElement, "#composer-text");

  /**
   * @param {RoomState} state
   * @param {Roster} roster
   * @param {Quotes} quotes
   * @param {(draft: Draft) => void} onSend
   */
  constructor(state, roster, quotes, onSend) {
    this.#quotes = quotes;
    this.#state = state;
    this.#onSend = onSend;
    this.#text.before(clone("#attach-template"));
    this.#text.after(clone("#priority-template"));
    this.#priority = findAs(HTMLSelectElement, "#priority");
    this.#priority.value = stored(state.storageKey("priority"))[0]?.[1] ?? "";
    this.#priority.addEventListener("change", () => this.#changed());
    this.#tray = new Tray(state);
    this.#recall = new Recall(state, this.#text);
    this.#text.value = stored(state.storageKey("draft"))[0]?.[1] ?? "";
    this.#setReplyTo(Number(stored(state.storageKey("answering"))[0]?.[1] ?? 0));
    this.#resize();
    // On a phone, focus would raise the keyboard over the conversation.
    if (touch.matches) this.#text.enterKeyHint = "enter";
    else this.#text.focus();

    addEventListener("resize", () => this.#resize());
    this.#text.addEventListener("input", () => this.#changed());
    const completion = new Completion(this.#text, roster);
    this.#text.addEventListener("keydown", (event) => {
      if (event.isComposing || event.keyCode === COMPOSITION_KEY_CODE) return;
      if (completion.takeKey(event)) {
        event.preventDefault();
      } else if (this.#recall.takeKey(event)) {
        event.preventDefault();
        this.#changed();
      } else if (event.key === "Escape") {
        this.#setReplyTo(0);
      } else if (event.key === "Enter" && !event.shiftKey && (!touch.matches || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.#send();
      }
    });
    find("#composer").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    // The outbox gives back what a refused message had besides its text.
    find("#composer").addEventListener("restore", (event) => {
      /** @type {Draft} */
      const { priority, attachments = [] } = event instanceof CustomEvent ? event.detail : {};
      this.#tray.add(attachments);
      this.#restorePriority(priority);
    });
  }

  /** @param {Priority | undefined} priority */
  #restorePriority(priority) {
    this.#priority.value ||= priority ?? "";
    this.#changed();
  }

  /** @param {string} content Goes above whatever is being written. */
  insert(content) {
    this.#text.value = [content, this.#text.value].filter(Boolean).join("\n\n");
    this.#changed();
    this.#text.focus();
  }

  /** @param {string} name */
  mention(name) {
    const { value, selectionStart, selectionEnd } = this.#text;
    const gap = /\S$/.test(value.slice(0, selectionStart)) ? " " : "";
    this.#text.setRangeText(`${gap}@${name} `, selectionStart, selectionEnd, "end");
    this.#changed();
    this.#text.focus();
  }

  /** @param {number} cursor Of the message to answer; 0 for none. */
  answer(cursor) {
    this.#setReplyTo(cursor);
    this.#text.focus();
  }

  /** @param {number} cursor */
  #setReplyTo(cursor) {
    this.#replyTo = cursor;
    store(this.#state.storageKey("answering"), cursor ? String(cursor) : "");
    setFacts({ answering: cursor > 0 });
    this.#text.setAttribute("aria-describedby", cursor ? "answering-quote" : "composer-hint");
    this.#quotes.showAnswered(cursor);
  }

  async #send() {
    const content = this.#text.value;
    this.#text.focus();
    if (!content.trim() && !this.#tray.holdsFiles) return;
    const priority = /** @type {Priority | undefined} */ (this.#priority.value || undefined);
    const draft = { content, replyTo: this.#replyTo || undefined, priority };
    if (!this.#tray.holdsFiles) this.#onSend(draft);
    find("#composer").dispatchEvent(new Event("sent"));
    this.#recall.remember(content);
    this.#setReplyTo(0);
    this.#text.value = "";
    this.#priority.value = "";
    this.#changed();
    if (this.#tray.holdsFiles) await this.#sendWithFiles(draft);
  }

  /** @param {Draft} draft The box is free meanwhile: a "stop" must not wait for an upload. */
  async #sendWithFiles(draft) {
    const attachments = await this.#tray.upload();
    if (attachments) {
      this.#onSend({ ...draft, attachments });
      return;
    }
    this.insert(draft.content);
    this.#restorePriority(draft.priority);
    if (draft.replyTo) this.answer(draft.replyTo);
  }

  #changed() {
    store(this.#state.storageKey("draft"), this.#text.value);
    store(this.#state.storageKey("priority"), this.#priority.value);
    this.#resize();
  }

  #resize() {
    // The form keeps its height during the measuring, or the timeline above would lose its place.
    const form = find("#composer");
    form.style.minHeight = `${form.offsetHeight}px`;
    this.#text.style.height = "";
    if (this.#text.value && this.#text.scrollHeight > 0) this.#text.style.height = `${this.#text.scrollHeight}px`;
    form.style.minHeight = "";
  }
}
