package runner

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client/provider"
)

// dailySpend is what all runs have used on one day of this computer's.
type dailySpend struct {
	Day string `json:"day"`
	api.Spend
}

func today() string { return time.Now().Format(time.DateOnly) }

func (d dailySpend) today() api.Spend {
	if d.Day != today() {
		return api.Spend{}
	}
	return d.Spend
}

// checkDailyLimits refuses a limit that could never be reached, which would only seem to protect.
func (s Settings) checkDailyLimits(p *provider.Provider) error {
	switch {
	case s.DailySpend < 0, math.IsNaN(s.DailySpend), math.IsInf(s.DailySpend, 0), s.DailyTokens < 0:
		return apierr.New(apierr.Invalid, "A daily limit is a number above 0, or 0 for none.")
	case s.DailyTokens > 0 && !p.ReportsTokens():
		return apierr.New(apierr.Invalid,
			"%s does not say how many tokens it uses, so they cannot be limited. Give --daily-tokens 0.", s.Provider)
	case s.DailySpend > 0 && !p.ReportsMoney():
		return apierr.New(apierr.Invalid, "%s does not say what it costs, so that cannot be limited. "+
			"Give --daily-spend 0, and limit its tokens with --daily-tokens.", s.Provider)
	}
	return nil
}

// DailyLimits describes the limits, and is empty if there are none.
func (s Settings) DailyLimits() string {
	var limits []string
	if s.DailySpend > 0 {
		limits = append(limits, fmt.Sprintf("$%.2f", s.DailySpend))
	}
	if s.DailyTokens > 0 {
		limits = append(limits, fmt.Sprintf("%d tokens", s.DailyTokens))
	}
	return strings.Join(limits, " or ")
}

// overLimit reports whether today's runs have reached a limit. The caller must hold the lock.
func (r *runner) overLimit() bool {
	spent, s := r.journal.Spent.today(), r.settings
	return (s.DailySpend > 0 && spent.USD >= s.DailySpend) || (s.DailyTokens > 0 && spent.Tokens() >= s.DailyTokens)
}

// refuseOverLimit drops a job's requests and says so. They are not kept for midnight, when nobody would be watching.
func (r *runner) refuseOverLimit(room *room, j *job) {
	const text = "I have reached my daily spending limit, so I have not done this. Ask again tomorrow, or ask my owner."
	r.Note("%s: no run starts until midnight, because the daily limit of %s is reached.", room.Name,
		r.settings.DailyLimits())
	room.removeRequests(j.requests...)
	if j.lastMessage() != 0 {
		r.queueFailure(room, j, text)
		return
	}
	// With one key for the day, a frequent schedule says this once.
	room.Outbox = append(room.Outbox, notice("limit-"+today(),
		"I have reached my daily spending limit, so I skip my scheduled work for the rest of today.", 0))
}

// recordSpend counts a run that followed the session last, however it ended. It returns the session's new total.
func (r *runner) recordSpend(j *job, last session, answer provider.Answer) *api.Spend {
	spent, total := answer.Spend, &answer.Spend
	switch {
	case !answer.Cumulative && last.ID != "":
		total = last.Total
	case last.ID == "":
	case last.Total == nil: // There is no telling which part is this run's.
		spent = api.Spend{}
	case spent.InputTokens >= last.Total.InputTokens: // Otherwise the provider has begun counting afresh.
		spent.InputTokens -= last.Total.InputTokens
		spent.OutputTokens = max(spent.OutputTokens-last.Total.OutputTokens, 0)
		spent.USD = max(spent.USD-last.Total.USD, 0)
	}
	if spent == (api.Spend{}) {
		if answer.Text != "" && answer.Spend == spent && r.start.DailyLimits() != "" {
			r.Note("The provider did not say what this run used, so it does not count towards the daily limit.")
		}
		return total
	}
	_ = r.update(func() { // the next update reports a broken journal
		r.journal.Spent = dailySpend{today(), r.journal.Spent.today().Plus(spent)}
		room := r.journal.Rooms[j.key]
		if room == nil {
			return
		}
		room.Costs = append(room.Costs, api.RunCost{ID: uuid.New(), At: api.At(time.Now()), Spend: spent})
		if last.ID != "" && room.Session.ID == last.ID { // It is resumed again if this run is called off.
			room.Session.Total = total
		}
	})
	return total
}

// reportCosts waits until a run's cost is unreported, and sends it.
func (r *runner) reportCosts(ctx context.Context) error {
	key, before, err := r.awaitRoom(ctx, func(room *room) bool { return len(room.Costs) > 0 })
	if err != nil {
		return err
	}
	cost := before.Costs[0] // Only this loop changes the start of the list.
	// An older server has no such route, which is a lasting refusal like any other.
	if err := op.ReportCost.Do(ctx, r.client.In(before.ID), cost); err != nil && !refusedPermanently(err) {
		return err
	}
	return r.updateRoom(key, func(room *room) {
		room.Costs = slices.DeleteFunc(room.Costs, func(other api.RunCost) bool { return other.ID == cost.ID })
	})
}
