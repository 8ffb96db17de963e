package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/bridge"
	"github.com/parley/parley/internal/rules"
)

func tasksCommand(e *env) *cobra.Command {
	var status string
	tasks := e.inRoom(&cobra.Command{
		Use:   "tasks ROOM [TASK]",
		Short: "List a room's tasks or show one; add, claim and finish them",
		Example: "  parley tasks add launch Write the migration\n  parley tasks claim launch 1\n  parley tasks done " +
			"launch 1 merged",
		Args: arguments(1, 2),
	}, func(ctx context.Context, c *client.Client, roomID string, rest []string) error {
		if len(rest) == 0 {
			board, err := op.ListTasks.Call(ctx, c.In(roomID), op.TaskFilter{Status: api.TaskStatus(status)})
			return e.show(wholeBoard(board), err)
		}
		id, err := rules.ParseTaskID(rest[0])
		if err != nil {
			return err
		}
		return e.show(op.GetTask.Call(ctx, c.In(roomID), op.TaskNumber{Task: client.Number(id)}))
	})
	tasks.Flags().StringVar(&status, "status", "", "only those that are open, claimed, blocked or done")
	tasks.AddCommand(
		writeTaskCommand(e, "add ROOM TITLE...", "Add a task"),
		writeTaskCommand(e, "edit ROOM TASK [TITLE...]", "Change a task's title, detail, assignee or what it waits for"),
		taskActionCommand(e, "claim", "Take a task, unless another member has"),
		taskActionCommand(e, "release", "Give a task back"),
		taskActionCommand(e, "done", "Finish a task"),
		taskActionCommand(e, "block", "Say what a task is waiting for"),
		taskActionCommand(e, "reopen", "Open a task that is done or blocked"),
		deleteTaskCommand(e),
	)
	return tasks
}

// wholeBoard is a list for a terminal, which has no need of pages.
type wholeBoard api.Board

func (b wholeBoard) Text() string {
	if len(b.Tasks) == 0 {
		return api.Board(b).Text()
	}
	rows := [][]string{{"TASK", "STATUS", "HOLDER", "TITLE"}}
	for _, task := range b.Tasks {
		status, holder := string(task.Status), task.Holder
		if task.NeedsPerson {
			status = "needs a person"
		}
		if holder == "" && task.Assignee != "" && task.Status != api.TaskDone {
			holder = "(for " + task.Assignee + ")"
		}
		rows = append(rows, []string{fmt.Sprint(task.ID), status, holder, task.Title})
	}
	if len(b.Claims) == 0 {
		return table(rows)
	}
	return table(rows) + "\n" + b.Claims.Text()
}

// writeTaskCommand makes the command add or edit, which take the same flags.
func writeTaskCommand(e *env, use, short string) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: arguments(2, anyNumber)}
	detail := command.Flags().String("detail", "", "more about the task, as `text`")
	assignee := command.Flags().String("assignee", "", "the `member` who is to do it, or \"\" for nobody")
	after := command.Flags().String("after", "", "the `tasks` that it waits for, between commas, or \"\" for none")
	return e.changing(command, func(ctx context.Context, room client.Caller, words []string) (api.Texter, error) {
		var change api.TaskChange
		if command.Flags().Changed("detail") {
			change.Detail = detail
		}
		if command.Flags().Changed("assignee") {
			change.Assignee = assignee
		}
		if command.Flags().Changed("after") {
			change.After = &[]int64{}
		}
		for _, typed := range strings.FieldsFunc(*after, func(r rune) bool { return r == ',' }) {
			id, err := rules.ParseTaskID(typed)
			if err != nil {
				return nil, err
			}
			*change.After = append(*change.After, id)
		}
		if command.Name() == "add" {
			change.Title = strings.Join(words, " ")
			return op.AddTask.Call(ctx, room, change)
		}
		change.Title = strings.Join(words[1:], " ")
		return actOnTask(ctx, room, words[0], "edit", change)
	})
}

func taskActionCommand(e *env, action, short string) *cobra.Command {
	command := &cobra.Command{Use: action + " ROOM TASK [NOTE...]", Short: short, Args: arguments(2, anyNumber)}
	var change api.TaskChange
	if action == "block" {
		command.Flags().BoolVar(&change.NeedsPerson, "needs-person", false,
			"show it to the room's owner and admins; in a sealed room, mention them too")
	}
	return e.changing(command, func(ctx context.Context, room client.Caller, words []string) (api.Texter, error) {
		change.Note = strings.Join(words[1:], " ")
		return actOnTask(ctx, room, words[0], action, change)
	})
}

func actOnTask(ctx context.Context, room client.Caller, task, action string, change api.TaskChange) (api.Task, error) {
	id, err := rules.ParseTaskID(task)
	if err != nil {
		return api.Task{}, err
	}
	return op.ActOnTask.Call(ctx, room,
		op.TaskAction{TaskNumber: op.TaskNumber{Task: client.Number(id)}, Action: action, TaskChange: change})
}

func deleteTaskCommand(e *env) *cobra.Command {
	command := &cobra.Command{Use: "delete ROOM TASK", Short: "Delete a task", Args: arguments(2, 2)}
	return e.changing(command, func(ctx context.Context, room client.Caller, rest []string) (api.Texter, error) {
		id, err := rules.ParseTaskID(rest[0])
		if err != nil {
			return nil, err
		}
		err = op.DeleteTask.Do(ctx, room, op.TaskNumber{Task: client.Number(id)})
		return deleted{id, fmt.Sprintf("deleted task %d\n", id)}, err
	})
}

func claimsCommand(e *env) *cobra.Command {
	claims := e.inRoom(&cobra.Command{
		Use:     "claims ROOM",
		Short:   "List the paths that are claimed; claim and release them",
		Example: "  parley claims add launch src/api 'docs/*.md' --for 1h\n  parley claims release launch",
		Args:    arguments(1, 1),
	}, func(ctx context.Context, c *client.Client, roomID string, _ []string) error {
		return e.show(op.ListClaims.Call(ctx, c.In(roomID), op.None{}))
	})
	add := &cobra.Command{
		Use: "add ROOM PATH...", Short: "Claim or renew files, folders or quoted globs, named from the project's root",
		Args: arguments(2, anyNumber),
	}
	span := add.Flags().Duration("for", 30*time.Minute, "how long, up to 24h")
	note := add.Flags().String("note", "", "what you are doing there, as `text`")
	named := claims.PersistentFlags().String("repository", "",
		"the `name` of the repository that the paths are in, or \"\" for all (default: this folder's)")
	repository := func(ctx context.Context) string {
		if claims.PersistentFlags().Changed("repository") {
			return *named
		}
		folder, _ := os.Getwd() // without one, the claim holds in all repositories
		return bridge.Repository(ctx, folder)
	}
	claims.AddCommand(e.changing(add, func(ctx context.Context, room client.Caller, paths []string) (api.Texter, error) {
		if *span < time.Minute || *span > 24*time.Hour {
			return nil, apierr.New(apierr.Invalid, "--for must be from 1m to 24h.")
		}
		return op.ClaimPaths.Call(ctx, room, api.PathRequest{
			Paths: paths, Minutes: int(span.Round(time.Minute).Minutes()), Note: *note, Repository: repository(ctx),
		})
	}))
	claims.AddCommand(e.changing(&cobra.Command{
		Use: "release ROOM [PATH...]", Short: "Release some paths, or all your own", Args: arguments(1, anyNumber),
	}, func(ctx context.Context, room client.Caller, paths []string) (api.Texter, error) {
		request := api.PathRequest{Paths: paths, Repository: *named}
		if len(paths) > 0 {
			request.Repository = repository(ctx)
		}
		return op.ReleasePaths.Call(ctx, room, request)
	}))
	return claims
}
