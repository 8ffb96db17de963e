package reading

import (
	"context"
	"fmt"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// changesRead is all that a room's log keeps, and changesOnPage how many of them a page tells.
	changesRead   = 500
	changesOnPage = 20
	// concernsOnPage is how many of those that concern an agent it gets with their authors.
	concernsOnPage = 50
)

func concernsOther(reader string, change api.WorkspaceChange) bool {
	return slices.Contains(change.Concerns, reader) && !isOwn(reader, change)
}

func isOwn(reader string, change api.WorkspaceChange) bool {
	return change.By == reader && change.Action != api.ChangeFree
}

func lineFor(reader string, change api.WorkspaceChange) string {
	if concernsOther(reader, change) {
		return "for you: " + change.Text
	}
	return change.Text
}

func concerning(agent chat.Actor, name string, changes []api.WorkspaceChange) (all []api.Concern) {
	for _, change := range changes {
		if concernsOther(name, change) {
			all = append(all, api.Concern{
				WorkspaceChange: change, SenderID: change.AuthorID, FromPerson: change.ByPerson,
				FromOwner: change.ByPerson && change.AuthorID == agent.Account(),
			})
		}
	}
	return all[max(len(all)-concernsOnPage, 0):]
}

// addWorkspaceChanges tells a reader what others have changed in one of its rooms since it was last told.
func (d *Delivery) addWorkspaceChanges(ctx context.Context, room int64, news *api.Changes) error {
	told := d.receiptFor(room)
	members, err := d.service.db.MemberListByName(ctx, []int64{room}, []string{told.NameKey})
	if err != nil || len(members) == 0 {
		return err
	}
	member := members[0]
	var changes []api.WorkspaceChange
	query := db.WorkspaceChangeListParams{
		RoomPK: room, AfterNumber: member.ToldChange, AfterTime: member.JoinedAt, Most: changesRead,
	}
	if err := chat.FindWorkspaceChanges(ctx, query, &changes)(d.service.db.Queries); err != nil {
		return err
	}
	// A change that has left the log counts as told, or it would end every wait.
	told.due, told.toldChange = true, member.ConcernedChange
	if len(changes) > 0 {
		told.toldChange = max(member.ConcernedChange, changes[len(changes)-1].Number)
	}
	changes = slices.DeleteFunc(changes, func(c api.WorkspaceChange) bool { return isOwn(member.Name, c) })
	if d.actor.IsAgent() {
		news.Concerning = concerning(d.actor, member.Name, changes)
	}
	// The oldest changes give way, but those that concern the reader last.
	excess := len(changes) - changesOnPage
	if excess > 0 {
		news.Workspace = []string{fmt.Sprintf("%d more are left out; the room's brief has how things stand", excess)}
	}
	for _, evenConcerning := range []bool{false, true} {
		changes = slices.DeleteFunc(changes, func(c api.WorkspaceChange) bool {
			if excess <= 0 || (!evenConcerning && concernsOther(member.Name, c)) {
				return false
			}
			excess--
			return true
		})
	}
	for _, change := range changes {
		news.Workspace = append(news.Workspace, lineFor(member.Name, change))
		if concernsOther(member.Name, change) {
			news.ChangeForYou = change.Number
		}
	}
	return nil
}
