package rest

import (
	"maps"
	"reflect"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/live"
)

// memberChangesHeader is how the room's page asks for only the members that have changed. A presence event lists each
// online member twice, which in a crowded room is 28 KB whenever one of them begins or ends a wait.
const memberChangesHeader = "Parley-Member-Changes"

// memberChanges is what the page gets as the data of a presence event.
type memberChanges struct {
	Changed []api.Member `json:"changed"`
	// Gone has names.
	Gone []string `json:"gone"`
	AsOf int64    `json:"asOf"`
}

func changesBetween(before []api.Member, now *api.Presence) memberChanges {
	known := make(map[string]*api.Member, len(before))
	for i := range before {
		known[before[i].Name] = &before[i]
	}
	changes := memberChanges{AsOf: now.AsOf}
	for i, member := range now.Members {
		if !reflect.DeepEqual(known[member.Name], &now.Members[i]) {
			changes.Changed = append(changes.Changed, member)
		}
		delete(known, member.Name)
	}
	changes.Gone = slices.Collect(maps.Keys(known))
	return changes
}

// presenceFor encodes a presence event for the caller.
func (c *call) presenceFor(presence *live.SharedPresence) []byte {
	switch {
	case c.Person == nil:
		return presence.OnlineJSON
	case c.r.Header.Get(memberChangesHeader) == "":
		return api.JSON(&presence.Presence)
	}
	changes := changesBetween(c.toldMembers, &presence.Presence)
	c.toldMembers = presence.Members
	return api.JSON(changes)
}
