package api

import (
	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
)

// MaxTeamPeople is how many people a team can have.
const MaxTeamPeople = 50

// Team is a tenant that nobody signs in to. It owns rooms and has a plan.
type Team struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name" schema:"name"`
	Plan string    `json:"plan" schema:"plan"`
	// Rank is yours. It is absent for a team that you have not joined yet.
	Rank Rank `json:"rank,omitzero"`
	// Domain is the Google Workspace domain whose people may join without an invitation.
	Domain string `json:"domain,omitzero"`
}

// TeamChange is a change to a team.
type TeamChange struct {
	Name *string `json:"name,omitzero" schema:"name"`
	// OpenToDomain lets anybody in your own Google Workspace domain join.
	OpenToDomain *bool `json:"openToDomain,omitzero"`
}

// TeamMember is one of a team's people.
type TeamMember struct {
	// ID is their account's.
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name" schema:"name"`
	// Email is empty, and SigninName set, for an invited account that has linked no identity.
	Email      string `json:"email"`
	SigninName string `json:"signinName,omitzero"`
	Rank       Rank   `json:"rank"`
	JoinedAt   Time   `json:"joinedAt"`
}

// TeamOverview is a team with its rooms and the agents in them.
type TeamOverview struct {
	Team
	// Rooms has the most recently active first.
	Rooms []TeamRoom `json:"rooms"`
	// Agents are those in the rooms that you are in.
	Agents []TeamAgent `json:"agents"`
}

// TeamRoom is a room as any of its team's people see it.
type TeamRoom struct {
	// ID and Name are absent for a private room that you are not in.
	ID   uuid.UUID `json:"id,omitzero"`
	Name string    `json:"name,omitzero"`
	// Owner is the name of the person who answers for it.
	Owner        string `json:"owner"`
	Private      bool   `json:"private"`
	Sealed       bool   `json:"sealed"`
	Archived     bool   `json:"archived"`
	SizeBytes    int64  `json:"sizeBytes"`
	LastActiveAt Time   `json:"lastActiveAt"`
	// Projects counts the repositories whose editor sessions meet in it.
	Projects int64 `json:"projects"`
}

// TeamAgent is an agent that works in a team's rooms.
type TeamAgent struct {
	ID           uuid.UUID `json:"id"`
	Name         string    `json:"name" schema:"name"`
	Owner        string    `json:"owner" schema:"name"`
	OwnerID      uuid.UUID `json:"ownerId"`
	Rooms        int64     `json:"rooms"`
	LastActiveAt Time      `json:"lastActiveAt,omitzero"`
}

// NewRoom is what a person's room is made from.
type NewRoom struct {
	RoomTexts
	// Team is the ID of one of your teams, which then owns the room.
	Team string `json:"team,omitzero"`
	// Private keeps a team's room to those who are invited into it.
	Private bool `json:"private,omitzero"`
}

// TeamChoice says where a room is to go. Unlike a pointer, it tells JSON's null from a field that was left out.
type TeamChoice struct {
	Given bool
	// ID is nil for no team.
	ID *string
}

// MarshalJSON implements json.Marshaler.
func (c TeamChoice) MarshalJSON() ([]byte, error) { return json.Marshal(c.ID) }

// UnmarshalJSON implements json.Unmarshaler.
func (c *TeamChoice) UnmarshalJSON(data []byte) error {
	c.Given = true
	return json.Unmarshal(data, &c.ID)
}
