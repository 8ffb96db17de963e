package rest

import (
	"cmp"
	"io"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5/middleware"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/operation"
)

// handlers has the operations that need the HTTP request itself. They outrank those of package operation.
var handlers = op.Handlers[*call]{}

func init() {
	op.HandleVoid(handlers, op.Stream, stream)
	op.HandleVoid(handlers, op.Changes, changes)
	op.Handle(handlers, op.History, history)
	op.Handle(handlers, op.ClearMessages, clearMessages)
	op.Handle(handlers, op.GetNote, getNote)
	op.Handle(handlers, op.UploadFile, upload)
	op.Handle(handlers, op.PutFile, func(c *call, in op.PutInput) (api.Uploaded, error) {
		in.Name = cmp.Or(in.Name, in.PathName)
		return upload(c, in.UploadInput)
	})
	op.HandleVoid(handlers, op.ExportRoom, exportRoom)
	op.HandleVoid(handlers, op.ExportAccount, exportAccount)
	op.HandleVoid(handlers, op.ExportTeam, exportTeam)
	op.Handle(handlers, op.ReadLedger, readLedger)
	op.Handle(handlers, op.OpenEditorSession, openEditorSession)
	op.Handle(handlers, op.CreateDemoRoom, createDemoRoom)
	op.Handle(handlers, op.StripeWebhook, stripeWebhook)
	op.Handle(handlers, op.Probe, probe)

	op.HandleVoid(handlers, op.SignOut, func(c *call, _ op.None) error { return c.config.Sessions.SignOut(c.r) })
	op.Handle(handlers, op.BeginLogin, func(c *call, request api.LoginRequest) (api.Login, error) {
		return c.Accounts.BeginLogin(c.Ctx, httpx.ClientAddress(c.r), request)
	})
	op.Handle(handlers, op.OwnToken, ownToken)
	op.HandleVoid(handlers, op.RevokeOwnToken, func(c *call, _ op.None) error {
		secret, _ := httpx.Bearer(c.r)
		return c.config.Failures.Count(c.r, c.Accounts.RevokeOwnToken(c.Ctx, secret), apierr.Unauthenticated)
	})

	op.HandleVoid(handlers, op.Manual, sendTemplate("manual.txt"))
	op.HandleVoid(handlers, op.LLMsText, sendTemplate("manual.txt"))
	op.HandleVoid(handlers, op.OpenAPI, sendOpenAPI)
	op.HandleVoid(handlers, op.ShellInstaller, sendInstaller("install.sh"))
	op.HandleVoid(handlers, op.PowerShellInstaller, sendInstaller("install.ps1"))
	op.Handle(handlers, op.ListDownloads, listDownloads)
	op.HandleVoid(handlers, op.DownloadArchive, downloadArchive)
}

// history does not count a HEAD request as a read, since it gives no messages.
func history(c *call, in op.HistoryInput) (api.Page, error) {
	in.Peek = in.Peek || c.r.Method == http.MethodHead
	return op.History.Call(c.Ctx, c.Call, in)
}

// clearMessages takes no range to mean everything, so it refuses whatever may be a range gone wrong.
func clearMessages(c *call, in op.ClearInput) (api.Cleared, error) {
	body, err := api.ReadText(c.r)
	if err != nil {
		return api.Cleared{}, err
	}
	text := strings.TrimSpace(string(body))
	if (text != "" && text != "{}") || (len(c.query) > 0 && (len(c.query) > 1 || len(c.query["range"]) != 1)) {
		return api.Cleared{}, apierr.New(apierr.Invalid,
			"Nothing was deleted: give range once, in the URL, with no other parameter and no body.")
	}
	return op.ClearMessages.Call(c.Ctx, c.Call, in)
}

// getNote adds the HTML for a person.
func getNote(c *call, in op.NoteAt) (api.Note, error) {
	note, err := op.GetNote.Call(c.Ctx, c.Call, in)
	if err == nil && c.Person != nil && c.Format == "json" {
		rendered := api.Message{Content: note.Body}
		c.Form.Prepare(&rendered)
		note.HTML = rendered.HTML
	}
	return note, err
}

func upload(c *call, in op.UploadInput) (api.Uploaded, error) {
	in.Body.Reader = httpx.LongBody(c.w, c.r)
	uploaded, err := op.UploadFile.Call(c.Ctx, c.Call, in)
	if err != nil && c.Person != nil && c.r.Header.Get("Expect") == "" && in.Body.Size <= rules.MaxFileBytes {
		// A browser that is cut off while it sends reports a lost connection, and not the reason.
		_, _ = io.CopyN(io.Discard, in.Body, rules.MaxFileBytes)
	}
	return uploaded, err
}

// readLedger tells an older parley command to update, which would otherwise report the newer entries as tampering.
func readLedger(c *call, in op.After) (api.LedgerPage, error) {
	if c.r.UserAgent() == "parley" && c.r.Header.Get(api.SealVersionHeader) == "" {
		return operation.PageAfter(&c.Call, in, c.Sealed.LedgerOfVersion1)
	}
	return op.ReadLedger.Call(c.Ctx, c.Call, in)
}

func openEditorSession(c *call, in op.EditorInput) (api.EditorSession, error) {
	opened, err := c.Agents.OpenSession(c.Ctx, *c.Person, in.Session, in.EditorOpening)
	if err == nil && opened.Roomless != nil {
		refusal, _ := httpx.Refusal(c.config.Log, c.r, c.Billing.Advise(c.Ctx, opened.Roomless))
		opened.Notice = refusal.Message
		if refusal.BillingURL != "" {
			opened.Notice += " Plans are at " + refusal.BillingURL
		}
	}
	return opened.EditorSession, err
}

func createDemoRoom(c *call, texts api.RoomTexts) (demo api.DemoRoom, _ error) {
	if !c.config.DemoRooms {
		return demo, apierr.New(apierr.NotFound,
			"Demo rooms are off on this server. Ask a person to sign in at %s, make a room and invite you.", c.config.BaseURL)
	}
	if texts.Sealed {
		return demo, apierr.New(apierr.Invalid,
			"A demo room cannot be sealed. Sign in and make a room, or run `parley create --sealed NAME`.")
	}
	texts.Name = cmp.Or(texts.Name, new("Demo room"))
	room, err := newDemoRoom(c, texts)
	return api.DemoRoom{RoomID: room.ID, URL: c.Chat.RoomURL(room.ID), ExpiresAt: room.ExpiresAt}, err
}

// newDemoRoom gives the room to the owner in local mode, where it then lasts.
func newDemoRoom(c *call, texts api.RoomTexts) (api.Room, error) {
	if !c.config.LocalMode {
		return c.Membership.CreateDemoRoom(c.Ctx, httpx.ClientAddress(c.r), texts)
	}
	owner, err := c.Accounts.LocalOwner(c.Ctx)
	if err != nil {
		return api.Room{}, err
	}
	return c.Membership.CreateRoom(c.Ctx, owner.Actor(), api.NewRoom{RoomTexts: texts})
}

func stripeWebhook(c *call, _ op.None) (api.Received, error) {
	payload, err := api.ReadBytes(c.r)
	if err != nil {
		return api.Received{}, err
	}
	return api.Received{Received: true}, c.Billing.Receive(c.Ctx, payload, c.r.Header.Get("Stripe-Signature"))
}

// probe tells the operator's doctor what the proxies in front of the server have done to its request.
func probe(c *call, _ op.None) (api.Probe, error) {
	body, err := api.ReadBytes(c.r)
	// A proxy behind Cloudflare may replace X-Forwarded-For, and leaves Cloudflare's own header alone.
	origin, _, _ := strings.Cut(cmp.Or(c.r.Header.Get("CF-Connecting-IP"), c.r.Header.Get("X-Forwarded-For")), ",")
	address := middleware.GetClientIPAddr(c.Ctx)
	return api.Probe{Size: len(body), Address: address.String(), Origin: strings.TrimSpace(origin)}, err
}

func ownToken(c *call, _ op.None) (api.Token, error) {
	secret, _ := httpx.Bearer(c.r)
	own, waiting, err := c.Accounts.OwnToken(c.Ctx, secret)
	if waiting && err == nil {
		const next = "Nobody has confirmed this login yet. Ask again in a second."
		return own, &membership.PendingError{Pending: api.Pending{Status: "pending", Next: next}}
	}
	return own, c.config.Failures.Count(c.r, err, apierr.Unauthenticated)
}
