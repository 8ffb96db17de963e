package bridge

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
)

const (
	channelInstructions = "A <channel> event previews new messages, in the same form and under the same rules. " +
		"They stay unread until you call read_new_messages."
	// peekWait is one round of waiting.
	peekWait = 50 * time.Second
	// A preview is short, since the model will pay for the messages again when it reads them.
	previewMessages = 10
	previewLength   = 1000
)

// push tells Claude Code of new messages. It may drop the notification without a word, so nothing is marked as read.
func (b *bridge) push(ctx context.Context, m *member) {
	pushed := map[uuid.UUID]int64{}
	var seen []string
	var cursor, refusedKey string
	for ctx.Err() == nil {
		st, err := m.settledState()
		if err != nil || !m.joined.Load() || !st.isOpen() || st.Agent.Key == refusedKey {
			client.Pause(ctx, filePollInterval)
			continue
		}
		if !slices.Equal(st.Seen, seen) {
			seen, cursor = st.Seen, st.lastSeen()
		}
		inbox, err := peek(ctx, st, cursor, client.ReadOptions{Wait: peekWait})
		if apierr.Is(err, apierr.Unauthenticated) {
			refusedKey = st.Agent.Key
			continue
		}
		if err != nil {
			client.Pause(ctx, retryPause)
			continue
		}
		// A read that was waiting too has been given the same messages.
		st, err = m.settledState()
		if err != nil || !slices.Equal(st.Seen, seen) {
			continue
		}
		cursor = inbox.NextCursor
		if text := preview(st, inbox, pushed); text != "" {
			_ = b.peer.notify("notifications/claude/channel",
				map[string]any{"content": text, "meta": map[string]string{"unread": "true"}})
		}
	}
}

// asksForChannel says that Claude Code was started to take the bridge's notifications. A policy may still drop them.
func asksForChannel(arguments []string) bool {
	return slices.ContainsFunc(arguments, func(argument string) bool {
		return strings.Contains(argument, "server:parley")
	})
}

// refusesChannels is true only where the client is plainly Claude Code's own program, started without any.
func refusesChannels(arguments []string) bool {
	return len(arguments) > 0 && programName(arguments[0]) == "claude" &&
		!strings.Contains(strings.Join(arguments, " "), "channels")
}

// settledState waits until the model is not reading. It does not queue for the lock, which would hold up further reads.
func (m *member) settledState() (state, error) {
	for !m.reading.TryLock() {
		time.Sleep(filePollInterval / 10)
	}
	defer m.reading.Unlock()
	return m.file().Read()
}

func peek(ctx context.Context, st state, cursor string, options client.ReadOptions) (api.Inbox, error) {
	c, err := st.client()
	if err != nil {
		return api.Inbox{}, err
	}
	c.Patience, options.Peek = retryPause, true // a hook may be holding a turn open
	return c.Inbox(ctx, cursor, options)
}

// channelTag would let a message end the event that holds it, or begin another.
var channelTag = regexp.MustCompile(`(?i)<(\s*/?\s*channel)`)

// preview gives what is new in the text form, in which all that members wrote is indented.
func preview(st state, inbox api.Inbox, pushed map[uuid.UUID]int64) (text string) {
	for _, room := range inbox.Rooms {
		news := slices.DeleteFunc(room.Messages, func(m api.Message) bool {
			return !st.isNews(m) || m.Cursor <= pushed[room.ID]
		})
		pushed[room.ID] = max(pushed[room.ID], room.NextCursor)
		if len(news) == 0 || room.Paused {
			continue
		}
		news = news[max(0, len(news)-previewMessages):]
		for i := range news {
			news[i].Content = shorten(news[i].Content, previewLength)
		}
		text += room.Heading() + api.Page{Messages: news}.Body()
	}
	if text == "" {
		return ""
	}
	return channelTag.ReplaceAllString(text, "&lt;$1") + "Call read_new_messages before you answer.\n"
}

func shorten(text string, most int) string {
	if cut := api.Cut(text, most); cut != text {
		return cut + " (cut short)"
	}
	return text
}
