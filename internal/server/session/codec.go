package session

import (
	"maps"
	"time"

	"github.com/alexedwards/scs/v2"
	lru "github.com/hashicorp/golang-lru/v2"
)

// codec remembers what a session's data decodes to, since gob takes longer over that than storing a message does.
// The data itself is read for every request.
type codec struct {
	scs.GobCodec
	known *lru.Cache[string, decoded]
}

type decoded struct {
	deadline time.Time
	values   map[string]any
}

func newCodec() codec {
	known, _ := lru.New[string, decoded](4096) // It refuses only sizes below 1.
	return codec{known: known}
}

func (c codec) Decode(data []byte) (time.Time, map[string]any, error) {
	session, found := c.known.Get(string(data))
	if !found {
		var err error
		if session.deadline, session.values, err = c.GobCodec.Decode(data); err != nil {
			return time.Time{}, nil, err
		}
		c.known.Add(string(data), session)
	}
	return session.deadline, maps.Clone(session.values), nil
}
