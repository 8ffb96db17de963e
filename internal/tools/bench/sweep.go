package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"strings"
	"time"
)

// sweepRepeats is fixed, because every write adds to a room that has limits.
const sweepRepeats = 3

// A feature is one thing that users do, as they would write it for each interface, or "" where that does not have it.
// A path that starts with a slash is outside any room, and is not tried sealed.
type feature struct{ name, rest, tool, command string }

// features has the reads first, so that they find the rooms as they were filled.
var features = []feature{
	{"Read the newest messages", "GET history", `look_up {"what":"history","limit":50}`, "history $ROOM"},
	{
		"Read from a cursor", "GET messages?since_cursor=5", `read_new_messages {"cursor":"5","wait":0}`,
		"history $ROOM --since 5",
	},
	{"Brief", "GET brief", `look_up {"what":"brief"}`, "brief $ROOM"},
	{"Members", "GET members", `look_up {"what":"members"}`, "who $ROOM"},
	{"Search", "GET search?q=needle", `search {"q":"needle"}`, "search --room $ROOM needle"},
	{"Find notes", "GET notes?q=needle", `read_notes {"q":"needle"}`, "notes list $ROOM needle"},
	{"Read a note", "GET notes/note-0", `read_notes {"slug":"note-0"}`, "notes show $ROOM note-0"},
	{"List tasks", "GET tasks", `tasks {"action":"list"}`, "tasks $ROOM"},
	{
		"Query the graph", "GET graph?node=node-1&depth=3", `graph {"action":"query","node":"node-1","depth":3}`,
		"graph $ROOM --node node-1 --depth 3",
	},
	{"List files", "GET files", "read_files {}", "files list $ROOM"},
	{"Download a file", "GET files/$FILEID", `read_files {"file":"$FILEID"}`, "files get $ROOM $FILEID -o -"},
	{"Decisions", "GET decisions", "", ""},
	{"Export", "GET /api/rooms/$ROOM/export", "", "export $ROOM"},
	{"Dashboard", "GET /api/dashboard", "", ""},
	{"Feed", "GET /api/feed", "", ""},
	{"Needs", "GET /api/needs", "", ""},
	{"Costs", "GET /api/costs", "", ""},
	{"Post", `POST messages {"content":"$TEXT"}`, `post_message {"content":"$TEXT"}`, "send $ROOM $TEXT"},
	{"Direct message", `POST /agent/direct {"to":"Owner","content":"$TEXT"}`, "", ""},
	{"Hook", `POST /$HOOK {"text":"$TEXT"}`, "", ""},
	{"React", `POST messages/$N/reactions {"emoji":"👍"}`, `react {"cursor":$N,"emoji":"👍"}`, ""},
	{
		"Ask for approval", `POST approvals {"action":"Deploy $N"}`, `request_approval {"action":"Deploy $N","wait":0}`,
		"",
	},
	{
		"Write a note", `PUT notes/new-$N {"body":"$TEXT"}`,
		`change_note {"action":"write","slug":"new-$N","body":"$TEXT"}`, "notes write $ROOM new-$N $TEXT",
	},
	{
		"Add a task", `POST tasks {"title":"New $N"}`, `tasks {"action":"add","title":"New $N"}`,
		"tasks add $ROOM New $N",
	},
	{
		"Claim a path", `POST claims {"paths":["new/$N"]}`, `claim_paths {"action":"claim","paths":["new/$N"]}`,
		"claims add $ROOM new/$N",
	},
	{
		"Assert triples", `POST graph {"triples":$TRIPLES}`, `graph {"action":"assert","triples":$TRIPLES}`,
		"graph assert $ROOM <$TRIPLES",
	},
	{
		"Send a file", "PUT files/new-$N.txt $FILE", `send_file {"name":"new-$N.txt","text":"$TEXT"}`,
		"send $ROOM --attach $PATH",
	},
}

// A size is what a room holds before the sweep, and what each write adds.
type size struct {
	name                           string
	messages, notes, tasks, claims int
	textBytes, fileBytes, triples  int
}

var sizes = []size{
	{name: "small", messages: 20, notes: 2, tasks: 3, claims: 1, textBytes: 120, fileBytes: 1 << 10, triples: 3},
	{
		name: "large", messages: 2000, notes: 100, tasks: 300, claims: 100, textBytes: 48 << 10, fileBytes: 3 << 20,
		triples: 400,
	},
}

func runSweep(ctx context.Context, t *trial) error {
	s, db, err := t.newParley(ctx, "parley", nil)
	if err != nil {
		return err
	}
	log.Print("building the parley command")
	program := filepath.Join(t.scratch, "parley")
	if _, err := output(ctx, "", "go", "build", "-o", program, "github.com/parley/parley/cmd/parley"); err != nil {
		return err
	}
	cells := make([][6][]string, len(features))
	var failures []error
	for side, sealed := range []bool{false, true} {
		for _, z := range sizes {
			d, err := t.newDesk(ctx, s, db, program, z, sealed)
			if err != nil {
				return fmt.Errorf("setting up a %s room (sealed: %t): %w", z.name, sealed, err)
			}
			for row, f := range features {
				if sealed && strings.Contains(f.rest, " /") {
					f.rest = ""
				}
				for column, way := range []struct {
					script string
					do     func(context.Context, string) ([]byte, error)
				}{{f.rest, d.request}, {f.tool, d.callTool}, {f.command, d.runCommand}} {
					if way.script == "" {
						continue
					}
					took, err := timeScript(ctx, way.script, way.do)
					if err != nil {
						failures = append(failures, fmt.Errorf("%s, in a %s room (sealed: %t): %w", way.script, z.name, sealed, err))
					}
					cells[row][3*side+column] = append(cells[row][3*side+column], cmp.Or(took, "**failed**"))
				}
			}
		}
	}
	for row, f := range features {
		line := "| " + f.name
		for _, cell := range cells[row] {
			line += " | " + strings.Join(cell, " / ")
		}
		t.report.sweep = append(t.report.sweep, line+" |")
	}
	return errors.Join(failures...)
}

// timeScript gives the median in milliseconds, after one run that is not timed.
func timeScript(ctx context.Context, script string, do func(context.Context, string) ([]byte, error)) (string, error) {
	var times []float64
	for range 1 + sweepRepeats {
		start := time.Now()
		if _, err := do(ctx, script); err != nil {
			return "", err
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	if took := median(times[1:]); took < 9.95 {
		return fmt.Sprintf("%.1f", took), nil
	}
	return formatCount(int(math.Round(median(times[1:])))), nil
}
