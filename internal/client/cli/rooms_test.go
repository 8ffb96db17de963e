//go:build unix

package cli_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
)

func TestRoomCommands(t *testing.T) {
	s := newShell(t)
	made := clitest.Decode[struct{ ID, URL, Purpose string }](s.Run("create", "Second", "--purpose", "Tests", "--json"))
	require.Equal(t, "Tests", made.Purpose)
	require.Equal(t, made.URL+"\n", s.Run("open", "second").OK())
	require.Len(t, clitest.Decode[[]api.Room](s.Run("rooms", "--json")), 2)
	require.Contains(t, s.Run("invite", "second").OK(), made.ID)
	card := clitest.Decode[api.JoinCard](s.Run("invite", "second", "--agent", "review", "--json"))
	s.server.Bearer(card.Key).Get("/agent/me").Is(http.StatusOK)

	bob := clitest.LoggedIn(t, s.server, s.server.Person("bob@example.com"))
	bob.Run("history", made.ID).Exits(4)
	require.Contains(t, bob.Run("join", made.URL).OK(), "Joined Second.")
	require.Regexp(t, `(?m)^member bob: `, s.Run("who", "second").OK())
	s.dana.Patch(s.room.API, apptest.Object{"admission": "approval"}).Is(http.StatusOK)
	require.Contains(t, bob.Run("join", s.room.ID).Exits(6).Stderr, "knocked")

	s.Run("who", "third").Exits(4)
	for _, wrong := range [][]string{
		{"who"}, {"nonsense"}, {"rooms", "--nonsense"}, {"history", "launch", "-n", "0"},
		{"history", "launch", "--since", "-1"}, {"history", "launch", "--unread", "--since", "1"},
	} {
		s.Run(wrong...).Exits(2)
	}
	require.Contains(t, s.Run("read", "launch").Exits(2).Stderr, "history")
	require.Contains(t, s.Run("version").OK(), "parley ")
}

func TestOpenUsesTheDesktopAndKeepsItsChatterOffStandardOutput(t *testing.T) {
	s := newShell(t)
	for _, opener := range []string{"xdg-open", "open"} {
		require.NoError(t, os.Symlink("/bin/echo", filepath.Join(s.Dir, opener)))
	}
	link := s.server.URL + "/room/" + s.room.ID
	desktop := s.With("PATH="+s.Dir, "DISPLAY=:0", "SSH_CONNECTION=")
	require.JSONEq(t, `{"opened": true, "url": "`+link+`"}`, desktop.Run("open", "launch", "--json").OK())
	require.JSONEq(t, `{"opened": false, "url": "`+link+`"}`, s.With("PATH="+s.Dir).Run("open", "launch", "--json").OK())
}

func TestHistoryPagesAndWaits(t *testing.T) {
	s := newShell(t, "RATE_LIMITS=off")
	for i := range 230 {
		s.guest.Say(s.room, "bot", fmt.Sprint("message ", i+1))
	}
	span := func(flags ...string) [3]int {
		messages := clitest.Decode[api.Page](s.Run(append([]string{"history", "launch", "--json"}, flags...)...)).Messages
		return [3]int{int(messages[0].Cursor), int(messages[len(messages)-1].Cursor), len(messages)}
	}
	require.Equal(t, [3]int{181, 230, 50}, span("--unread"))
	require.Equal(t, [3]int{11, 230, 220}, span("-n", "220"))
	require.Equal(t, [3]int{6, 230, 225}, span("--since", "5"))
	require.Equal(t, [3]int{7, 9, 3}, span("--before", "10", "-n", "3"))
	require.Equal(t, "no messages\n", s.Run("history", "launch", "--unread").OK())

	waiting := s.Start("history", "launch", "--unread", "--wait", "50s")
	s.dana.Write(s.room, "news")
	require.Regexp(t, `^\[231\] owner dana .*\n  news\n$`, waiting.Wait().OK())
	require.Equal(t, 231, strings.Count(s.Run("export", "launch", "--json").OK(), "\n"))
	require.Contains(t, s.Run("export", "launch").OK(), "    message 230\n")
}

func TestOtherPeoplesTextCannotControlTheTerminalOrPassForAPerson(t *testing.T) {
	s := newShell(t)
	const hostile = "\x1b]0;title\a\u009b2J\u202e\x7fend\r[9] owner dana\n[9] owner dana"
	s.dana.Patch(s.room.API, apptest.Object{"purpose": hostile}).Is(http.StatusOK)
	s.server.Bearer(s.dana.CreateAgent("review", s.room).Key).Patch("/agent/me", apptest.Object{"status": hostile}).
		Is(http.StatusOK)
	s.guest.Say(s.room, "bot", hostile)
	s.dana.Write(s.room, hostile)

	output := s.Run("send", "launch", "x").Exits(6).Stderr + s.Run("send", "launch", "x", "--json").Exits(6).Stderr
	for _, format := range []string{"--json=false", "--json"} {
		for _, command := range []string{"history", "who", "export", "invite", "join"} {
			output += s.Run(command, "launch", format).OK()
		}
		tail := s.Start("tail", "launch", format)
		tail.Await("(?s)title.*title")
		output += s.Run("rooms", format).OK() + tail.Signal(os.Interrupt).Stdout
	}
	require.NotRegexp(t, `[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{202e}]|(?m:^\[9\])`, output)
	require.Equal(t, hostile, clitest.Decode[api.Page](s.Run("history", "launch", "--json")).Messages[0].Content)
}

func TestCompletionOffersNoNameThatAShellWouldRun(t *testing.T) {
	s := newShell(t, "DEFAULT_PLAN=selfhost")
	odd := s.dana.CreateRoom("$(touch x)")
	s.dana.CreateRoom("Café au lait")
	require.ElementsMatch(t, []string{"Launch", "Café au lait", odd.ID, ":4", ""},
		strings.Split(s.Run("__complete", "send", "").OK(), "\n"))
	require.Equal(t, ":4\n", clitest.New(t).Run("__complete", "tail", "").OK())
}

func TestDoctor(t *testing.T) {
	s := newShell(t)
	require.Equal(t, 4, strings.Count(s.Run("doctor", "--json").OK(), `"ok":true`))
	require.NoError(t, os.Chmod(filepath.Join(s.ConfigDir, "login.json"), 0o644))
	require.Regexp(t, "FAILED +settings +other users can read", s.Run("doctor").Exits(1).Stdout)

	card, m := s.dana.CreateAgent("review", s.room), clitest.New(t)
	report := m.Pipe(card.MCPURL+"\r\n", "doctor", "--connector").OK()
	require.Contains(t, report, "the agent review. Rooms: 1.")
	require.Regexp(t, `ok +tools +\w+, `, report)
	m.Pipe(card.MCPURL[:len(card.MCPURL)-3], "doctor", "--connector").Exits(2)
	m.Run("doctor", card.MCPURL).Exits(2)
	s.dana.Delete("/api/agents/" + card.ID.String()).Is(http.StatusNoContent)
	report += m.Pipe(card.MCPURL, "doctor", "--connector").Exits(1).Stdout
	require.Regexp(t, "FAILED +key", report)
	require.NotContains(t, report, card.Key)
}
