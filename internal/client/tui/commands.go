package tui

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

type command struct {
	// An argument in brackets is optional.
	name, argument, help string
	// anywhere commands need no open room.
	anywhere bool
	run      func(*model, call) (tea.Cmd, error)
}

// A call is one use of a command. Work in the background takes its room from here, since another may open meanwhile.
type call struct {
	typed, argument string
	room            api.Room
}

func (c call) id() string { return c.room.ID.String() }

func commands() []command {
	return []command{
		{"room", "NAME", "Open a room", true, (*model).openNamed},
		{"rooms", "", "List your rooms, archived ones too", true, (*model).listRooms},
		{"new", "NAME", "Make a room", true, (*model).createRoom},
		{"join", "ID|URL", "Join a room, or knock at it", true, (*model).joinRoom},
		{"dm", "NAME", "Write to a person or an agent directly", true, (*model).openDirect},
		{"seal", "NAME", "The same, sealed: encrypted end to end", true, (*model).openSealedDirect},
		{"about", "", "Show the room's purpose, context and settings", false, (*model).about},
		{"who", "", "List the members, with their states", false, (*model).who},
		{"reply", "NUMBER TEXT", "Answer a message", false, (*model).reply},
		{"leave", "", "Leave the room", false, (*model).leave},
		{"approve", "[COMMENT]", "Show the oldest card, ready to approve", false, reviewCard(api.Approve)},
		{"deny", "[COMMENT]", "Show the oldest card, ready to deny", false, reviewCard(api.Deny)},
		{"pause", "[NAME]", "Stop all agents, or one, from posting", false, setPaused(true)},
		{"resume", "[NAME]", "Let them post again", false, setPaused(false)},
		{"continue", "", "Go on when a budget holds the room", false, (*model).continueRoom},
		{"prompt", "", "Copy the text that brings an agent in", false, (*model).prompt},
		{"invite", "[LABEL]", "Make a one-time link for a person", false, (*model).invite},
		{"invitations", "", "List the unused links, to withdraw one", false, (*model).invitations},
		{"admission", "open|approval", "Let the room's ID admit, or only knock", false, (*model).admission},
		{"knocks", "", "Show who is waiting to come in", false, (*model).knocks},
		{"admit", "NAME", "Let in somebody who knocks", false, answerNamed(api.Approve)},
		{"refuse", "NAME", "Turn them away", false, answerNamed(api.Deny)},
		{"remove", "NAME", "Put a member out", false, (*model).remove},
		{"help", "", "Show this", true, func(m *model, _ call) (tea.Cmd, error) { m.showHelp(); return nil, nil }},
		{"quit", "", "Quit", true, func(*model, call) (tea.Cmd, error) { return tea.Quit, nil }},
	}
}

func (c command) usage() string { return strings.TrimSpace("/" + c.name + " " + c.argument) }

func findCommand(word string) (command, bool) {
	all := commands()
	at := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold("/"+c.name, word) })
	if at < 0 {
		return command{}, false
	}
	return all[at], true
}

func refuse(format string, args ...any) error { return apierr.New(apierr.Invalid, format, args...) }

var errNoRoom = refuse("No room is open. Choose one with ctrl+n, or use /new or /join.")

// submit sends or runs what is in the composer, which keeps it if that cannot be done.
func (m *model) submit() tea.Cmd {
	typed := take(&m.composer)
	if strings.TrimSpace(typed) == "" {
		return nil
	}
	next, err := m.interpret(typed)
	if err != nil {
		m.restore(typed)
		m.fail(err)
	}
	return next
}

func (m *model) interpret(typed string) (tea.Cmd, error) {
	word, argument := cutWord(typed)
	c, known := findCommand(word)
	switch {
	case m.view == nil && !c.anywhere:
		return nil, errNoRoom
	case !known && strings.HasPrefix(typed, "//"):
		return m.send(typed, typed[1:], 0), nil
	case !known && strings.HasPrefix(typed, "/"):
		return nil, refuse("There is no such command: /help lists them. To send this as a message, start it with //.")
	case !known:
		return m.send(typed, typed, 0), nil
	case (argument == "") != (c.argument == "") && !strings.HasPrefix(c.argument, "["):
		return nil, refuse("Write it as %s.", c.usage())
	}
	use := call{typed: typed, argument: argument}
	if m.view != nil {
		use.room = m.view.room
	}
	return c.run(m, use)
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if at := strings.IndexFunc(text, unicode.IsSpace); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

// request runs a command's work in the background. If that fails and the composer is empty, the command is put back
// there to be corrected.
func request[T any](m *model, c call, work func() (T, error), then func(T) tea.Cmd) tea.Cmd {
	m.tell("Asking the server…")
	return fetch(work, func(result T, err error) tea.Cmd {
		m.notice = notice{}
		if err == nil {
			return then(result)
		}
		m.fail(err)
		if m.composer.Length() == 0 && (m.view == nil || m.isOpen(c.room)) {
			m.restore(c.typed)
		}
		return nil
	})
}

// ask is request for one operation in the command's room.
func ask[In, Out any](m *model, c call, o op.Op[In, Out], in In, then func(Out) tea.Cmd) tea.Cmd {
	return request(m, c, func() (Out, error) { return o.Call(m.ctx, m.api.In(c.id()), in) }, then)
}

// act is ask for an operation whose only result is the message done.
func act[In, Out any](m *model, c call, o op.Op[In, Out], in In, done string) tea.Cmd {
	return ask(m, c, o, in, func(Out) tea.Cmd {
		m.tell(done)
		return nil
	})
}

func (m *model) member(name string) (api.Member, error) {
	for _, name := range []string{name, strings.TrimPrefix(name, "@")} {
		for _, member := range m.view.members {
			if client.SameName(member.Name, name) {
				return member, nil
			}
		}
	}
	return api.Member{}, refuse("Nobody here is called %q. /who lists the members.", name)
}

func (m *model) reply(c call) (tea.Cmd, error) {
	number, text := cutWord(c.argument)
	cursor, err := strconv.ParseInt(strings.TrimPrefix(number, "#"), 10, 64)
	if err != nil || cursor < 1 || text == "" {
		return nil, refuse("Write it as /reply NUMBER TEXT, with the number from the message's header.")
	}
	return m.send(c.typed, text, cursor), nil
}

func (m *model) showHelp() {
	rows := append(slices.Clone(keyHelp), [2]string{})
	for _, c := range commands() {
		rows = append(rows, [2]string{c.usage(), c.help})
	}
	rows = append(rows, [2]string{"//TEXT", "Send a message that starts with a slash"})
	m.panel = &panel{title: "Help", draw: func(t *theme, width int) []string { return t.definitions(rows, width) }}
}
