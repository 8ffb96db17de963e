package rules

import (
	"slices"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

// CardOptions checks that a card asks something, and gives its options in their clean form, if each passes check.
func CardOptions(card api.ApprovalRequest, check func(option string) error) (options []string, _ error) {
	if strings.TrimSpace(card.Action) == "" {
		return nil, apierr.New(apierr.Invalid, `Say what you want to do, or ask, as "action".`)
	}
	if len(card.Options) > api.MaxOptions {
		return nil, apierr.New(apierr.Invalid, "A card takes %d options. Give fewer.", api.MaxOptions)
	}
	for _, given := range card.Options {
		option := strings.Join(strings.Fields(given), " ")
		if option == "" || indexFold(options, option) >= 0 {
			return nil, apierr.New(apierr.Invalid, "Each option must be different, and none empty.")
		}
		if err := check(option); err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	return options, nil
}

// Choices are the decisions that a card with these options takes.
func Choices(options []string) []string {
	if len(options) == 0 {
		return []string{api.Approve, api.Deny}
	}
	return append(slices.Clone(options), api.Deny)
}

// Choose gives the choice that a decision names, as the card spells it.
func Choose(options []string, decision string) (string, error) {
	choices := Choices(options)
	if at := indexFold(choices, strings.TrimSpace(decision)); at >= 0 {
		return choices[at], nil
	}
	return "", apierr.New(apierr.Invalid, `Give "decision" as one of %q.`, choices)
}

func indexFold(list []string, text string) int {
	return slices.IndexFunc(list, func(other string) bool { return strings.EqualFold(other, text) })
}
