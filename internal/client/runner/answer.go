package runner

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

// maxParts limits an answer's messages, so that one answer cannot push a room's whole history out.
const maxParts = 4

// maxBeforeFiles leaves space in a message to say which of its files could not be sent.
const maxBeforeFiles = 56 << 10

// queueAnswer turns a provider's answer into posts in the outbox. seen is the cursor of the last message that the
// provider was given.
func (r *runner) queueAnswer(room *room, j *job, seen int64, answer string) {
	room.Draft = ""
	text, files := r.secrets.redact(answer), []string(nil)
	if r.provider.SeesFolder() {
		text, files = takeFiles(text)
	}
	text, action := takeApproval(text)
	text, wake := takeWake(text)
	if action == "" { // The two lines may come in either order.
		text, action = takeApproval(text)
	}
	switch {
	case strings.EqualFold(strings.Trim(text, " \t\r\n`*_."), "[no reply]"):
		text = ""
	case strings.TrimSpace(text) == "" && wake == nil && files == nil && action == "":
		text = "I finished, but had no answer."
	}
	last := j.requests[len(j.requests)-1]
	first := post{Requests: j.requests, Seen: seen}
	if wake != nil {
		var outcome string
		first.Wake, outcome = r.grantWake(room, last, *wake)
		if text == "" && files == nil && first.Wake != nil && last.Message == nil {
			room.Wakes = append(room.Wakes, *first.Wake) // A wake-up that has nothing to report posts nothing.
		} else {
			text = strings.TrimLeft(text+"\n\n_"+outcome+"_", "\n")
		}
	}
	var asking *card
	if action != "" {
		var refusal string
		asking, refusal = newCard(room, j, action)
		if asking == nil {
			text = strings.TrimLeft(text+"\n\n_"+refusal+"_", "\n")
		}
	}
	if text == "" && files == nil && asking == nil {
		room.Rounds = 0
		return
	}
	parts := r.fit(text)
	if files != nil && (len(parts) == 0 || len(parts[len(parts)-1]) > maxBeforeFiles) {
		parts = append(parts, "")
	}
	withFiles := len(parts) - 1
	if asking != nil {
		parts = append(parts, action)
	}
	for i, part := range parts {
		p := post{Seen: seen}
		if i == 0 {
			p, p.ReplyTo = first, j.lastMessage()
		}
		p.Key, p.Content, p.Answer = fmt.Sprintf("answer-%s-%d", last.ID, i), part, true
		if i == withFiles {
			p.Files = files
		} else if i > withFiles {
			p.Card, p.ReplyTo = asking, 0
		}
		if last.Message != nil {
			p.Asked = last.Message.Timestamp.Time
		}
		room.Outbox = append(room.Outbox, p)
	}
}

// takeLastLine removes an answer's last line if it matches a pattern, and returns the submatches.
func takeLastLine(answer string, pattern *regexp.Regexp) (text string, match []string) {
	answer = strings.TrimRight(answer, " \t\r\n")
	start := strings.LastIndexByte(answer, '\n') + 1
	match = pattern.FindStringSubmatch(strings.Trim(answer[start:], " \t`*_"))
	if match == nil {
		return answer, nil
	}
	return strings.TrimRight(answer[:start], " \t\r\n"), match
}

// queueFailure queues a post that says why a job has no answer.
func (r *runner) queueFailure(room *room, j *job, text string) {
	room.Outbox = append(room.Outbox, notice("failure-"+j.requests[len(j.requests)-1].ID, text, j.lastMessage()))
}

func (j *job) lastMessage() (cursor int64) {
	for _, asked := range j.requests {
		if asked.Message != nil {
			cursor = asked.Message.Cursor
		}
	}
	return cursor
}

// fit splits an answer into messages. If it needs more than maxParts, the whole answer is also saved to a file.
func (r *runner) fit(text string) []string {
	parts, rest := split(text, maxParts)
	if rest == "" {
		return parts
	}
	dir, err := r.Profile.Dir()
	file := filepath.Join(dir, "long-answer.md")
	if err == nil {
		err = atomic.WriteFile(file, strings.NewReader(text))
	}
	if err != nil {
		r.Note("Could not keep the whole of a long answer: %v", err)
		return append(parts, fmt.Sprintf("_My answer has %d more bytes, which are too many to post._", len(rest)))
	}
	r.Note("An answer was too long to post. The whole of it is in %s", file)
	return append(parts, fmt.Sprintf("_My answer has %d more bytes, which are too many to post. "+
		"My owner has the whole of it where my runner runs._", len(rest)))
}

// formatDuration writes a duration in words, such as "20 minutes".
func formatDuration(d time.Duration) string {
	for _, unit := range units {
		if count := d / unit.length; d%unit.length == 0 && count == 1 {
			return "1 " + unit.name
		} else if d%unit.length == 0 {
			return fmt.Sprintf("%d %ss", count, unit.name)
		}
	}
	return d.String()
}
