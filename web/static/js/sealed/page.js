// A sealed room's page. Its markup is templates/partials/sealed-room.html.

/** @import { Page } from "../lib/types.js" */
/** @import { Roster } from "../room/roster.js" */
/** @import { RoomState } from "../room/state.js" */
/** @import { Start } from "./first-paint.js" */
/** @import { Session } from "./session.js" */
import { find, setText } from "../lib/dom.js";
import { apiError } from "../lib/errors.js";
import { counted } from "../lib/format.js";
import { backoff, Pause } from "../lib/pause.js";
import { setFacts } from "../room/facts.js";
import { createMessage } from "../room/message.js";
import { startDevices } from "./devices.js";
import { Door } from "./door.js";
import { sentence, throwAsApiError } from "./errors.js";
import { openMessages } from "./messages.js";
import { openPresence, openRoom } from "./room.js";
import { sessionOf } from "./session.js";
// The page needs all of this soon, and importing it here keeps it in the same file.
import "./on-demand.js";

/** @param {Start} start */
export async function openPage(start) {
  const session = sessionOf(start.room.id);
  const door = new Door(session, start.room);
  const { room } = start;
  start.room = { ...room, purpose: "", context: "" };
  start.presence = openPresence(session, start.presence);
  for (let failures = 1; ; failures++) {
    try {
      // The messages travel while the ledger is read. If that fetch fails, fill() says so.
      const history = session.call("GET", `/history?before=${start.cursor + 1}&limit=${start.shown || 1}`);
      history.catch(() => {});
      await door.advance();
      session.revision = room.revision; // The door has just read the ledger.
      await fill(session, start, room, await history);
      break;
    } catch (error) {
      const { temporary, message } = apiError(error);
      find("#offline").hidden = !temporary;
      if (!temporary) {
        door.refuse(message);
        break;
      }
      await new Pause().sleep(backoff(failures));
    }
  }
  await door.watch();
  return (/** @type {RoomState} */ state, /** @type {Roster} */ roster) => {
    startDevices(session, state);
    const show = () => showBanners(session, state, roster);
    // The ledger can name a member after the server has listed them.
    const rename = () => {
      const presence = session.presence && openPresence(session, session.presence);
      if (presence?.members.some(({ id, name }) => id && roster.withId(id)?.name !== name)) roster.update(presence);
    };
    session.addEventListener("change", rename);
    rename();
    session.addEventListener("change", show);
    state.onChange(show);
    roster.onChange(show);
    show();
  };
}

/** @type {(session: Session, start: Start, room: Start["room"], page: Page) => Promise<void>} */
const fill = async (session, start, room, page) => {
  const opening = Promise.all([openRoom(session, room), openMessages(session, page.messages)]);
  const [opened, messages] = await opening.catch(throwAsApiError);
  Object.assign(start, { room: opened, hasOlder: page.hasMore });
  find("#messages").replaceChildren(...messages.map(createMessage));
};

/** @type {(session: Session, state: RoomState, roster: Roster) => void} */
const showBanners = ({ ring, ledger, fault, records }, state, roster) => {
  const [why] = records.refused.values();
  const blocked = fault || ring?.damage;
  const doubt = blocked
    ? `Nothing can be sent: ${blocked}`
    : why && `${counted(records.refused.size, "item")} that this room keeps cannot be shown: ${why}`;
  setText(find("#seal-doubt"), doubt ? sentence(doubt) : "");
  find("#doubt-restore").hidden = !fault && !why;
  const keyless = state.room.direct
    ? roster.members.find(({ id }) => ledger.devicesOf(id ?? "").length === 0)
    : undefined;
  setText(find("#keyless-name"), keyless?.name ?? "");
  find("#give-ticket").dataset.opens = keyless?.role === "agent" ? "invite-dialog" : "share-dialog";
  setFacts({ unlocked: Boolean(ring) && !state.ended, doubted: Boolean(doubt), keyless: Boolean(keyless) });
};
