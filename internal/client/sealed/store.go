package sealed

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules/token"
)

// fileOf names a file by a hash, so that no room's ID is in a path, and no two differ only in case.
func fileOf[T any](folder string, key ...any) client.PrivateFile[T] {
	return client.PrivateFile[T]{
		Name: fmt.Sprintf("sealed/%s/%.16x.json", folder, token.Hash(fmt.Sprintln(key...))), Version: 1,
	}
}

// knownRoom is what this machine has learned about a room's ID. It is trusted over what the server says later.
type knownRoom struct {
	Sealed bool    `json:"sealed"`
	Mark   e2ee.ID `json:"mark,omitzero"`
	// Direct says that the room is direct messages.
	Direct bool `json:"direct,omitzero"`
	// Ticket is the last that this machine was given, for any of its agents to enter with.
	Ticket string `json:"ticket,omitzero"`
	// Start is the ledger's first entry. It is stored while the room is being made, so that an interrupted attempt can
	// be finished.
	Start string `json:"start,omitzero"`
}

func readKnownRoom(id uuid.UUID) (knownRoom, error) {
	if _, err := client.ConfigDir(); err != nil {
		return knownRoom{}, nil //nolint:nilerr // a script with no home folder knows no sealed room, and can use ordinary rooms
	}
	return fileOf[knownRoom]("ids", id).Read()
}

// hasSeenSealedRoom reports whether this machine has ever seen a sealed room.
func hasSeenSealedRoom() bool {
	dir, _ := client.ConfigDir()
	_, err := os.Stat(filepath.Join(dir, "sealed", "ids"))
	return err == nil
}

// rememberSealed records that a room is sealed, and its mark if one is given. more, which may be nil, changes other
// fields.
func rememberSealed(ctx context.Context, id uuid.UUID, mark e2ee.ID, more func(*knownRoom)) error {
	return fileOf[knownRoom]("ids", id).Update(ctx, func(p *knownRoom) error {
		if mark != "" && p.Mark != "" && p.Mark != mark {
			return errTampered("this machine knows another sealed room by that ID")
		}
		p.Sealed, p.Mark = true, cmp.Or(p.Mark, mark)
		if more != nil {
			more(p)
		}
		return nil
	})
}

// errTampered is the refusal of data that the server, or a member, has tampered with.
func errTampered(format string, args ...any) error {
	return apierr.New(apierr.SealedRoom, "This sealed room cannot be trusted as the server shows it: %s. "+
		"Tell its other members by some other way.", fmt.Sprintf(format, args...))
}

// namedRoom is the sealed room that a name last stood for on this machine.
type namedRoom struct {
	Mark e2ee.ID `json:"mark"`
}

func (s session) nameFile(name string) client.PrivateFile[namedRoom] {
	return fileOf[namedRoom]("names", s.api.Origin(), client.PlainName(name))
}

// storedDevice is an agent's device on this machine. It outlasts the agent's keys.
type storedDevice struct {
	Seed e2ee.Bytes `json:"seed"`
	// Owner is the owner that the server named first. Later answers do not change it.
	Owner uuid.UUID `json:"owner,omitzero"`
}

func deviceFile(agent uuid.UUID) client.PrivateFile[storedDevice] {
	return fileOf[storedDevice]("devices", agent)
}

// credentialMember is the member that a credential belongs to. It is stored because a server that changed its answer
// could make one agent on this machine sign as another.
type credentialMember struct {
	Member uuid.UUID `json:"member"`
}

func (s session) memberFile() client.PrivateFile[credentialMember] {
	return fileOf[credentialMember]("bearers", s.api.Identity())
}

func (s session) requireSameMember(ctx context.Context, member uuid.UUID) error {
	first, err := s.memberFile().ReadOrFill(ctx,
		func(b credentialMember) bool { return b.Member == uuid.Nil }, func(b *credentialMember) error {
			b.Member = member
			return nil
		})
	if err == nil && first.Member != member {
		err = errTampered("it takes you for another member")
	}
	return err
}

// storedLedger is as much of a room's ledger as this machine has checked.
type storedLedger struct {
	Ledger e2ee.Ledger `json:"ledger"`
	Last   string      `json:"last"`
}

func ledgerFile(mark e2ee.ID) client.PrivateFile[storedLedger] {
	return fileOf[storedLedger]("ledgers", mark)
}

type storedOrder struct {
	Latest []e2ee.Sighting `json:"latest"`
	// Restores counts the database restores that a person has accepted. When it changes, a running process also forgets
	// what it has seen.
	Restores int `json:"restores,omitzero"`
}

func orderFile(mark e2ee.ID) client.PrivateFile[storedOrder] {
	return fileOf[storedOrder]("order", mark)
}

type storedCounter struct {
	Counter int64 `json:"counter"`
}
