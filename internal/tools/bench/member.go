package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules/token"
)

type object = map[string]any

// A member is a guest, an agent or a person in one room.
type member struct {
	room, name string
	// secret is its key or token, and header the line of a request that shows who it is.
	secret, header string
}

func bearer(secret string) string { return "Authorization: Bearer " + secret + "\r\n" }

// newMembers gives the members, and their names and the hashes of their secrets for a query.
func newMembers(rooms []string, prefix string) (members []member, names []string, hashes [][]byte) {
	for _, room := range rooms {
		m := member{room: room, name: fmt.Sprint("member-", lastStamp.Add(1)), secret: prefix + token.New()}
		m.header = bearer(m.secret)
		members, names, hashes = append(members, m), append(names, m.name), append(hashes, token.Hash(m.secret))
	}
	return members, names, hashes
}

const withPlaces = `
	WITH place AS MATERIALIZED (
		SELECT gen_random_uuid() AS id, pk, owner_id, name, hash
		FROM unnest($1::text[], $2::text[], $3::bytea[]) AS wanted (room, name, hash) JOIN rooms ON rooms.id = room::uuid
	)`

func seedGuests(ctx context.Context, _ *server, db *database, rooms []string) ([]member, error) {
	members, names, hashes := newMembers(rooms, "")
	_, err := db.Exec(ctx, withPlaces+`
		INSERT INTO members (room_pk, name_key, name, role) SELECT pk, name, name, 'guest' FROM place`,
		rooms, names, hashes)
	return members, err
}

// seedAgents makes agents of the rooms' owners.
func seedAgents(ctx context.Context, _ *server, db *database, rooms []string) ([]member, error) {
	members, names, hashes := newMembers(rooms, token.AgentPrefix)
	_, err := db.Exec(ctx, withPlaces+`, agent AS (
			INSERT INTO agents (id, account_id, key_hash, name, has_read, active_at)
			SELECT id, owner_id, hash, name, true, now() FROM place
		)
		INSERT INTO members (room_pk, name_key, name, role, agent_id) SELECT pk, name, name, 'agent', id FROM place`,
		rooms, names, hashes)
	return members, err
}

// seedTokens makes people whose secret is both a personal token and a sign-in link.
func seedTokens(ctx context.Context, _ *server, db *database, rooms []string) ([]member, error) {
	members, names, hashes := newMembers(rooms, token.PersonalPrefix)
	_, err := db.Exec(ctx, withPlaces+`, account AS (
			INSERT INTO accounts (id, email, name, plan) SELECT id, id || '@bench.test', name, 'free' FROM place
		), tokens AS (
			INSERT INTO personal_tokens (account_id, token_hash, name, scope) SELECT id, hash, 'bench', 'full' FROM place
		), links AS (
			INSERT INTO signin_links (token_hash, account_id, expires_at) SELECT hash, id, now() + '1 hour' FROM place
		)
		INSERT INTO members (room_pk, name_key, name, role, rank, account_id)
		SELECT pk, name, name, 'person', 'member', id FROM place`, rooms, names, hashes)
	return members, err
}

// seedSessions makes people who have signed in as a browser does.
func seedSessions(ctx context.Context, s *server, db *database, rooms []string) ([]member, error) {
	members, err := seedTokens(ctx, s, db, rooms)
	if err != nil {
		return nil, err
	}
	for i, m := range members {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url()+"/signin/"+m.secret, nil)
		if err != nil {
			return nil, err
		}
		reply, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		reply.Body.Close()
		cookies := reply.Cookies()
		if len(cookies) == 0 {
			return nil, fmt.Errorf("a sign-in gave %s and no cookie", reply.Status)
		}
		members[i].header = "Cookie: " + cookies[0].Name + "=" + cookies[0].Value + "\r\n"
	}
	return members, nil
}

const (
	jsonType       = "Content-Type: application/json\r\n"
	idempotencyKey = "Idempotency-Key: " + blankStamp + "\r\n"
	mcpHeaders     = jsonType + "Accept: application/json, text/event-stream\r\nMCP-Protocol-Version: 2025-06-18\r\n"
)

func guestPost(room, sender, content string) post {
	return newPost("/agent/rooms/"+room+"/messages", jsonType, api.JSON(object{"sender": sender, "content": content}))
}

func keyedPost(m member) post {
	return newPost("/agent/rooms/"+m.room+"/messages", jsonType+m.header+idempotencyKey,
		api.JSON(object{"content": messageText}))
}

func personPost(m member) post {
	return newPost("/api/rooms/"+m.room+"/messages", jsonType+m.header, api.JSON(object{"content": messageText}))
}

func toolCall(m member, tool string, arguments object) post {
	return newPost("/mcp", mcpHeaders+m.header, toolRequest(tool, arguments))
}

func toolRequest(tool string, arguments object) []byte {
	return api.JSON(object{
		"jsonrpc": "2.0", "id": blankStamp, "method": "tools/call", "params": object{"name": tool, "arguments": arguments},
	})
}
