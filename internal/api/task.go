package api

import (
	"cmp"
	"fmt"
	"strings"
)

// TaskStatus is where a task stands.
type TaskStatus string

// The statuses of a task. Only a claimed one has a holder.
const (
	TaskOpen    TaskStatus = "open"
	TaskClaimed TaskStatus = "claimed"
	TaskBlocked TaskStatus = "blocked"
	TaskDone    TaskStatus = "done"
)

// Task is a piece of work that one member at a time can hold.
type Task struct {
	ID     int64      `json:"id"`
	Title  string     `json:"title"`
	Detail string     `json:"detail,omitzero"`
	Status TaskStatus `json:"status"`
	Holder string     `json:"holder,omitzero"`
	// Assignee is the member who is asked to do it. That is no claim.
	Assignee string `json:"assignee,omitzero"`
	// After has the tasks that it waits for, and WaitingFor those of them that are unfinished.
	After      []int64 `json:"after,omitzero"`
	WaitingFor []int64 `json:"waitingFor,omitzero"`
	// NeedsPerson marks a blocked task that only a person can move on.
	NeedsPerson bool `json:"needsPerson,omitzero"`
	// Revision rises with each change.
	Revision int64 `json:"revision"`
	// Note came with the last change of status: why it is blocked, or what was done.
	Note string `json:"note,omitzero"`
	// ChangedBy is empty once that member's account has been deleted.
	ChangedBy string `json:"changedBy,omitzero"`
	CreatedAt Time   `json:"createdAt"`
	UpdatedAt Time   `json:"updatedAt"`
}

// AddedTask is the reply to adding a task, which may have been there already.
type AddedTask struct {
	Task
	New bool `json:"-"`
}

// IsNew reports whether the request added the task.
func (t AddedTask) IsNew() bool { return t.New }

// TaskChange is what comes with a new task, or with an action on one.
type TaskChange struct {
	Title  string  `json:"title,omitzero" schema:"maxLength: 200"`
	Detail *string `json:"detail,omitzero" schema:"maxLength: 4000"`
	Note   string  `json:"note,omitzero" schema:"maxLength: 1000"`
	// Assignee is a member's name, or empty for nobody. It goes with a new task, edit and block.
	Assignee *string `json:"assignee,omitzero" schema:"maxLength: 64"`
	// After replaces the tasks that this one waits for. It goes with a new task, edit and block.
	After *[]int64 `json:"after,omitzero" schema:"maxItems: 20"`
	// NeedsPerson goes with block, and shows the task to the room's owner and admins.
	NeedsPerson bool `json:"needsPerson,omitzero"`
	// Revision, if given, makes an action fail unless the task is at that revision.
	Revision int64 `json:"revision,omitzero"`
	// Was makes an edit fail if somebody else has changed the same text meanwhile.
	Was TaskText `json:"was,omitzero"`
}

// TaskText is the title and the detail that an edit started from. One that is left out is not checked.
type TaskText struct {
	Title  *string `json:"title,omitzero"`
	Detail *string `json:"detail,omitzero"`
}

// Board is a room's tasks and its claims on paths.
type Board struct {
	Tasks  []Task     `json:"tasks"`
	Claims PathClaims `json:"claims"`
}

// PathClaim is a member's hold on a file, a folder or a glob.
type PathClaim struct {
	// Repository is empty for a claim that holds in every repository.
	Repository string `json:"repository,omitzero"`
	Path       string `json:"path"`
	Holder     string `json:"holder"`
	Note       string `json:"note,omitzero"`
	ExpiresAt  Time   `json:"expiresAt"`
}

// PathClaims are in the order of their holders.
type PathClaims []PathClaim

// PathRequest asks for paths, or gives them up.
type PathRequest struct {
	// Repository names where the paths are. Paths in two repositories never overlap; with none, they are in all.
	Repository string   `json:"repository,omitzero" schema:"maxLength: 100"`
	Paths      []string `json:"paths,omitzero" schema:"maxItems: 50, items: {type: string, maxLength: 256}"`
	Minutes    int      `json:"minutes,omitzero" schema:"minimum: 1, maximum: 1440, default: 30"`
	Note       string   `json:"note,omitzero" schema:"maxLength: 200"`
}

// ReleasedPaths are the claims that a request ended.
type ReleasedPaths struct {
	Released PathClaims `json:"released"`
}

// state is the task's number, its status, and who brought that about.
func (t Task) state() string {
	state := fmt.Sprintf("%d %s", t.ID, t.Status)
	if t.Holder != "" {
		state += " by " + quoteName(t.Holder)
	} else if t.Status != TaskOpen && t.ChangedBy != "" {
		state += ", last changed by " + quoteName(t.ChangedBy)
	}
	if t.NeedsPerson {
		state += ", needs a person"
	}
	if t.Assignee != "" && t.Assignee != t.Holder && t.Status != TaskDone {
		state += ", assigned to " + quoteName(t.Assignee)
	}
	if len(t.WaitingFor) > 0 && t.Status != TaskDone {
		state += ", waits for task " + strings.Trim(fmt.Sprint(t.WaitingFor), "[]")
	}
	return state
}

func (t Task) summary() string { return "task " + t.state() + "\n" + Indent(t.Title, textIndent) }

// Text is the whole task in the text form.
func (t Task) Text() string {
	return t.summary() + Section("detail", t.Detail) + Section("note", t.Note)
}

// textTasks is how many tasks a list in the text form has.
const textTasks = 100

// Text has the tasks without their details, and only counts the finished ones while there are others.
func (b Board) Text() string {
	var listed, done []Task
	for _, task := range b.Tasks {
		if task.Status == TaskDone {
			done = append(done, task)
		} else {
			listed = append(listed, task)
		}
	}
	var out strings.Builder
	if len(listed) == 0 {
		listed, done = done, nil
	}
	out.WriteString(cmp.Or(linesOf(listed[:min(len(listed), textTasks)], Task.summary), "no tasks\n"))
	if more := len(listed) - textTasks; more > 0 {
		fmt.Fprintf(&out, "%d more: list with after=%d\n", more, listed[textTasks-1].ID)
	}
	if len(done) > 0 {
		fmt.Fprintf(&out, "%d done: list with status=done\n", len(done))
	}
	return out.String() + b.Claims.grouped()
}

func (c PathClaim) heading() string {
	where := ""
	if c.Repository != "" {
		where = " in " + quoteName(c.Repository)
	}
	return fmt.Sprintf("paths of %s%s until %s", quoteName(c.Holder), where, c.ExpiresAt.UTC().Format("15:04Z"))
}

func (claims PathClaims) grouped() string {
	var out strings.Builder
	for i, claim := range claims {
		sameGroup := func(j int) bool {
			return j >= 0 && j < len(claims) && claims[j].heading() == claim.heading() && claims[j].Note == claim.Note
		}
		if !sameGroup(i - 1) {
			out.WriteString(claim.heading() + ":\n")
		}
		out.WriteString(Indent(claim.Path, textIndent))
		if !sameGroup(i + 1) {
			out.WriteString(Section("note", claim.Note))
		}
	}
	return out.String()
}

// Text gives the text form.
func (claims PathClaims) Text() string { return cmp.Or(claims.grouped(), "no paths are claimed\n") }

// Text gives the text form.
func (r ReleasedPaths) Text() string { return fmt.Sprintf("released %d\n", len(r.Released)) }

// Noun implements ExportItem.
func (Task) Noun() string { return "task" }

// Markdown implements ExportItem.
func (t Task) Markdown() string {
	return fmt.Sprintf("\n## Task %s · %s\n\n%s", escapeMarkdown(t.state()), t.UpdatedAt, Indent(t.Title, codeIndent)) +
		markdownSection("Detail", t.Detail) + markdownSection("Note", t.Note)
}

// Noun implements ExportItem.
func (PathClaim) Noun() string { return "claim" }

// Markdown implements ExportItem.
func (c PathClaim) Markdown() string {
	return fmt.Sprintf("\n## Claim by %s · until %s\n\n%s", escapeMarkdown(c.Holder), c.ExpiresAt,
		Indent(strings.TrimSpace(c.Repository+" "+c.Path)+"\n"+c.Note, codeIndent))
}
