// Package sealed is the layer under package client that encrypts and decrypts for sealed rooms, so that callers use
// them like ordinary ones. It does not trust the server, and in a sealed room it refuses every operation that is not
// declared safe there.
package sealed

import (
	"context"
	"net/http"
	"os"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
)

// Layer is what one process knows of sealed rooms. What must outlast the process is in store.go.
type Layer struct {
	// passphrase, if set, unlocks the person's recovery key when it is first needed.
	passphrase string
	// recovery is that key. It is never written down. A process acts for one person.
	recovery atomic.Pointer[e2ee.Identity]
	// ordinary has the IDs of the rooms that are not sealed.
	ordinary sync.Map

	mu    sync.Mutex
	rooms map[[2]string]*roomState
}

// NewLayer returns a layer that knows only what is on disk.
func NewLayer(passphrase string) *Layer {
	return &Layer{passphrase: passphrase, rooms: map[[2]string]*roomState{}}
}

// PassphraseVariable is where scripts put the passphrase.
const PassphraseVariable = "PARLEY_PASSPHRASE"

var shared = sync.OnceValue(func() *Layer { return NewLayer(os.Getenv(PassphraseVariable)) })

// Attach puts the process's layer under a client, and returns it.
func Attach(c *client.Client) *client.Client {
	c.Layer = shared()
	return c
}

// session is the layer as one credential uses it.
type session struct {
	layer *Layer
	// api reaches the server directly, so nothing that a member wrote may be given to it.
	api *client.Client
}

func sessionOf(c *client.Client) session { return session{c.Layer.(*Layer), c.Bare()} }

// unsealHeaders tell the server that this client can open sealed rooms.
func unsealHeaders() http.Header {
	return http.Header{api.UnsealsHeader: {"1"}, api.SealVersionHeader: {strconv.Itoa(e2ee.Version)}}
}

// server calls the server directly, for operations that are in no room.
func (s session) server() client.Caller { return s.serverIn(uuid.Nil) }

func (s session) serverIn(room uuid.UUID) client.Caller {
	caller := s.api.In(room.String())
	caller.Header = unsealHeaders()
	return caller
}

var errNotRoomID = apierr.New(apierr.NotFound, "That is not a room's ID. Copy the whole of it.")

// Find gives a room if it is sealed, and nil if it is ordinary.
func Find(ctx context.Context, c *client.Client, roomID string) (*Room, error) {
	return sessionOf(c).find(ctx, roomID, false)
}

// find asks the server only about a room that this machine has not seen sealed, and once.
// Asking makes an agent a member of the room, unless staysOut is set.
func (s session) find(ctx context.Context, roomID string, staysOut bool) (*Room, error) {
	id, err := uuid.Parse(roomID)
	if err != nil {
		return nil, errNotRoomID
	}
	remembered, err := readKnownRoom(id)
	if err != nil {
		return nil, err
	}
	if _, ordinary := s.layer.ordinary.Load(id); ordinary || remembered.Sealed {
		return s.roomIfSealed(ctx, id, false)
	}
	var briefing api.Briefing
	if staysOut {
		briefing, err = op.Briefing.Call(ctx, s.serverIn(id), op.Through{Through: "0"})
	} else {
		_, err = s.ledgerPage(ctx, id, e2ee.MaxEntries)
		briefing.Room.Sealed = err == nil
	}
	if err != nil && !apierr.Is(err, apierr.Invalid) {
		return nil, err
	}
	return s.roomIfSealed(ctx, id, briefing.Room.Sealed)
}

// roomIfSealed is find for a room of which the server has just said whether it is sealed. A room that this machine has
// seen sealed stays sealed, whatever the server says later.
func (s session) roomIfSealed(ctx context.Context, id uuid.UUID, isSealed bool) (*Room, error) {
	remembered, err := readKnownRoom(id)
	if err == nil && isSealed && !remembered.Sealed {
		err = rememberSealed(ctx, id, "", nil)
	}
	if err != nil {
		return nil, err
	}
	if isSealed || remembered.Sealed {
		return s.room(id), nil
	}
	s.layer.ordinary.Store(id, true)
	return nil, nil
}

func (s session) room(id uuid.UUID) *Room {
	s.layer.mu.Lock()
	defer s.layer.mu.Unlock()
	key := [2]string{s.api.Identity(), id.String()}
	if s.layer.rooms[key] == nil {
		s.layer.rooms[key] = &roomState{order: e2ee.Order{}, cards: map[int64]uuid.UUID{}}
	}
	return &Room{s, id, s.layer.rooms[key]}
}
