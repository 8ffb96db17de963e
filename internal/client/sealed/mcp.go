package sealed

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/tool"
	"github.com/parley/parley/internal/client"
)

// toolCall is an agent's call of an MCP tool.
type toolCall struct {
	*exchange
	id        jsontext.Value
	name      string
	arguments []byte
	body      []byte
	rooms     []api.AgentRoom
	// offered has the names of the agent's tools.
	offered []string
	// meta has the position after the messages that the call shows, if the server gave one.
	meta jsontext.Value
}

type toolResult struct {
	Content []textContent  `json:"content"`
	IsError bool           `json:"isError,omitzero"`
	Meta    jsontext.Value `json:"_meta,omitzero"`
}

type textContent struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type toolReply struct {
	Version string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id,omitzero"`
	Result  *toolResult    `json:"result,omitzero"`
	Error   jsontext.Value `json:"error,omitzero"`
}

// serverPreface goes before what /mcp says to an agent that is in a sealed room, so that the server's words cannot pass
// for a member's message.
const serverPreface = "From the server, and no message of a sealed room:\n"

var errUnreadableCall = apierr.New(apierr.InvalidJSON,
	"Nothing was sent. Make one call at a time, of at most 400 KiB, in valid Unicode and with each name once.")

// serveMCP runs a tool here if it is for a sealed room. Its arguments reach /mcp only if they are plainly not.
func (x *exchange) serveMCP() (*http.Response, error) {
	if !x.api.IsAgent() {
		return x.pass()
	}
	body, err := x.peekBody()
	if err != nil {
		return nil, err
	}
	var request struct {
		ID     jsontext.Value
		Method string
		Params struct {
			Name      string
			Arguments jsontext.Value
		}
	}
	text, _ := api.DecodeText(body)
	if json.Unmarshal(text, &request, json.MatchCaseInsensitiveNames(true)) != nil { // then it may be for any room
		rooms, err := x.agentRooms(x.ctx)
		if err != nil {
			return nil, err
		}
		if x.inSealedRoom(rooms) {
			return nil, errUnreadableCall
		}
		return x.pass()
	}
	if request.Method != "tools/call" {
		return x.pass()
	}
	c := &toolCall{exchange: x, id: request.ID, name: request.Params.Name, arguments: request.Params.Arguments, body: body}
	x.format = "text"
	reply, err := c.run()
	if err != nil {
		reply, err = c.explain(err)
	}
	x.format = "json"
	if response, passed := reply.(*http.Response); passed || err != nil {
		return response, err
	}
	return x.encode(http.StatusOK, reply), nil
}

// explain turns a refusal into a tool's result. It leaves as errors those that the client deals with by itself.
func (c *toolCall) explain(err error) (any, error) {
	if pending, knocked := errors.AsType[*client.PendingError](err); knocked {
		return c.answer(pending.Text(), false), nil
	}
	refusal, refused := errors.AsType[*apierr.Error](err)
	if !refused || client.Temporary(err) || refusal.Code == apierr.Unauthenticated {
		return nil, err
	}
	text := string(refusal.Code) + ": " + oneLine(refusal.Message) + "\n" + refusal.MessagesText
	if unread := client.Unread(err); unread != nil && c.room != nil {
		if err := c.room.openMessages(c.ctx, unread, 0); err != nil {
			return nil, err
		}
		text += api.Page{Messages: unread}.Body()
	}
	return c.answer(text, true), nil
}

// oneLine keeps words that may be the server's from passing for messages.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (c *toolCall) answer(text string, isError bool) toolReply {
	return toolReply{
		Version: "2.0", ID: c.id, Result: &toolResult{Content: []textContent{{"text", text}}, IsError: isError},
	}
}

// given is an argument as it was written, in any of the spellings that the server takes.
func (c *toolCall) given(name string) (text string) {
	var all map[string]any
	_ = json.Unmarshal(c.arguments, &all) // the check of the arguments says what is wrong
	for _, written := range slices.Sorted(maps.Keys(all)) {
		if value := all[written]; value != nil && strings.EqualFold(strings.ReplaceAll(written, "_", ""), name) {
			text = fmt.Sprint(value)
		}
	}
	return text
}

func (c *toolCall) is(name string, choices ...string) bool {
	return slices.Contains(choices, strings.ToLower(c.given(name)))
}

func (c *toolCall) run() (_ any, err error) {
	room := c.given("room")
	if c.name == "read_new_messages" && (tool.ReadArguments{Room: room, Cursor: c.given("cursor")}).OfAllRooms() {
		return c.read()
	}
	if c.rooms, err = c.agentRooms(c.ctx); err != nil {
		return nil, err
	}
	hasSealedRoom := c.inSealedRoom(c.rooms)
	switch {
	case c.name == "set_profile" && c.given("status") != "" && hasSealedRoom:
		return nil, errStatus
	case c.name == "set_profile":
		err = c.noteRename(c.ctx, c.given("name"))
	case c.name == "look_up" && c.is("what", "agents", "me"), c.name == "manage_room" && c.is("action", "create"):
	case c.name == "look_up" && c.is("what", "rooms") && hasSealedRoom:
		return c.answer(api.AgentRooms(c.rooms).Text(), false), nil
	case c.name == "look_up" && c.is("what", "rooms"):
	case c.name == "search" && room == "" && hasSealedRoom:
		return c.runHere()
	case c.name == "post_message" && room == "" && c.given("to") != "":
		c.room, err = c.sealedDirect(c.given("to"))
	default:
		c.room, err = c.sealedRoomNamed(room, hasSealedRoom)
	}
	switch {
	case err != nil:
		return nil, err
	case c.room != nil && c.name == "read_new_messages":
		return c.read()
	case c.room != nil:
		return c.runHere()
	case !hasSealedRoom:
		return c.pass()
	case ticketPattern.Match(c.body):
		return nil, errTicketInText
	}
	reply, err := c.relay(jsontext.Value(c.body), nil)
	if err == nil && reply.Result != nil {
		reply.Result.Content = slices.Insert(reply.Result.Content, 0, textContent{"text", serverPreface})
	}
	return reply, err
}

func (c *toolCall) relay(body any, header http.Header) (reply toolReply, err error) {
	seconds, _ := strconv.Atoi(c.request.URL.Query().Get("wait")) // 0 if the call does not wait
	request := client.Request{
		Method: http.MethodPost, Path: "/mcp", Header: c.request.Header.Clone(), Body: body,
		Wait: time.Duration(seconds) * time.Second,
	}
	maps.Copy(request.Header, header)
	err = c.api.Do(c.ctx, request, &reply)
	return reply, err
}

// read leaves positions and waiting to the server, and asks it for JSON: the text is always written here.
func (c *toolCall) read() (any, error) {
	var arguments map[string]jsontext.Value
	if c.room != nil {
		if _, err := c.room.keys(c.ctx); err != nil {
			return nil, err
		}
		_ = json.Unmarshal(c.arguments, &arguments) // they had a room or a cursor
		maps.DeleteFunc(arguments, func(name string, _ jsontext.Value) bool { return strings.EqualFold(name, "room") })
		arguments["room"] = api.JSON(c.room.ID)
		c.arguments = api.JSON(arguments)
	}
	if ticketPattern.Match(c.arguments) {
		return nil, errTicketInText
	}
	params := map[string]any{"name": c.name, "arguments": jsontext.Value(cmp.Or(string(c.arguments), "{}"))}
	reply, err := c.relay(map[string]any{"jsonrpc": "2.0", "id": c.id, "method": "tools/call", "params": params},
		unsealHeaders())
	if err != nil || reply.Result == nil {
		return reply, err
	}
	var said string
	for _, part := range reply.Result.Content {
		said += part.Text
	}
	var inbox api.Inbox
	var page api.Page
	switch {
	case reply.Result.IsError:
		said = oneLine(said)
	case c.room == nil && json.Unmarshal([]byte(said), &inbox) == nil:
		inbox, err = c.openInbox(inbox, true)
		said = api.ForMCP(inbox).Text()
	case c.room != nil && json.Unmarshal([]byte(said), &page) == nil:
		err = c.openPage(&page, cursorIn(c.given("cursor")))
		said = api.ForMCP(page).Text()
	default:
		said = serverPreface + api.Indent(said, "  ")
	}
	reply.Result.Content = []textContent{{"text", said}}
	return reply, err
}
