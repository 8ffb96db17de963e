package membership

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

// PauseAgent pauses or resumes an agent in all its rooms, and in any that it joins later.
func PauseAgent(ctx context.Context, q *db.Queries, owner, agent chat.Actor, paused bool) error {
	if !paused {
		if err := chat.RequireNotDelegated(owner); err != nil {
			return err
		}
	}
	rooms, err := lockRoomsOf(ctx, q, agent.ID())
	if err != nil {
		return err
	}
	if err := q.AgentSetPaused(ctx, paused, agent.ID()); err != nil {
		return err
	}
	if err := recordFromOutside(ctx, q, owner, pauseAction(paused), agent, rooms...); err != nil {
		return err
	}
	if agent.IsPaused() && !paused {
		if err := wakeResumed(ctx, q, new(agent.ID()), rooms...); err != nil {
			return err
		}
	}
	return chat.ReviseMembers(ctx, q, rooms...)
}

func pauseAction(paused bool) string {
	if paused {
		return "paused"
	}
	return "resumed"
}

// wakeResumed wakes the agents, or the one agent, whose pause has ended in some rooms. They got no wake-ups while they
// were paused, so this one stands for all that they missed.
func wakeResumed(ctx context.Context, q *db.Queries, only *uuid.UUID, rooms ...int64) error {
	agents, err := q.MemberListUnpausedAgents(ctx, rooms, only)
	if err != nil || len(agents) == 0 {
		return err
	}
	return Wake(ctx, q, agents, byResume)
}

// requireNoPauseLost keeps a delegated token from ending a pause by deleting or archiving the room.
func requireNoPauseLost(ctx context.Context, q *db.Queries, a chat.Access, actor chat.Actor) error {
	if !actor.IsDelegated() {
		return nil
	}
	paused, err := q.MemberAnyPaused(ctx, a.Room.PK)
	if err != nil || (!paused && !a.Room.Paused) {
		return err
	}
	return apierr.New(apierr.Forbidden,
		"There is a pause in this room, which this token cannot end. Do this in the browser.")
}

// requireUnpausedLogin keeps paused agents from making a side room with the token that they can read.
func requireUnpausedLogin(ctx context.Context, q *db.Queries, actor chat.Actor) error {
	if !actor.IsDelegated() {
		return nil
	}
	paused, err := q.AgentAnyPausedOfLogin(ctx, actor.Account(), actor.TokenName())
	if err != nil || !paused {
		return err
	}
	return apierr.New(apierr.Paused, "One of this login's agents is paused, so it cannot make a room. "+
		"Wait until a person resumes it, or make the room in the browser.")
}
