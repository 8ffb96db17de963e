package rest

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/httpx"
)

// sendFile sends a note or a room's file as a file.
func (c *call) sendFile(reply any) {
	switch reply := reply.(type) {
	case api.Note:
		file := &download{call: c, name: reply.Slug + ".md", contentType: api.MarkdownType}
		_, _ = io.WriteString(file, reply.File()) // a download never returns an error
	case api.Download:
		// Several ranges could each fetch a chunk for one byte of it. A server may answer them with the whole.
		if strings.Contains(c.r.Header.Get("Range"), ",") {
			c.r.Header.Del("Range")
		}
		httpx.ServeFile(c.w, c.r, reply.File, reply.Content)
	}
}

func exportRoom(c *call, _ op.None) error {
	room, err := c.Membership.Room(c.Ctx, c.Actor, c.RoomID)
	if err != nil {
		return err
	}
	if room.Sealed {
		return apierr.New(apierr.SealedRoom, "This room is sealed, so only a member's device can export it. "+
			"Use the room's menu in a browser, or `parley export`.")
	}
	file := &download{call: c, name: fileName(room.Name) + ".jsonl", contentType: api.JSONLinesType}
	if c.Format == "markdown" {
		file.name, file.contentType = fileName(room.Name)+".md", api.MarkdownType
	}
	out := api.NewExport(file, c.Format == "markdown", room)
	for message, err := range c.Reading.Export(c.Ctx, c.Actor, c.RoomID, room.LastCursor) {
		if err != nil {
			return file.abandon(err)
		}
		out.Message(message)
	}
	out.SkipTo(room.LastCursor)
	if err := rules.Export(c.Workspace(), out); err != nil {
		return file.abandon(err)
	}
	list, err := c.Files.List(c.Ctx, c.Actor, c.RoomID, "", 0)
	if err != nil {
		return file.abandon(err)
	}
	slices.Reverse(list.Files)
	api.ExportAll(out, list.Files)
	_, _ = file.Write(nil) // an empty export is still a file
	return nil
}

func exportAccount(c *call, _ op.None) error {
	return sendArchive(c, "data", func(to io.Writer) error { return c.Accounts.Export(c.Ctx, *c.Person, to) })
}

func exportTeam(c *call, in op.InTeam) error {
	return sendArchive(c, "team", func(to io.Writer) error { return c.Accounts.ExportTeam(c.Ctx, *c.Person, in.Team, to) })
}

func sendArchive(c *call, kind string, export func(io.Writer) error) error {
	file := &download{call: c, name: fileName(c.config.AppName) + "-" + kind + ".zip", contentType: "application/zip"}
	if err := export(file); err != nil {
		return file.abandon(err)
	}
	return nil
}

// download is a reply that is written in parts, and saved as a file.
type download struct {
	*call
	name, contentType string
	begun             bool
}

func (d *download) Write(part []byte) (int, error) {
	if !d.begun {
		d.w.Header().Set("Content-Type", d.contentType)
		d.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
		d.begun = true
	}
	httpx.AllowWriting(d.w, d.r, 0)
	if _, err := d.w.Write(part); err != nil {
		panic(http.ErrAbortHandler)
	}
	return len(part), nil
}

// abandon breaks the connection of a download that has begun: nothing else tells the client that it is incomplete.
func (d *download) abandon(err error) error {
	if !d.begun {
		return err
	}
	_, _ = httpx.Refusal(d.config.Log, d.r, err) // for the log
	panic(http.ErrAbortHandler)
}

// fileName keeps the letters and digits of a room's name.
func fileName(roomName string) string {
	words := strings.FieldsFunc(roomName, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	return cmp.Or(strings.Join(words, "-"), "room")
}
