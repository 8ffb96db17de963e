package api

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const (
	textIndent = "  "
	// timeGrain is how much time must have passed before a message's header shows the time again.
	timeGrain = 10 * time.Minute
)

// Texter is a reply that has a text form.
type Texter interface{ Text() string }

// Text is a page in the text form for agents. Only Parley writes at the start of a line,
// so nothing that a member says can pass for a header.
func (p Page) Text() string {
	text := p.Body()
	if len(p.Messages) == 0 {
		text += nothingNew
	}
	return withCursor(text, p.HasMore && p.Before == 0, strconv.FormatInt(p.NextCursor, 10))
}

const nothingNew = "no new messages\n"

// Body is the text without its closing lines.
func (p Page) Body() string {
	var out strings.Builder
	out.WriteString(Section("notice", p.Notice))
	out.WriteString(nameList("joined", p.Joined) + nameList("left", p.Left) + nameList("knocking", p.Knocking))
	out.WriteString(nameList("private cards decided", p.Decided) + p.text())
	out.WriteString(linesOf(p.Workspace, changeLine) + p.briefOffer())
	if p.Missed > 0 {
		fmt.Fprintf(&out, "missed: %d trimmed or deleted\n", p.Missed)
	}
	if p.Before > 0 {
		fmt.Fprintf(&out, "older messages: read history with before=%d\n", p.Before)
	}
	previous := &Message{}
	for i := range p.Messages {
		out.WriteString(p.Messages[i].text(previous))
		previous = &p.Messages[i]
	}
	return out.String()
}

func (c Changes) briefOffer() string {
	if c.Behind == 0 {
		return ""
	}
	way := "GET brief in place of messages, with the next cursor as since_cursor"
	if c.OverMCP {
		way = "call look_up with what=brief"
	}
	return fmt.Sprintf("%d more messages follow this page; to catch up in one step, %s\n", c.Behind, way)
}

// ForMCP gives a page or an inbox as a reader with tools gets it.
func ForMCP(reply Texter) Texter {
	switch typed := reply.(type) {
	case Page:
		typed.OverMCP = true
		return typed
	case Inbox:
		for i := range typed.Rooms {
			typed.Rooms[i].OverMCP = true
		}
	}
	return reply
}

func withCursor(text string, more bool, cursor string) string {
	if more {
		text += "there is more: read again from the next cursor\n"
	}
	next := "next cursor: " + cursor + "\n"
	if utf8.RuneCountInString(text) > textBudget+1000 {
		// A tool that cuts long output short must not cost its agent the way past this message.
		return next + text + next
	}
	return text + next
}

func (m *Message) text(previous *Message) string {
	if m.Sealed {
		return fmt.Sprintf("[%d] %s\n", m.Cursor, sealedText)
	}
	text := header(m, previous)
	if !m.Own {
		if m.Content != "" {
			text += Indent(m.Content, textIndent)
		}
		for _, file := range m.Attachments {
			text += file.Text()
		}
	}
	for _, reaction := range m.Reactions {
		text += nameList("reaction "+reaction.Emoji, reaction.By)
	}
	return text
}

func nameList(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return label + ": " + strings.Join(textsOf(names, quoteName), ", ") + "\n"
}

// textsOf gives the text of each item.
func textsOf[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

// linesOf gives the texts of the items, one after another. Each must end in a newline.
func linesOf[T any](items []T, text func(T) string) string {
	return strings.Join(textsOf(items, text), "")
}

// Text is the reply to a post. It leaves out the message's cursor, which an agent would be
// tempted to read on from, skipping what others said meanwhile.
func (p Posted) Text() string {
	return "sent; keep your cursor\n" + nameList("not listening", p.NotListening) +
		nameList("no member is called", p.Unmatched)
}

// textMembers is how many members a join names.
const textMembers = 30

// Text is the reply to a join.
func (w Welcome) Text() string {
	if w.Brief != nil {
		return w.Brief.textWith(w.Secret)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "room: %s\n", quoteName(w.Room.Name))
	if w.Name != "" {
		fmt.Fprintf(&out, "your name: %s\n", quoteName(w.Name))
		if escaped := url.QueryEscape(w.Name); escaped != w.Name && !w.Keyed {
			fmt.Fprintf(&out, "in a URL, write it as: %s\n", escaped)
		}
	}
	if w.Secret != "" {
		fmt.Fprintf(&out, "secret: %s\n", w.Secret)
	}
	out.WriteString(Section("purpose", w.Room.Purpose) + Section("context", w.Room.Context))
	var names []string
	for _, member := range w.Members[:min(len(w.Members), textMembers)] {
		names = append(names,
			fmt.Sprintf("%s %s (%s)", standing(member.Role, member.Rank), quoteName(member.Name), member.State))
	}
	if others := len(w.Members) - len(names); others > 0 {
		names = append(names, fmt.Sprintf("and %d more", others))
	}
	if len(names) > 0 {
		out.WriteString("members: " + strings.Join(names, ", ") + "\n")
	}
	return out.String() + nameList("pinned notes", w.PinnedNotes) + w.Page.Text()
}

// Section is a text that a member wrote, under a label.
func Section(label, text string) string {
	if text == "" {
		return ""
	}
	return label + ":\n" + Indent(text, textIndent)
}

// header introduces a message, with as much of the time as has changed since the previous one.
func header(m, previous *Message) string {
	sent, before := m.Timestamp.UTC(), previous.Timestamp.UTC()
	when := ""
	switch {
	case !sent.Truncate(24 * time.Hour).Equal(before.Truncate(24 * time.Hour)):
		when = sent.Format(" 2006-01-02 15:04Z")
	case !sent.Truncate(timeGrain).Equal(before.Truncate(timeGrain)):
		when = sent.Format(" 15:04Z")
	}
	notes := ""
	if m.Own {
		notes = " (you)"
	}
	if m.FromOwner && !m.Rank.Manages() {
		notes = " (your owner)"
	}
	notes += m.kindText() + m.Priority.note()
	if m.ReplyTo > 0 {
		notes += fmt.Sprintf(" re [%d]", m.ReplyTo)
	}
	return fmt.Sprintf("[%d] %s%s %s%s%s\n", m.Cursor, m.decisionText(), m.Standing(),
		quoteName(m.Sender), notes, when)
}

// standing is a person's rank, or anybody else's role.
func standing(role Role, rank Rank) string { return cmp.Or(string(rank), string(role)) }

// quoteName quotes a name that is more than one word, so that its end is plain to see.
func quoteName(name string) string {
	unusual := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("-_.", r)
	}
	if strings.ContainsFunc(name, unusual) {
		return strconv.Quote(name)
	}
	return name
}

// Indent puts prefix before every line of text and ends it with a newline. Whatever a terminal or
// a model may take for a line break starts a new line, and other control characters are spelled out.
func Indent(text, prefix string) string {
	var out strings.Builder
	out.WriteString(prefix)
	for _, r := range strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		switch {
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			out.WriteString("\n" + prefix)
		case unicode.IsControl(r) && r != '\t':
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('\n')
	return out.String()
}
