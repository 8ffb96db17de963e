package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/rules/token"
)

var everyToolSet = []string{
	api.ToolSetNotes, api.ToolSetTasks, api.ToolSetGraph, api.ToolSetFiles, api.ToolSetSearch, api.ToolSetReactions,
}

// A desk is one account's machine, with one room that it reaches through REST, MCP and the parley command.
// For a sealed room, REST goes through `parley proxy` and MCP through `parley mcp`.
type desk struct {
	size
	program, home string
	env           settings
	// base is where requests go: the server, or the proxy.
	base        string
	owner       tenant
	agent       member
	toBridge    io.Writer
	fromBridge  *bufio.Reader
	variables   map[string]string
	invocations atomic.Int64
}

func (t *trial) newDesk(
	ctx context.Context, s *server, db *database, program string, z size, sealed bool,
) (*desk, error) {
	owner, err := db.seedTenant(ctx, plan.Selfhost, 0)
	if err != nil {
		return nil, err
	}
	login := token.PersonalPrefix + token.New()
	_, err = db.Exec(ctx, `
		WITH account AS (
			UPDATE accounts SET default_tool_sets = $3 FROM personal_tokens t
			WHERE t.token_hash = $1 AND accounts.id = t.account_id RETURNING accounts.id
		)
		INSERT INTO personal_tokens (account_id, token_hash, name, scope) SELECT id, $2, 'login', 'agents' FROM account`,
		token.Hash(owner.token), token.Hash(login), everyToolSet)
	if err != nil {
		return nil, err
	}
	d := &desk{size: z, program: program, base: s.url(), owner: owner}
	if d.home, err = os.MkdirTemp(t.scratch, "home-"); err != nil {
		return nil, err
	}
	d.env = settings{
		"HOME": d.home, "AppData": d.home, "PARLEY_URL": s.url(), "PARLEY_TOKEN": login,
		"PARLEY_PASSPHRASE": "four quiet herons wading",
	}
	text := strings.Repeat(seededText, z.fileBytes/len(seededText)+1)
	d.variables = map[string]string{
		"TEXT": text[:z.textBytes], "FILE": text[:z.fileBytes], "PATH": filepath.Join(d.home, "log.txt"),
	}
	if err := os.WriteFile(d.variables["PATH"], []byte(d.variables["FILE"]), 0o600); err != nil {
		return nil, err
	}
	var room struct{ ID string }
	if err := decodeInto(&room)(d.runCommand(ctx, fmt.Sprint("create Sweep --json --sealed=", sealed))); err != nil {
		return nil, err
	}
	d.variables["ROOM"] = room.ID
	if sealed {
		err = d.startPrograms(ctx, t)
	} else {
		err = d.makeAgentAndHook(ctx)
	}
	if err != nil {
		return nil, err
	}
	return d, d.fill(ctx)
}

func decodeInto(value any) func([]byte, error) error {
	return func(body []byte, err error) error {
		if err != nil {
			return err
		}
		return json.Unmarshal(body, value)
	}
}

func (d *desk) makeAgentAndHook(ctx context.Context) error {
	var made struct{ Key, URL string }
	err := errors.Join(
		decodeInto(&made)(d.request(ctx, `POST /api/agents {"name":"sweeper","rooms":["$ROOM"]}`)),
		decodeInto(&made)(d.request(ctx, `POST /api/rooms/$ROOM/hooks {"name":"ci"}`)))
	_, hook, _ := strings.Cut(made.URL, "/hooks/")
	d.agent.secret, d.variables["HOOK"] = made.Key, "hooks/"+hook
	return err
}

func (d *desk) startPrograms(ctx context.Context, t *trial) (err error) {
	_, fromProxy, err := d.start(ctx, t, "proxy", "--port", "0")
	if err != nil {
		return err
	}
	address, err := fromProxy.ReadString('\n')
	if err != nil {
		return fmt.Errorf("parley proxy printed no address: %w", err)
	}
	d.base = strings.TrimSpace(address)
	if d.toBridge, d.fromBridge, err = d.start(ctx, t, "mcp", "--room", d.variables["ROOM"]); err != nil {
		return err
	}
	_, err = d.askBridge(api.JSON(object{
		"jsonrpc": "2.0", "id": blankStamp, "method": "initialize",
		"params": object{"protocolVersion": "2025-06-18", "clientInfo": object{"name": "bench"}},
	}))
	return err
}

func (d *desk) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, d.program, args...)
	cmd.Dir, cmd.Env = d.home, d.env.pairs()
	return cmd
}

// start runs a command until the trial ends.
func (d *desk) start(ctx context.Context, t *trial, args ...string) (io.Writer, *bufio.Reader, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := d.command(ctx, args...)
	t.atEnd(func() {
		kill()
		_ = cmd.Wait() // it ends by being killed
	})
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	return in, bufio.NewReader(out), errors.Join(inErr, outErr, cmd.Start())
}

// fill gives the room its contents, of which every tenth has the word that searches look for.
func (d *desk) fill(ctx context.Context) error {
	var uploaded struct{ ID string }
	if err := decodeInto(&uploaded)(d.request(ctx, "PUT files/log.txt $FILE")); err != nil {
		return err
	}
	d.variables["FILEID"] = uploaded.ID
	if _, err := d.request(ctx, `POST graph {"triples":$TRIPLES}`); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(4)
	for script, count := range map[string]int{
		`POST messages {"content":"%d ` + seededText + `%s"}`:                   d.messages,
		`PUT notes/note-%d {"body":"` + strings.Repeat(seededText, 20) + `%s"}`: d.notes,
		`POST tasks {"title":"Task %d%s"}`:                                      d.tasks,
		`POST claims {"paths":["src/%d/**"],"note":"Mine%s"}`:                   d.claims,
	} {
		group.Go(func() error {
			for i := range count {
				word := ""
				if i%10 == 0 {
					word = " needle"
				}
				if _, err := d.request(ctx, fmt.Sprintf(script, i, word)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// expander fills in a script's variables for one use. $N counts up from 1, and the triples are new each time.
func (d *desk) expander(script string) func(string) string {
	n := int64(0)
	if strings.Contains(script, "$N") {
		n = d.invocations.Add(1)
	}
	return func(text string) string {
		return os.Expand(text, func(name string) string {
			switch name {
			case "N":
				return fmt.Sprint(n)
			case "TRIPLES":
				return tree(fmt.Sprint("has-", lastStamp.Add(1)), d.triples)
			}
			return d.variables[name]
		})
	}
}

func tree(predicate string, count int) string {
	triples := make([]api.Triple, count)
	for i := range triples {
		triples[i] = api.Triple{Source: fmt.Sprint("node-", i/3), Predicate: predicate, Target: fmt.Sprint("node-", i+1)}
	}
	return string(api.JSON(triples))
}

// request takes a method, a path and perhaps a body.
func (d *desk) request(ctx context.Context, script string) ([]byte, error) {
	method, rest, _ := strings.Cut(d.expander(script)(script), " ")
	path, body, _ := strings.Cut(rest, " ")
	secret := d.agent.secret
	if strings.HasPrefix(path, "/api/") {
		secret = d.owner.token
	} else if !strings.HasPrefix(path, "/") {
		path = "/agent/rooms/" + d.variables["ROOM"] + "/" + path
	}
	return d.send(ctx, method, path, secret, []byte(body))
}

func (d *desk) send(ctx context.Context, method, path, secret string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, d.base+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	} else { // the proxy makes an agent of the name
		request.URL.RawQuery = strings.TrimPrefix(request.URL.RawQuery+"&sender=sweeper", "&")
	}
	reply, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if err == nil && reply.StatusCode/100 != 2 {
		err = fmt.Errorf("%s: %s", reply.Status, tail(text))
	}
	return text, err
}

// callTool takes a tool's name and its arguments but for the room.
func (d *desk) callTool(ctx context.Context, script string) (reply []byte, err error) {
	tool, text, _ := strings.Cut(d.expander(script)(script), " ")
	arguments := object{"room": d.variables["ROOM"]}
	if err := json.Unmarshal([]byte(text), &arguments); err != nil {
		return nil, err
	}
	if d.toBridge != nil {
		reply, err = d.askBridge(toolRequest(tool, arguments))
	} else {
		reply, err = d.send(ctx, http.MethodPost, "/mcp", d.agent.secret, toolRequest(tool, arguments))
	}
	return reply, errors.Join(err, refusalIn(reply))
}

// askBridge passes over notifications.
func (d *desk) askBridge(request []byte) (line []byte, err error) {
	id := fmt.Appendf(nil, "call-%d", lastStamp.Add(1))
	_, err = d.toBridge.Write(append(bytes.Replace(request, []byte(blankStamp), id, 1), '\n'))
	for err == nil && !bytes.Contains(line, id) {
		line, err = d.fromBridge.ReadBytes('\n')
	}
	return line, err
}

// runCommand takes the arguments of parley. One that starts with < is its input instead.
func (d *desk) runCommand(ctx context.Context, script string) ([]byte, error) {
	cmd, expand := d.command(ctx), d.expander(script)
	for word := range strings.FieldsSeq(script) {
		if input, is := strings.CutPrefix(word, "<"); is {
			cmd.Stdin = strings.NewReader(expand(input))
		} else {
			cmd.Args = append(cmd.Args, expand(word))
		}
	}
	printed, err := cmd.Output()
	if failure, ran := errors.AsType[*exec.ExitError](err); ran {
		err = fmt.Errorf("%w: %s", err, tail(failure.Stderr))
	}
	return printed, err
}
