package overview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// feedMessages is also how many rooms, and how many messages of each, can hold the latest of all.
	feedMessages   = 100
	feedCharacters = 1000
)

// ParseFeedSort checks an order, and reports whether it is by priority.
func ParseFeedSort(order string) (bool, error) {
	order = strings.ToLower(strings.TrimSpace(order))
	if order != "" && order != "latest" && order != "priority" {
		return false, apierr.New(apierr.Invalid, "sort must be latest or priority. Correct it or leave it out.")
	}
	return order == "priority", nil
}

// Feed gives the latest messages of a person's open rooms, or the most pressing of each room's latest.
// It leaves out those whom the person has muted, and marks nothing as read.
func (s *Service) Feed(ctx context.Context, actor chat.Actor, byPriority bool, form api.Form) (api.Feed, error) {
	done, err := s.chat.HeavyTurn(ctx, actor)
	if err != nil {
		return api.Feed{}, err
	}
	defer done()
	joined, err := s.db.RoomListForPerson(ctx, actor.Account(), nil)
	if err != nil {
		return api.Feed{}, err
	}
	joined = slices.DeleteFunc(joined, func(row db.RoomListForPersonRow) bool {
		return row.Room.Archived || row.Room.MessageCount == 0
	})
	query := db.FeedListParams{
		Most: feedMessages, Characters: feedCharacters + 1, ByPriority: byPriority, Muted: []string{},
	}
	rooms := map[int64]api.Room{}
	for _, row := range joined[:min(len(joined), feedMessages)] {
		room := s.chat.RoomOf(row)
		rooms[row.Room.PK] = room
		query.RoomPKs = append(query.RoomPKs, row.Room.PK)
		for _, name := range room.Muted {
			query.Muted = append(query.Muted, fmt.Sprint(row.Room.PK, "/", name))
		}
	}
	rows, err := s.db.FeedList(ctx, query)
	if err != nil {
		return api.Feed{}, err
	}
	feed := api.Feed{Items: make([]api.FeedItem, len(rows))}
	for i, row := range rows {
		message := chat.MessagesOf([]db.Message{db.Message(row)})[0]
		room, fetched := rooms[row.RoomPK], len(message.Content)
		message.Content = fmt.Sprintf("%.*s", feedCharacters, message.Content)
		form.Prepare(&message)
		feed.Items[i] = api.FeedItem{
			RoomID: room.ID, RoomName: room.Name, Direct: room.Direct, Message: message,
			Unread: message.Cursor > room.ReadCursor && message.AuthorID != actor.ID(), Cut: len(message.Content) < fetched,
		}
	}
	return feed, nil
}
