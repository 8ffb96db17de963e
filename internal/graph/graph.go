// Package graph is a room's knowledge graph. The rules are in package kept.
package graph

import (
	"context"
	"iter"
	"slices"

	"github.com/parley/parley/internal/chat"
	"github.com/parley/parley/internal/db"
	"github.com/parley/parley/internal/kept"
	"github.com/parley/parley/internal/postgres"
	"github.com/parley/parley/internal/wire"
)

// Service keeps triples.
type Service struct {
	db   *postgres.DB
	chat *chat.Service
}

// NewService returns the service.
func NewService(database *postgres.DB, rooms *chat.Service) *Service {
	return &Service{db: database, chat: rooms}
}

// Assert stores all the triples, or none. One that the room has takes on any types, labels and properties that are given.
func (s *Service) Assert(ctx context.Context, actor chat.Actor, roomID string, given []wire.Triple) (change wire.GraphChange, err error) {
	triples, nodes, invalid := kept.CleanTriples(given) // before the lock, and reported only to a member
	err = s.chat.Keep(ctx, actor, roomID, func(tx *chat.Tx) error {
		if invalid != nil {
			return invalid
		}
		before, err := tx.Q.TripleCount(ctx, tx.RoomPK)
		if err != nil {
			return err
		}
		if err := store(ctx, tx, triples, nodes); err != nil {
			return err
		}
		after, err := tx.Q.TripleCount(ctx, tx.RoomPK)
		if err != nil {
			return err
		}
		change = wire.GraphChange{Added: int(after - before), Total: int(after)}
		return kept.RequireGraphRoom(change.Total)
	})
	return change, err
}

func store(ctx context.Context, tx *chat.Tx, triples []wire.Triple, nodes []kept.GraphNode) error {
	n := db.NodeAssertParams{RoomPK: tx.RoomPK}
	for _, node := range nodes {
		n.Keys, n.Names, n.Types, n.Labels = append(n.Keys, node.Key), append(n.Names, node.Name), append(n.Types, node.Type), append(n.Labels, node.Label)
	}
	if err := tx.Q.NodeAssert(ctx, n); err != nil {
		return err
	}
	keys := keysOf(triples)
	t := db.TripleAssertParams{RoomPK: tx.RoomPK, SourceKeys: keys.SourceKeys, PredicateKeys: keys.PredicateKeys, TargetKeys: keys.TargetKeys}
	if tx.Role != wire.RoleGuest {
		t.AccountID = &tx.AccountID
	}
	for _, triple := range triples {
		t.Predicates, t.Labels, t.Properties = append(t.Predicates, triple.Predicate), append(t.Labels, triple.Label), append(t.Properties, string(triple.Properties))
	}
	return tx.Q.TripleAssert(ctx, t)
}

// Retract deletes the triples that match a pattern, which must name something.
func (s *Service) Retract(ctx context.Context, actor chat.Actor, roomID string, pattern wire.TriplePattern) (change wire.GraphChange, err error) {
	err = s.chat.Discard(ctx, actor, roomID, func(tx *chat.Tx) error {
		matcher, err := kept.Retraction(pattern)
		if err != nil {
			return err
		}
		triples, err := kept.MatchingTriples(matcher, stored(ctx, tx.Q, tx.RoomPK))
		if err != nil {
			return err
		}
		gone := keysOf(triples)
		gone.RoomPK = tx.RoomPK
		if err := tx.Q.TripleDelete(ctx, gone); err != nil {
			return err
		}
		if err := tx.Q.NodeDeleteUnused(ctx, tx.RoomPK, append(gone.SourceKeys, gone.TargetKeys...)); err != nil {
			return err
		}
		total, err := tx.Q.TripleCount(ctx, tx.RoomPK)
		change = wire.GraphChange{Retracted: len(triples), Total: int(total)}
		return err
	})
	return change, err
}

// Query gives a page of the triples that match, or of a node's neighbourhood.
func (s *Service) Query(ctx context.Context, actor chat.Actor, roomID string, query wire.GraphQuery) (wire.Triples, error) {
	standing, err := s.chat.Look(ctx, actor, roomID)
	if err != nil {
		return wire.Triples{}, err
	}
	if page, ok := kept.GraphPageOf(query); ok {
		return s.page(ctx, standing.RoomPK, page)
	}
	var answer wire.Triples
	err = s.chat.InTurn(ctx, standing, func() (err error) {
		answer, err = kept.QueryGraph(query, stored(ctx, s.db.Queries, standing.RoomPK))
		answer.Triples = slices.Clone(answer.Triples) // so that the rest is freed before the reply is sent
		return err
	})
	return answer, err
}

func (s *Service) page(ctx context.Context, room int64, page kept.GraphPage) (answer wire.Triples, err error) {
	m := page.Matcher
	err = s.db.Snapshot(ctx, func(q *db.Queries) (err error) {
		answer.Triples, err = list(ctx, q, room, page, nil)
		return err
	}, func(q *db.Queries) error {
		total, err := q.TripleCountMatching(ctx, db.TripleCountMatchingParams{RoomPK: room, SourceKey: m.Source, PredicateKey: m.Predicate, TargetKey: m.Target})
		answer.Total = int(total)
		return err
	})
	if next := page.Offset + page.Limit; next < answer.Total {
		answer.NextOffset = next
	}
	return answer, err
}

// Export gives all of a room's triples.
func (s *Service) Export(ctx context.Context, actor chat.Actor, roomID string) iter.Seq2[wire.Kept, error] {
	return func(yield func(wire.Kept, error) bool) {
		var triples []wire.Triple
		standing, err := s.chat.Look(ctx, actor, roomID)
		if err == nil {
			triples, err = stored(ctx, s.db.Queries, standing.RoomPK)(kept.TripleMatcher{}, nil)
		}
		if err != nil {
			yield(nil, err)
			return
		}
		for _, triple := range triples {
			if !yield(triple, nil) {
				return
			}
		}
	}
}

func stored(ctx context.Context, q *db.Queries, room int64) kept.TripleSource {
	return func(m kept.TripleMatcher, nodes []string) ([]wire.Triple, error) {
		return list(ctx, q, room, kept.GraphPage{Matcher: m, Limit: kept.MaxTriples}, nodes)
	}
}

func list(ctx context.Context, q *db.Queries, room int64, page kept.GraphPage, nodes []string) ([]wire.Triple, error) {
	m := page.Matcher
	rows, err := q.TripleList(ctx, db.TripleListParams{
		RoomPK: room, SourceKey: m.Source, PredicateKey: m.Predicate, TargetKey: m.Target, Nodes: nodes, Most: int64(page.Limit), Skip: int64(page.Offset),
	})
	triples := make([]wire.Triple, len(rows))
	for i, row := range rows {
		triples[i] = wire.Triple{
			Source: row.Source, Predicate: row.Predicate, Target: row.Target, SourceType: row.SourceType, TargetType: row.TargetType,
			SourceLabel: row.SourceLabel, TargetLabel: row.TargetLabel, Label: row.Label,
		}
		if row.Properties != "" && row.Properties != "{}" {
			triples[i].Properties = []byte(row.Properties)
		}
	}
	return triples, err
}

func keysOf(triples []wire.Triple) (keys db.TripleDeleteParams) {
	for _, triple := range triples {
		key := kept.KeyOfTriple(triple)
		keys.SourceKeys, keys.PredicateKeys = append(keys.SourceKeys, key.Source), append(keys.PredicateKeys, key.Predicate)
		keys.TargetKeys = append(keys.TargetKeys, key.Target)
	}
	return keys
}
