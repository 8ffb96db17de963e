package runner

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client/terminal"
)

// keyShapes matches keys that a provider has from its own files, which are not among the environment's secrets.
var keyShapes = regexp.MustCompile(
	`\b(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza|AKIA|ya29\.|eyJ)[\w.*-]{12,}|` +
		`(?i:\b(?:bearer ` +
		`|(?:api[_-]?key|key|token|secret|password)["']?\s?[=:]\s?["']?))[\w.+/=~-]{12,}|://[^/\s:@]*:[^/\s]+@`)

// noteOutcome queues the report of a run. One that finished needs a report only to clear an earlier failure.
func (r *runner) noteOutcome(room *room, result, reason string) {
	if result == api.RunFinished && !room.Failed {
		return
	}
	room.Failed = result != api.RunFinished
	room.Outcome = &api.RunOutcome{Installation: r.installation, Run: uuid.New(), Result: result, Reason: reason}
}

// failureReason makes a provider's error fit to leave this computer.
func (r *runner) failureReason(room *room, failure error) string {
	text := strings.ReplaceAll(r.secrets.redactUnfinished(failure.Error()), room.ID, "ROOM")
	text = keyShapes.ReplaceAllString(text, mask)
	runes := []rune(terminal.Line(strings.Join(strings.Fields(text), " ")))
	if len(runes) <= api.MaxFailureReason {
		return string(runes)
	}
	// The start says what failed, and a program's last words usually say why.
	const start = api.MaxFailureReason / 3
	return string(runes[:start]) + "…" + string(runes[len(runes)-(api.MaxFailureReason-start-1):])
}

// reportOutcomes waits for a report, and sends it. It has a loop of its own, so that a held room does not delay it.
func (r *runner) reportOutcomes(ctx context.Context) error {
	key, before, err := r.awaitRoom(ctx, func(room *room) bool { return room.Outcome != nil })
	if err != nil {
		return err
	}
	outcome := *before.Outcome
	// A refusal stands: the agent may have left the room, or the server be too old to take reports.
	refusal := op.ReportRun.Do(ctx, r.client.In(before.ID), outcome)
	if refusal != nil && !refusedPermanently(refusal) {
		return refusal
	}
	return errors.Join(refusal, r.updateRoom(key, func(room *room) {
		if room.Outcome != nil && room.Outcome.Run == outcome.Run {
			room.Outcome = nil
		}
	}))
}
