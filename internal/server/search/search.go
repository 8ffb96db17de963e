// Package search finds messages, notes and decisions. Posting does no work for it. An index is built in the background,
// and only tells a search which texts it can skip: every result is checked against the real row.
package search

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/overview"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/reading"
	"github.com/parley/parley/internal/server/search/ngram"
)

// Service searches the rooms that an actor may read.
type Service struct {
	db        *postgres.DB
	chat      *chat.Service
	overview  *overview.Service
	indexer   *indexer
	scheduler *scheduler
	longest   time.Duration
}

// NewService returns the service.
func NewService(
	database *postgres.DB, core *chat.Service, views *overview.Service, rateLimits bool, log *slog.Logger,
) *Service {
	return &Service{
		db: database, chat: core, overview: views, indexer: newIndexer(database, log), scheduler: newScheduler(rateLimits),
		longest: rules.LongestSearch,
	}
}

// Run keeps the index up to date until ctx ends.
func (s *Service) Run(ctx context.Context, roundEvery time.Duration) { s.indexer.run(ctx, roundEvery) }

// InRoom searches one room.
func (s *Service) InRoom(
	ctx context.Context, actor chat.Actor, roomID string, request api.SearchRequest,
) (api.SearchPage, error) {
	return s.search(ctx, actor, request, func() ([]overview.ReadableRoom, error) {
		room, err := s.overview.ReadableRoom(ctx, actor, roomID)
		if room.Sealed {
			err = chat.ErrPlaintext
		}
		return []overview.ReadableRoom{room}, err
	})
}

// Everywhere searches all the rooms of a person or an agent, except the sealed ones.
func (s *Service) Everywhere(ctx context.Context, actor chat.Actor, request api.SearchRequest) (api.SearchPage, error) {
	return s.search(ctx, actor, request, func() ([]overview.ReadableRoom, error) {
		rooms, err := s.overview.ReadableRooms(ctx, actor)
		return slices.DeleteFunc(rooms, func(room overview.ReadableRoom) bool { return room.Sealed }), err
	})
}

func (s *Service) search(
	ctx context.Context, actor chat.Actor, request api.SearchRequest, admit func() ([]overview.ReadableRoom, error),
) (api.SearchPage, error) {
	rooms, err := admit()
	query, badQuery := rules.ParseSearch(request.Query)
	from, badPage := parsePosition(request.Page)
	limit, badLimit := reading.ParseLimit(request.Limit)
	if err := cmp.Or(err, badQuery, badPage, badLimit); err != nil {
		return api.SearchPage{}, err
	}
	who := tenant{account: actor.Account(), guests: actor.Account() == uuid.Nil}
	if who.guests && rooms[0].OwnerID != nil {
		who.account = *rooms[0].OwnerID
	}
	end, err := s.scheduler.begin(ctx, who)
	if err != nil {
		return api.SearchPage{}, err
	}
	run := &searcher{
		Service: s, actor: actor, query: query, ngrams: ngram.NewQuery(query.Terms), from: from,
		limit: min(cmp.Or(limit, rules.UsualResults), rules.MostResults), unindexed: map[int64]int{},
	}
	defer func() {
		end(run.worked)
		s.indexer.prioritize(run.unindexed, run.outOfTime)
	}()
	return run.run(ctx, rooms)
}
