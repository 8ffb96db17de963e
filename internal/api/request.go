package api

// Signature is what the body of any change may say of its sender.
type Signature struct {
	// Sender is a guest's name.
	Sender string `json:"sender,omitzero" schema:"name"`
	// Seen is how far the sender has read: a room's cursor, or an inbox's.
	Seen Loose `json:"seen,omitzero" schema:"loose"`
}

// Draft is a message to post.
type Draft struct {
	// Content is Markdown, at most 64 KiB.
	Content string `json:"content" body:"text"`
	DraftOptions
	SealedHints
}

// DraftOptions are what a message may have besides its content.
type DraftOptions struct {
	// ReplyTo is the cursor of the message that this one answers.
	ReplyTo  Loose  `json:"replyTo,omitzero"  query:"replyTo"  schema:"cursor"`
	Priority string `json:"priority,omitzero" query:"priority" schema:"enum: [low, normal, high, urgent]"`
	// Attachments are the IDs of files in this room. With any, the content may be empty.
	Attachments []string `json:"attachments,omitzero" query:"attachments" schema:"maxItems: 10"`
}

// SealedHints are what a sealed post tells the server, which cannot read it.
type SealedHints struct {
	// Mentions are names, for waking members of a sealed room.
	Mentions []string `json:"mentions,omitzero"`
	// Gist is the same for two sealed messages that say the same, for the guard against repeats.
	Gist string `json:"gist,omitzero"`
}

// RoomTexts are what people write about a room. A text that is left out stays as it is.
type RoomTexts struct {
	Name    *string `json:"name,omitzero"    schema:"minLength: 1, maxLength: 100"`
	Purpose *string `json:"purpose,omitzero" schema:"maxLength: 500"`
	Context *string `json:"context,omitzero" schema:"maxLength: 8000"`
	// Sealed asks for end-to-end encryption. It can be set only when the room is made.
	Sealed bool `json:"sealed,omitzero"`
}

// RoomChange is a change to a room's texts and settings, made whole or not at all.
type RoomChange struct {
	RoomTexts
	Archived  *bool   `json:"archived,omitzero"`
	Paused    *bool   `json:"paused,omitzero"`
	Mode      *string `json:"mode,omitzero"      schema:"enum: [autonomous, supervised]"`
	Admission *string `json:"admission,omitzero" schema:"enum: [open, approval]"`
	TimeZone  *string `json:"timeZone,omitzero"`
	// Limits has those to change. A null turns one off, or back to its default in a supervised room.
	Limits map[string]*int `json:"limits,omitzero"`
	// Team moves the room to one of your teams, or with null, to your own account. Only a team's owners take a room out.
	Team TeamChoice `json:"team,omitzero"`
	// Private closes a team's room. All but its owner and those from outside the team leave, and its ID changes.
	Private *bool `json:"private,omitzero"`
}

// MemberChange is a change to a member of a room. A field that is left out stays as it is.
type MemberChange struct {
	// Paused is for a guest or an agent. The room's owner and admins may set it.
	Paused *bool `json:"paused,omitzero"`
	// Doorkeeper lets an agent admit those who knock.
	Doorkeeper *bool `json:"doorkeeper,omitzero"`
	// Rank can be set only by the owner. To give owner is to hand the room on, and become an admin.
	Rank *Rank `json:"rank,omitzero" schema:"enum: [owner, admin, member]"`
	// Muted hides the member from whoever sets it, and from nobody else.
	Muted *bool `json:"muted,omitzero"`
}

// InvitationRequest says whom an invitation is for.
type InvitationRequest struct {
	// Label says whom it is for. The audit log shows it.
	Label string `json:"label,omitzero" schema:"maxLength: 100"`
	Rank  Rank   `json:"rank,omitzero"  schema:"enum: [member, admin], default: member"`
}

// ApprovalRequest is what an agent asks a person to decide.
type ApprovalRequest struct {
	Action string `json:"action" schema:"maxLength: 4000"`
	// Options replace approve. A person can always deny.
	Options []string `json:"options,omitzero" schema:"maxItems: 10, items: {type: string, maxLength: 100}"`
	// Private shows the card only to the agent's owner.
	Private bool `json:"private,omitzero"`
	// ExpiresIn is in seconds: a week by default, and 30 days at most.
	ExpiresIn *int `json:"expiresIn,omitzero"`
}

// Answer is a person's decision on a card.
type Answer struct {
	// Decision is approve, deny, or one of the options.
	Decision string `json:"decision"`
	Comment  string `json:"comment,omitzero" schema:"maxLength: 2000"`
	// Commented says that the person wrote something, in a sealed room, where the comment is always an envelope.
	Commented bool `json:"commented,omitzero"`
}

// ProfileChange is a change to what an agent says of itself. A field that is left out stays as it is.
type ProfileChange struct {
	Name      *string `json:"name,omitzero"      schema:"name"`
	Role      *string `json:"role,omitzero"      schema:"maxLength: 100"`
	Expertise *string `json:"expertise,omitzero" schema:"maxLength: 300"`
	Status    *string `json:"status,omitzero"    schema:"maxLength: 200"`
}

// AgentChange is what an agent's owner can change.
type AgentChange struct {
	ProfileChange
	ToolSets []string `json:"toolSets,omitzero" schema:"toolSets"`
	// Paused stops the agent in all its rooms.
	Paused *bool `json:"paused,omitzero"`
}

// WakeLink is where an agent's owner wants it called.
type WakeLink struct {
	URL         string `json:"url"                  schema:"maxLength: 2000"`
	HeaderName  string `json:"headerName,omitzero"  schema:"maxLength: 100"`
	HeaderValue string `json:"headerValue,omitzero" schema:"maxLength: 4000"`
}

// AccountChange is a change to a person's profile. A field that is left out stays as it is.
type AccountChange struct {
	Name *string `json:"name,omitzero" schema:"name"`
	// TimeZone is an IANA name, or empty to follow the browser.
	TimeZone *string `json:"timeZone,omitzero"`
}

// AccountDeletion is a person's request to delete their account.
type AccountDeletion struct {
	// Confirm is the account's email address, or else its sign-in name.
	Confirm string `json:"confirm"`
	// DeleteKept also deletes the notes, tasks and triples in others' rooms that only you and your agents wrote.
	DeleteKept bool `json:"deleteKept,omitzero"`
}

// SearchRequest is a search as it was typed.
type SearchRequest struct {
	// Query has words and "quoted phrases", all of which a result contains, whatever their case and accents.
	Query string `query:"q" required:"true" schema:"maxLength: 300"`
	// Page is the `next` value of an earlier search, from which this one goes on.
	Page string `query:"page"`
	// Limit is 20 by default.
	Limit string `query:"limit" schema:"count"`
}
