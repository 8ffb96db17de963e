// Package tui is the terminal client. It acts as the person, through the public API.
//
// Everything from the server passes through package terminal before it is styled. Each line of a member's text is drawn
// behind a bar, so that it cannot imitate a header.
package tui

import (
	"cmp"
	"context"
	"io"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

// Run shows the client until the person quits. It starts in the given room, or in the latest if roomID is "". It
// returns what the person wrote and did not send, so that it is not lost with the screen.
func Run(
	ctx context.Context, person *client.Client, roomID string, in io.Reader, out io.Writer,
) (unsent []string, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newModel(ctx, person, roomID)
	if err != nil {
		return nil, err
	}
	m.program = tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler())
	_, err = m.program.Run()
	return m.unsent(), cmp.Or(ctx.Err(), m.fatal, err)
}

// An update is the result of work in the background, applied on the program's own goroutine.
type update func() tea.Cmd

type model struct {
	ctx context.Context
	// api gives up on an unreachable server, and patient retries for ever.
	api, patient *client.Client
	program      *tea.Program
	fatal        error

	width, height int
	theme         *theme
	unfocused     bool
	offline       bool

	rooms []api.Room
	needs []api.Need
	// answered has the keys of the needs that the person has answered, which a list fetched earlier may still include.
	answered []string
	// read is how far the person has read here, which the list of rooms may not know yet.
	read map[roomKey]int64
	// view is the open room, and panel what covers it. Either may be nil.
	view  *roomView
	panel *panel

	composer textarea.Model
	// folded has pairs of a label and the large paste that it stands for.
	folded []string
	drafts map[roomKey]draft
	outbox []*post
	// refused has the idempotency keys of posts that failed, and yet may have been stored.
	refused map[attempt]string
	notice  notice
}

// A notice stays at the foot of the screen until the next key. A failure waits for Enter or Escape,
// so that somebody who types on cannot miss it.
type notice struct {
	text   string
	failed bool
}

func newModel(ctx context.Context, person *client.Client, roomID string) (*model, error) {
	rooms, err := op.ListRooms.Call(ctx, person, op.RoomFilter{Direct: true})
	if err != nil {
		return nil, err
	}
	api, patient := *person, *person
	api.OnRetry, patient.OnRetry, patient.Patience = nil, nil, client.Forever
	m := &model{
		ctx: ctx, api: &api, patient: &patient, theme: plainTheme, composer: newEditor(),
		read: map[roomKey]int64{}, drafts: map[roomKey]draft{}, refused: map[attempt]string{},
	}
	for _, room := range rooms {
		if m.view == nil && roomID == "" && !room.Archived {
			m.view = newRoomView(ctx, room)
		}
	}
	if roomID != "" {
		room, err := person.Room(ctx, roomID)
		if err != nil {
			return nil, err
		}
		m.view = newRoomView(ctx, room)
	}
	m.setRooms(rooms)
	return m, nil
}

func (m *model) Init() tea.Cmd {
	start := tea.Batch(tea.RequestBackgroundColor, m.followAccount)
	if m.view == nil {
		return start
	}
	return tea.Batch(start, m.followRoom(m.view))
}

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch message := message.(type) {
	case update:
		next = message()
	case tea.KeyPressMsg:
		next = m.press(message)
	case tea.PasteMsg:
		m.paste(message.Content)
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.BackgroundColorMsg:
		m.theme = lightTheme
		if message.IsDark() {
			m.theme = darkTheme
		}
	case tea.FocusMsg:
		m.unfocused = false
	case tea.BlurMsg:
		m.unfocused = true
	}
	m.fitEditor()
	return m, tea.Batch(next, m.syncRoom())
}

// deliver hands a change to the program in order. It is dropped if ctx has ended by then.
func (m *model) deliver(ctx context.Context, change func()) error {
	m.program.Send(update(func() tea.Cmd {
		if ctx.Err() == nil {
			change()
		}
		return nil
	}))
	return ctx.Err()
}

// fetch runs work in the background, and passes its result to then on the program's goroutine.
func fetch[T any](work func() (T, error), then func(T, error) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		result, err := work()
		return update(func() tea.Cmd { return then(result, err) })
	}
}

func (m *model) tell(text string) { m.notice = notice{text: text} }

func (m *model) fail(err error) {
	if err != nil {
		m.notice = notice{text: err.Error(), failed: true}
	}
}
