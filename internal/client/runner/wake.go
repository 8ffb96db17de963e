package runner

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	minWake  = time.Minute
	maxWake  = 30 * 24 * time.Hour
	maxWakes = 10
)

var units = []struct {
	name   string
	length time.Duration
}{{"day", 24 * time.Hour}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}}

var wakeLine = regexp.MustCompile(`(?i)^\[?wake me (?:up )?in (an?|\d+(?:\.\d+)?) ` +
	`?(d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?:(?:[:,]| [-–—]| to) *(.*?))?\.?\]?$`)

// wakeRequest is a provider's request to be started again later.
type wakeRequest struct {
	after time.Duration
	note  string
}

// takeWake removes a wake-up request from an answer's last line, and returns both. On any other line it is only text.
func takeWake(answer string) (string, *wakeRequest) {
	text, match := takeLastLine(answer, wakeLine)
	if match == nil {
		return text, nil
	}
	count, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		count = 1 // "an hour"
	}
	wish := &wakeRequest{note: match[3]}
	for _, unit := range units {
		if strings.EqualFold(match[2][:1], unit.name[:1]) {
			wish.after = time.Duration(min(count*float64(unit.length), 2*float64(maxWake))).Round(time.Second)
		}
	}
	return text, wish
}

// grantWake returns the wake-up, or nil if there can be none, and what to tell the room.
func (r *runner) grantWake(room *room, cause request, wish wakeRequest) (*request, string) {
	switch {
	case wish.after > maxWake:
		return nil, fmt.Sprintf("I cannot be woken more than %s ahead, so no wake-up is set.", formatDuration(maxWake))
	case len(room.Wakes) >= maxWakes:
		return nil, fmt.Sprintf("I have %d wake-ups set in this room, so this one is not.", maxWakes)
	}
	after := max(wish.after, minWake)
	// Round(0) drops the monotonic clock, which stands still while a laptop sleeps.
	due := time.Now().Add(after).Round(0)
	id := fmt.Sprintf("wake-%.36s-%d", strings.TrimPrefix(cause.ID, "wake-"), due.UnixMilli())
	return &request{ID: id, Note: wish.note, Due: due}, fmt.Sprintf("I will be back in %s.", formatDuration(after))
}
