package sealed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/mention"
)

var (
	ticketPattern   = regexp.MustCompile(e2ee.TicketPrefix + `[\w-]{64}`)
	errTicketInText = apierr.New(apierr.SecretInMessage, "That has a sealed room's ticket in it, with which others "+
		"could read that room. Nothing was sent: take it out. To use a ticket, run `parley join TICKET`.")
)

// RedactTickets takes the tickets out of a text.
func RedactTickets(text string) string { return ticketPattern.ReplaceAllString(text, "TICKET") }

// refuseTicket refuses a text that holds a ticket, which opens its room to whoever sees it.
func refuseTicket(text string) error {
	if ticketPattern.MatchString(text) {
		return errTicketInText
	}
	return nil
}

// checkText makes the checks that the server cannot make of a sealed text. most is a number of characters.
func checkText(what, text string, most int) error {
	return cmp.Or(rules.CheckLength(what, text, most), rules.RequireStorable(what, text), refuseTicket(text))
}

// mentionsIn gives the members that a text mentions, of those in the ledger and some others. Other words after an @
// stay secret.
func mentionsIn(text string, ledger e2ee.Ledger, others ...api.Member) (names []string) {
	candidates := mention.Candidates(text, api.MaxName)
	if len(candidates) == 0 {
		return nil
	}
	known := map[string]string{api.Everyone: api.Everyone}
	for _, member := range others {
		known[client.PlainName(member.Name)] = member.Name
	}
	for _, device := range ledger.Present() {
		// The server wakes a member by the name that it knows, which the ledger may not have taken.
		name := device.Name
		if at := slices.IndexFunc(others, func(m api.Member) bool { return m.ID == device.Member }); at >= 0 {
			name = others[at].Name
		}
		known[client.PlainName(device.Name)] = name
	}
	for _, longestFirst := range candidates {
		for _, candidate := range longestFirst {
			if name, is := known[client.PlainName(candidate)]; is {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
				break
			}
		}
	}
	return names
}

// isEmoji is loose. It need only keep words out of reactions, which are neither encrypted nor signed.
func isEmoji(text string) bool {
	return text != "" && len(text) <= 64 && !strings.ContainsFunc(text, func(r rune) bool {
		return (unicode.IsLetter(r) && r != 'ℹ') || unicode.IsSpace(r) || unicode.IsControl(r)
	})
}
