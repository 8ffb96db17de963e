package reading

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	ListedMembers = 200
	mostUnread    = 100
	// StatusLifetime is how long an agent can be quiet before its status expires.
	StatusLifetime = 10 * time.Minute
)

// Status gives a room and who is in it, for one of its people.
func (s *Service) Status(ctx context.Context, actor chat.Actor, roomID string) (api.Status, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return api.Status{}, err
	}
	var status api.Status
	if status.Room, err = s.chat.RoomForPerson(ctx, s.db.Queries, actor, room.PK); err != nil {
		return api.Status{}, err
	}
	status.MessageCount = status.Room.MessageCount
	if err := findPresence(ctx, room.PK, &status.Presence)(s.db.Queries); err != nil {
		return api.Status{}, err
	}
	status.Agents = slices.DeleteFunc(slices.Clone(status.Members), func(m api.Member) bool {
		return m.Role == api.RolePerson
	})
	return status, nil
}

// Members lists a room's members, for whoever may read it.
func (s *Service) Members(ctx context.Context, actor chat.Actor, roomID string) (api.Members, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	var presence api.Presence
	if _, err := s.chat.SnapshotOrJoin(ctx, actor, room, findPresence(ctx, room.PK, &presence)); err != nil {
		return nil, err
	}
	return presence.Members, nil
}

// Heartbeat shows a guest or an agent as working in a room for the next minute, or with false as done.
func (s *Service) Heartbeat(ctx context.Context, actor chat.Actor, roomID string, working bool) error {
	if actor == chat.Anonymous {
		return chat.ErrNoSender
	}
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	a, err := s.chat.SnapshotOrJoin(ctx, actor, room)
	if err != nil {
		return err
	}
	r := &reader{service: s, actor: actor, room: room}
	if err := r.noteAdmission(ctx, &a, a.Room.LastCursor); err != nil {
		return err
	}
	s.presence.Work(r.memberRef(), working)
	return nil
}

// HeartbeatEverywhere is Heartbeat in all of an agent's rooms.
func (s *Service) HeartbeatEverywhere(ctx context.Context, actor chat.Actor, working bool) error {
	refs, err := s.db.MemberListRoomPKs(ctx, actor.ID())
	for _, ref := range refs {
		s.presence.Work(live.MemberRef{Room: ref.RoomPK, NameKey: ref.NameKey}, working)
	}
	return err
}

// StateOf puts what the replicas have seen of a member in one word.
func StateOf(online, listening, working, wakeable bool) api.State {
	switch {
	case working:
		return api.Working
	case listening:
		return api.Listening
	case online:
		return api.Active
	case wakeable:
		return api.Wakeable
	}
	return api.Away
}

// CurrentStatus is empty once an agent has gone quiet.
func CurrentStatus(status string, online bool, activeAt *time.Time) string {
	if online || (activeAt != nil && time.Since(*activeAt) < StatusLifetime) {
		return status
	}
	return ""
}

func findPresence(ctx context.Context, room int64, into *api.Presence) postgres.Step {
	return func(q *db.Queries) error {
		rows, err := q.MemberListWithPresence(ctx, room, ListedMembers)
		*into = api.Presence{}
		for _, row := range rows {
			member := memberOf(row)
			into.Members, into.AsOf = append(into.Members, member), row.AsOf
			if row.Online {
				into.OnlineMembers = append(into.OnlineMembers, member)
			}
		}
		slices.SortFunc(into.OnlineMembers, func(a, b api.Member) int { return cmp.Compare(a.Name, b.Name) })
		return err
	}
}

func memberOf(row db.MemberListWithPresenceRow) api.Member {
	member := api.Member{
		ID: api.Value(row.ID), Name: row.Name, Role: api.Role(row.Role), Rank: api.Rank(row.Rank),
		State:  StateOf(row.Online, row.Listening, row.Working, row.Wakeable),
		Paused: row.Paused, PausedByOwner: row.PausedByOwner, ArrivedPaused: row.ArrivedPaused, Doorkeeper: row.Doorkeeper,
		ReadCursor: row.ReadCursor, Unread: min(row.Unread+row.Skipped, mostUnread), Given: chat.StretchesOf(row.Given),
		NeverRead: api.Role(row.Role) != api.RolePerson && !row.HasRead, HasKey: row.HasKey,
		Admitted:     row.HasKey && !row.KeyFromJoin,
		LastActiveAt: api.At(row.ActiveAt), WakeFailing: row.WakeFailing, Running: row.Running, Progress: row.Progress,
	}
	if row.OwnerID != nil {
		member.Owner, member.OwnerID = *row.Owner, *row.OwnerID
		member.Profile = api.Profile{
			Role: *row.AgentRole, Expertise: *row.Expertise, Status: CurrentStatus(*row.Status, row.Online, row.AgentActiveAt),
		}
	}
	return member
}
