package tui

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/test/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type object = apptest.Object

// world is a server with one room, its owner Dana, and a client for guests.
type world struct {
	*apptest.Server
	t           *testing.T
	dana, guest *apptest.Client
	room        apptest.Room
	layer       client.Layer
}

func setup(t *testing.T) world {
	t.Helper()
	t.Parallel()
	server := apptest.Start(t, "RATE_LIMITS=off")
	dana := server.Person("dana@example.com")
	return world{server, t, dana, server.Guest(), dana.CreateRoom("Launch"), nil}
}

func (w world) say(from, to int) {
	for i := from; i <= to; i++ {
		w.guest.Say(w.room, "bot", fmt.Sprintf("message %d.", i))
	}
}

func (w world) messages() []api.Message { return w.dana.Get(w.room.API + "/messages").Page().Messages }

func (w world) contents() []string {
	contents := []string{}
	for _, message := range w.messages() {
		contents = append(contents, message.Content)
	}
	return contents
}

func (w world) ask(card object) api.Approval {
	card["sender"] = "bot"
	return apptest.Decode[api.Approval](w.guest.Post(w.room.Agent+"/approvals", card).Is(201))
}

func (w world) card(card api.Approval) api.Approval {
	return apptest.Decode[api.Approval](
		w.guest.Get(w.room.Agent + "/approvals/" + card.ID.String() + "?sender=bot&as=bot").Is(200))
}

// A screen is the running program, 80 by 24.
type screen struct {
	t       *testing.T
	model   *model
	program *tea.Program
	token   api.Token
	ended   chan struct{}
}

func (w world) open(person *apptest.Client, roomID string) *screen {
	t := w.t
	token := apptest.Decode[api.Token](person.Post("/api/tokens", object{"name": "tui"}).Is(201))
	c, err := client.New(w.URL, token.Secret)
	require.NoError(t, err)
	c.Layer = w.layer
	ctx, stop := context.WithCancel(t.Context())
	m, err := newModel(ctx, c, roomID)
	require.NoError(t, err)
	s := &screen{t: t, model: m, token: token, ended: make(chan struct{})}
	s.program = tea.NewProgram(m, tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithWindowSize(80, 24),
		tea.WithoutSignalHandler())
	m.program = s.program
	go func() {
		defer close(s.ended)
		_, err := s.program.Run()
		assert.NoError(t, err)
	}()
	t.Cleanup(func() {
		s.program.Quit()
		<-s.ended
		stop()
		// A connection that was dialled and never used would hold up the server's stop.
		http.DefaultClient.CloseIdleConnections()
	})
	return s
}

// start opens the room as Dana, and waits until it is followed.
func (w world) start() *screen {
	s := w.open(w.dana, w.room.ID)
	s.shows("MEMBERS")
	return s
}

func (s *screen) styled() string {
	frame := make(chan string, 1)
	s.program.Send(update(func() tea.Cmd {
		frame <- s.model.View().Content
		return nil
	}))
	select {
	case content := <-frame:
		return content
	case <-s.ended:
		return ""
	}
}

func (s *screen) text() string { return ansi.Strip(s.styled()) }

// conversation is the part of the screen beside the sidebar.
func (s *screen) conversation() (lines []string) {
	for line := range strings.Lines(s.text()) {
		if ansi.Cut(line, 23, 24) == "│" {
			lines = append(lines, strings.TrimRight(ansi.Cut(line, 25, 80), " \n"))
		}
	}
	return lines
}

func (s *screen) shows(patterns ...string) {
	s.t.Helper()
	apptest.Eventually(s.t, func(c *assert.CollectT) {
		text := s.text()
		for _, pattern := range patterns {
			assert.Regexp(c, pattern, text)
		}
	})
}

func (s *screen) lacks(pattern string) {
	s.t.Helper()
	apptest.Eventually(s.t, func(c *assert.CollectT) { assert.NotRegexp(c, pattern, s.text()) })
}

func (s *screen) press(codes ...rune) {
	for _, code := range codes {
		s.program.Send(tea.KeyPressMsg{Code: code})
	}
}

func (s *screen) control(code rune) { s.program.Send(tea.KeyPressMsg{Code: code, Mod: tea.ModCtrl}) }

func (s *screen) write(text string) {
	for _, r := range text {
		s.program.Send(tea.KeyPressMsg{Code: r, Text: string(r)})
	}
}

func (s *screen) paste(text string) { s.program.Send(tea.PasteMsg{Content: text}) }

func (s *screen) enter(text string) {
	s.paste(text)
	s.press(tea.KeyEnter)
}
