package pages

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/reading"
)

type roomPage struct {
	shell
	Start    roomStart
	Messages []api.Message
}

func (roomPage) template() string { return "room" }

// roomStart is the state that the page's script carries on from.
type roomStart struct {
	Room     api.Room     `json:"room"`
	Presence api.Presence `json:"presence"`
	Cursor   int64        `json:"cursor"`
	HasOlder bool         `json:"hasOlder"`
	// Shown is how many messages the page starts with.
	Shown int `json:"shown"`
}

type joinPage struct {
	shell
	Room api.RoomBrief
}

func (joinPage) template() string { return "join" }

// knockPage says nothing of the room, since its ID only lets one knock.
type knockPage struct {
	shell
	RoomID string
}

func (knockPage) template() string { return "knock" }

func (p *Pages) room(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	ctx, id := r.Context(), chi.URLParam(r, "id")
	// The room is read before its messages, so that a delete between the two reaches the script
	// as a newer revision.
	status, err := p.cfg.Reading.Status(ctx, viewer.Actor(), id)
	if apierr.Is(err, apierr.NotFound) {
		return p.offerToJoin(w, r, viewer)
	}
	if err != nil {
		return err
	}
	path := roomPath(status.Room.ID)
	if r.URL.Path != path {
		return redirect(w, r, (&url.URL{Path: path, RawQuery: r.URL.RawQuery}).String())
	}
	history, err := p.cfg.Reading.History(ctx, viewer.Actor(),
		id, reading.HistoryQuery{Form: httpx.HTMLForm(ctx, p.cfg.Markdown)})
	if err != nil {
		return err
	}
	first := firstShown(history.Messages, status.Room.ReadCursor)
	start := roomStart{
		Room: status.Room, Presence: status.Presence, Cursor: history.NextCursor,
		HasOlder: history.HasMore || len(first) < len(history.Messages), Shown: len(first),
	}
	if status.Room.Sealed {
		first = nil // The script fetches and opens them.
	}
	frameOf := p.shell
	if r.URL.Query().Has("pane") {
		frameOf = p.paneShell
		allowOwnOrigin(w, "frame-ancestors")
	}
	frame, err := frameOf(ctx, viewer, path)
	if err != nil {
		return err
	}
	return p.render(w, r, http.StatusOK, roomPage{shell: frame, Start: start, Messages: first})
}

// firstShown keeps enough of the newest messages to fill a few screens, since laying them out is most of the time that
// a room takes to open. The script fetches the others as the reader scrolls. It never cuts off the reader's place.
func firstShown(messages []api.Message, readCursor int64) []api.Message {
	const enoughMessages, enoughText = 12, 8 << 10
	hasPlace := len(messages) > 0 && messages[0].Cursor <= readCursor+1
	text := 0
	for i, message := range slices.Backward(messages) {
		text += len(message.Content)
		if len(messages)-i >= enoughMessages && text >= enoughText && (!hasPlace || message.Cursor <= readCursor+1) {
			return messages[i:]
		}
	}
	return messages
}

func (p *Pages) offerToJoin(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	id := chi.URLParam(r, "id")
	room, err := p.cfg.Membership.Preview(r.Context(), viewer.Actor(), id)
	mustKnock := apierr.Is(err, apierr.AdmissionRequired)
	if err != nil && !mustKnock {
		return err
	}
	frame, err := p.shell(r.Context(), viewer, r.URL.Path)
	if err != nil {
		return err
	}
	if mustKnock {
		return p.render(w, r, http.StatusOK, knockPage{shell: frame, RoomID: id})
	}
	return p.render(w, r, http.StatusOK, joinPage{shell: frame, Room: room})
}

func redirectToRoom(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/room/"+url.PathEscape(chi.URLParam(r, "id")), http.StatusMovedPermanently)
}
