/** @import { Start } from "../sealed/first-paint.js" */
import { find } from "../lib/dom.js";
import { sendNow } from "../outbox/outbox.js";
import { startActions } from "../room/actions.js";
import { announce } from "../room/announcer.js";
import { showPausedArrivals } from "../room/arrivals.js";
import { startAudit } from "../room/audit.js";
import { Backlog } from "../room/backlog.js";
import { startBudget } from "../room/budget.js";
import { Cards } from "../room/cards.js";
import { ChangeLines } from "../room/change-lines.js";
import { Changes } from "../room/changes.js";
import { Composer } from "../room/composer.js";
import { Conversation } from "../room/conversation.js";
import { Feed } from "../room/feed.js";
import { startHooks } from "../room/hooks.js";
import { startInvitations } from "../room/invitations.js";
import { startKeyedInvite } from "../room/keyed-invite.js";
import { startKnocks } from "../room/knocks.js";
import { startMemberCommands } from "../room/member-commands.js";
import { startMemberMenu } from "../room/member-menu.js";
import { showMembers } from "../room/members.js";
import { startMessageActions } from "../room/message-actions.js";
import { Panels } from "../room/panels.js";
import { Pending } from "../room/pending.js";
import { startPinning } from "../room/pinning.js";
import { showProgress, startStopping } from "../room/progress.js";
import { Quotes } from "../room/quotes.js";
import { startReactions } from "../room/reactions.js";
import { Receipts } from "../room/receipts.js";
import { startMessageLinks, startReplies } from "../room/replies.js";
import { Roster } from "../room/roster.js";
import { Scroller } from "../room/scroller.js";
import { startSharing } from "../room/share.js";
import { Since } from "../room/since.js";
import { RoomState } from "../room/state.js";
import { showRoom } from "../room/summary.js";
import { Timeline } from "../room/timeline.js";
import { Unread } from "../room/unread.js";
import { openIfSealed } from "../sealed/first-paint.js";
import { inPane } from "../shell/pane.js";
import { startShell } from "../shell/shell.js";

/** How long a member has been away changes without news from the server. */
const RELABEL_MS = 60_000;

/** @type {Start} */
const start = JSON.parse(find("#room-start").textContent ?? "");

const sidebar = startShell();
const startSealed = await openIfSealed(start);
const state = new RoomState(start.room);
showRoom(state);
const roster = new Roster(state, start.presence);
showMembers(roster, state);
showProgress(roster);
showPausedArrivals(roster, state);

const scroller = new Scroller();
const quotes = new Quotes(state);
const receipts = new Receipts(roster);
const cards = new Cards(state, scroller);
/** @type {ChangeLines | undefined} */
let changeLines;
const timeline = new Timeline(state, roster, (changed) => {
  quotes.show(changed);
  receipts.show(changed);
  cards.showInTimeline(changed);
  changeLines?.showAround(changed);
});
const conversation = new Conversation(state, timeline, scroller, start);
const changes = new Changes(state);
changeLines = new ChangeLines(changes, timeline, conversation);
changes.onChange(() => scroller.follow(() => changeLines?.show()));
const backlog = new Backlog(state, timeline, conversation, scroller);
new Since(state, changes, backlog);
const unread = new Unread(state, conversation, scroller, backlog, changes);
// A composer takes the focus as it starts, but a pane that loads must not catch what is being typed for another.
find("#composer").inert = inPane;
const composer = new Composer(state, roster, quotes, (draft) => {
  pending.add(draft);
  conversation.showSent();
});
find("#composer").inert = false;
const pending = new Pending(state, {
  edit({ content, replyTo }) {
    composer.insert(content);
    if (replyTo) composer.answer(replyTo);
  },
  delivered(posted) {
    receipts.expect(posted);
    scroller.follow(() => receipts.show());
    feed.refresh();
  },
});

const feed = new Feed(state, {
  cursor: () => conversation.cursor,
  async room(room) {
    state.update(room);
    await conversation.reconcile();
  },
  async usage(usage) {
    state.update({ ...state.room, ...usage });
    await conversation.reconcile();
  },
  presence: (presence) => roster.update(presence),
  async messages(messages, cursor) {
    const arrived = await conversation.receive(messages, cursor);
    roster.count(arrived);
    pending.settle(arrived, conversation.cursor);
    if (arrived.some(({ approval }) => approval)) cards.refresh();
    const fromOthers = arrived.filter(
      (message) => !state.isOwn(message) && (message.kind || !state.mutes(message.sender)),
    );
    unread.add(fromOthers.length);
    announce(fromOthers);
  },
  connected(connected) {
    const banner = find("#offline");
    if (connected && !banner.hidden) sendNow();
    banner.hidden = connected;
  },
});

state.onChange((before) => {
  showRoom(state);
  if (before.revision === state.room.revision) return;
  showMembers(roster, state);
  sidebar.refreshSoon();
});

roster.onChange(() => {
  showMembers(roster, state);
  scroller.follow(() => {
    receipts.show();
    showProgress(roster);
    showPausedArrivals(roster, state);
  });
});
setInterval(() => showMembers(roster, state), RELABEL_MS);

startSealed?.(state, roster);
startActions(state, feed);
startKeyedInvite(state, feed);
startAudit(state);
startBudget(state);
startInvitations(state);
startHooks(state, roster);
startKnocks(state);
startMemberMenu(roster, composer, startMemberCommands(state, roster, feed));
startReactions(state, feed);
startReplies(composer, conversation, scroller);
startMessageActions(state, feed, scroller);
startStopping(roster, (content) => pending.add({ content }));
startSharing(state);
startPinning(state);
new Panels(state, roster).showAddressed();
scroller.toBottom();
startMessageLinks(conversation, scroller);
feed.run();
