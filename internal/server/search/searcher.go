package search

import (
	"context"
	"slices"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/overview"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/search/ngram"
)

// A searcher runs one search, as a merge of all the rooms, newest first. It always takes the candidate that could give
// the newest result, so it reads no further back in any room than the page of results reaches.
type searcher struct {
	*Service
	actor  chat.Actor
	query  rules.SearchQuery
	ngrams ngram.Query
	// from is the position at which the page of results starts.
	from  position
	limit int

	// queue is sorted, with the newest candidate at the end.
	queue  []candidate
	form   []byte // This buffer is reused for each text's search form.
	worked time.Duration
	// unindexed counts the bytes of each room that had to be read because no segment covers them.
	unindexed map[int64]int
	outOfTime bool
}

// A candidate is either a match, or pending work that can find no match newer than its position.
type candidate struct {
	position
	extent      *overview.ReadableRoom
	title, text string
	decision    *db.Approval
	// expand does the work, which adds further candidates. It is nil for a match.
	expand func(context.Context) error
}

func (s *searcher) push(c candidate) {
	i, _ := slices.BinarySearchFunc(s.queue, c.position, candidate.compare)
	s.queue = slices.Insert(s.queue, i, c)
}

func (s *searcher) matches(text string) bool {
	s.form = rules.AppendSearchForm(s.form[:0], text)
	return s.query.Matches(s.form)
}

func (s *searcher) pop() candidate {
	next := s.queue[len(s.queue)-1]
	s.queue = s.queue[:len(s.queue)-1]
	return next
}

func (s *searcher) step(ctx context.Context, work func(context.Context) error) error {
	done, err := s.chat.HeavyTurn(ctx, s.actor)
	if err != nil {
		return err
	}
	defer done()
	took, err := s.scheduler.step(ctx, work)
	s.worked += took
	return err
}

func (s *searcher) run(ctx context.Context, rooms []overview.ReadableRoom) (page api.SearchPage, err error) {
	deadline := time.Now().Add(s.longest)
	if err := s.step(ctx, func(ctx context.Context) error { return s.start(ctx, rooms) }); err != nil {
		return page, err
	}
	var found []candidate
	for len(s.queue) > 0 {
		next := s.pop()
		// The search stops for time only once it has moved past its starting position. Otherwise the next page would
		// start at the same place, and the caller would never finish.
		advanced := next.note != s.from.note || next.at < s.from.at-1
		s.outOfTime = next.expand != nil && advanced && time.Now().After(deadline)
		if s.outOfTime || (next.expand == nil && len(found) == s.limit) {
			page.HasMore, page.Next = true, next.String()
			break
		}
		if next.expand == nil {
			found = append(found, next)
		} else if err := s.step(ctx, next.expand); err != nil {
			return page, err
		}
	}
	err = s.step(ctx, func(ctx context.Context) (err error) {
		page.Results, err = s.describe(ctx, found)
		return err
	})
	return page, err
}

func (s *searcher) start(ctx context.Context, rooms []overview.ReadableRoom) error {
	pks := postgres.Map(rooms, func(room overview.ReadableRoom) int64 { return room.PK })
	notesIn, decided := map[int64][]db.SearchListNotesRow{}, map[int64]time.Time{}
	if s.from.note {
		notes, err := s.db.SearchListNotes(ctx, pks)
		if err != nil {
			return err
		}
		for _, note := range notes {
			notesIn[note.RoomPK] = append(notesIn[note.RoomPK], note)
		}
		latest, err := s.db.DecisionListLatest(ctx, pks)
		if err != nil {
			return err
		}
		for _, row := range latest {
			decided[row.RoomPK] = row.DecidedAt
		}
	}
	for i := range rooms {
		room := &rooms[i]
		if len(notesIn[room.PK]) > 0 {
			s.queue = append(s.queue, s.notesCandidate(room, notesIn[room.PK]))
		}
		if latest, ok := decided[room.PK]; ok {
			s.queue = append(s.queue, s.decisionsCandidate(room, latest))
		}
		if room.MessageCount > 0 {
			s.queue = append(s.queue, s.messagesCandidate(room))
		}
	}
	slices.SortFunc(s.queue, func(a, b candidate) int { return a.compare(b.position) })
	return nil
}

// describe turns matches into results. It leaves out messages that were deleted since they were found.
func (s *searcher) describe(ctx context.Context, found []candidate) ([]api.SearchResult, error) {
	var rooms, cursors []int64
	for _, c := range found {
		rooms, cursors = append(rooms, c.room), append(cursors, c.cursor)
	}
	senders, err := withIndexScans(ctx, s.db, func(q *db.Queries) ([]db.SearchListSendersRow, error) {
		return q.SearchListSenders(ctx, rooms, cursors)
	})
	results := []api.SearchResult{}
	for _, c := range found {
		result := api.SearchResult{
			Kind: api.FoundNote, RoomID: c.extent.ID, RoomName: c.extent.Name,
			Timestamp: api.At(time.UnixMicro(c.at)),
			Cursor:    c.cursor, Slug: c.slug, Title: c.title, Passage: s.query.Passage(c.text),
		}
		if c.decision != nil {
			describeDecision(&result, c.decision)
		}
		if !c.note {
			i := slices.IndexFunc(senders, func(row db.SearchListSendersRow) bool {
				return row.RoomPK == c.room && row.Cursor == c.cursor
			})
			if i < 0 {
				continue
			}
			result.Kind, result.Sender = api.FoundMessage, senders[i].Sender
			result.Role, result.Rank = api.Role(senders[i].Role), api.Rank(senders[i].Rank)
			result.FromHook = senders[i].FromHook
		}
		results = append(results, result)
	}
	return results, err
}
