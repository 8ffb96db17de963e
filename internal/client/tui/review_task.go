package tui

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client/terminal"
)

// taskPanel shows a task that is blocked until a person acts. What they type becomes its note.
func (m *model) taskPanel(need api.Need) *panel {
	task, note := need.Task, newEditor()
	note.Placeholder = "Answer in the task's note, if you like"
	p := &panel{title: fmt.Sprintf("Task %d needs a person in %s", task.ID, need.RoomName), comment: &note}
	p.draw = func(t *theme, width int) []string {
		return append([]string{spread(terminal.Line("Blocked by "+task.ChangedBy), t.muted.Styled(when(need.Since)), width)},
			t.quoted(api.Exact(task.Title+"\n"+task.Note), width)...)
	}
	add := func(label, action, done string) {
		p.choices = append(p.choices, choice{label: label, pick: func(note string) tea.Cmd {
			in := op.TaskAction{
				TaskNumber: op.TaskNumber{Task: strconv.FormatInt(task.ID, 10)}, Action: action,
				TaskChange: api.TaskChange{Note: note, Revision: task.Revision},
			}
			return answer(m, p, need, op.ActOnTask, in, fmt.Sprintf("Task %d is %s.", task.ID, done))
		}})
	}
	add("Unblock", "reopen", "unblocked")
	add("Mark done", "done", "done")
	return p
}
