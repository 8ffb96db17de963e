package e2ee

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/parley/parley/internal/api"
)

const maxName = 64

// FoldName returns the form in which two names that read the same are equal. Ledgers and the server both store it.
func FoldName(name string) string {
	const brailleBlank = '\u2800'
	visible := strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && (r == brailleBlank ||
			unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)) {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.Fields(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))), " ")
}

// NameFor is the name that a member gets in the ledger, given the one that it has on the server.
func (l Ledger) NameFor(name string, member uuid.UUID) string {
	if !l.nameTaken(name, member) {
		return name
	}
	if short := fmt.Sprintf("%.55s-%.8s", name, member); l.Version() < Version || !l.nameTaken(short, member) {
		return short
	}
	return fmt.Sprintf("%.27s-%s", name, member)
}

// nameTaken reports whether a name is another member's. In version 2, a name stays reserved for whoever has had it.
func (l Ledger) nameTaken(name string, member uuid.UUID) bool {
	if l.Version() < Version {
		for _, other := range l.Devices {
			if other.Name == name && other.Member != member && (other.RemovedIn == 0 || other.Role == api.RolePerson) {
				return true
			}
		}
		return false
	}
	folded := FoldName(name)
	if holder, held := l.FormerNames[folded]; held && holder != member {
		return true
	}
	for _, other := range l.Devices {
		if other.Member != member && FoldName(other.Name) == folded {
			return true
		}
	}
	return false
}

// grant returns the name that an entry gives to a member. Version 2 alters a name that is taken rather than refuse it,
// since clients with different versions of Unicode must still accept the same entries.
func (l *Ledger) grant(name string, member uuid.UUID) (string, error) {
	if l.Version() < Version && l.nameTaken(name, member) {
		return "", errors.New("another member has that name")
	}
	if l.Version() == Version {
		l.FormerNames = maps.Clone(l.FormerNames)
		l.keepNames(member)
	}
	return l.NameFor(name, member), checkName(name)
}

func (l *Ledger) keepNames(member uuid.UUID) {
	for _, device := range l.Devices {
		if device.Member != member {
			continue
		}
		if l.FormerNames == nil {
			l.FormerNames = map[string]uuid.UUID{}
		}
		l.FormerNames[FoldName(device.Name)] = member
	}
}

func (l *Ledger) rename(signer Holder, name string) (_ Change, err error) {
	if signer.Name, err = l.grant(name, signer.Member); err != nil {
		return Change{}, err
	}
	for id, device := range l.Devices {
		if device.Member == signer.Member {
			device.Name = signer.Name
			l.Devices[id] = device
		}
	}
	return Change{Renamed: &signer}, nil
}

func checkName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New("the name is not 1 to 64 characters without control characters")
	}
	return nil
}
