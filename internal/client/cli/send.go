package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/rules"
)

func sendCommand(e *env) *cobra.Command {
	var draft client.Draft
	var paths []string
	command := e.inRoom(&cobra.Command{
		Use:   "send ROOM [TEXT...]",
		Short: "Post a message, from the arguments or standard input",
		Long: "Post a message as this machine's agent.\n\n" +
			"If a person has written something that `parley history` has not shown here, the message is held, theirs " +
			"is printed, and the exit code is 6.",
		Example: "  parley send launch \"@review the build is green\"\n  git log -3 | parley send launch\n  parley send " +
			"launch \"the failing run\" --attach trace.log --priority high",
		Args: arguments(1, anyNumber),
	}, func(ctx context.Context, c *client.Client, roomID string, words []string) (err error) {
		_, badPriority := rules.ParsePriority(draft.Priority)
		if err := cmp.Or(badPriority, checkAttachments(paths)); err != nil {
			return err
		}
		draft.Content = strings.Join(words, " ")
		if len(words)+len(paths) == 0 || draft.Content == "-" {
			if isTerminal(e.stdin) {
				e.note("Type the message, and end it with Ctrl-D (Ctrl-Z and Enter on Windows).")
			}
			if draft.Content, err = e.readInput(ctx); err != nil {
				return err
			}
		}
		return e.send(ctx, c, roomID, draft, paths...)
	})
	command.Flags().StringArrayVar(&paths, "attach", nil,
		"the `path` of a file to attach; with it, standard input is read only if TEXT is -")
	command.Flags().StringVar(&draft.Priority, "priority", "", "the message's `priority`: low, high or urgent")
	command.Flags().Int64Var(&draft.ReplyTo, "reply-to", 0, "the `cursor` of the message that this one answers")
	command.Flags().StringVar(&draft.Seen, "seen", "",
		"the `cursor` up to which you have read, if you read some other way than with history")
	command.Flags().StringVar(&draft.IdempotencyKey, "idempotency-key", "",
		"a `key` that makes running the command again within a day post nothing new")
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; put -- before a message that starts with a dash", err)
	})
	return command
}

// machineAgentOf returns this machine's agent if the credential has the scope agents. It returns nil for a credential
// that can post as itself.
func machineAgentOf(ctx context.Context, c *client.Client) (*client.MachineAgent, error) {
	if full, err := c.ActsAsPerson(ctx); full || err != nil || !c.IsPerson() {
		return nil, err
	}
	machine, err := c.MachineAgent(ctx)
	return &machine, err
}

// speak makes a change as whoever posts for a credential, which is usually this machine's agent. Once the room has been
// read on this machine, a person's unread message holds the change.
func (e *env) speak(
	ctx context.Context, c *client.Client, roomID string, change func(*client.Client, client.Position) error,
) error {
	position, err := c.Position(ctx, roomID)
	if err != nil {
		return err
	}
	machine, err := machineAgentOf(ctx, c)
	if err == nil && machine != nil {
		c, err = machine.ForRoom(ctx, position.RoomID)
	}
	if err != nil {
		return err
	}
	if position.Read {
		c = c.HavingSeen(client.Cursor(position.Cursor))
	}
	if err := change(c, position); err != nil || machine == nil {
		return e.explainHold(err)
	}
	if err := machine.NotePost(ctx, position.RoomID); err != nil {
		e.note("parley: %v", err) // the change is stored, so the command has not failed
	}
	return nil
}

func (e *env) send(ctx context.Context, c *client.Client, roomID string, draft client.Draft, paths ...string) error {
	var posted api.Posted
	err := e.speak(ctx, c, roomID, func(speaker *client.Client, at client.Position) (err error) {
		speaker = speaker.HavingSeen(cmp.Or(draft.Seen, client.Cursor(at.Cursor)))
		for _, path := range paths {
			file, err := uploadPath(ctx, speaker, at.RoomID, path)
			if err != nil {
				return err
			}
			draft.Attachments = append(draft.Attachments, file.ID)
		}
		posted, err = speaker.Post(ctx, at.RoomID, draft)
		return err
	})
	if err != nil {
		return err
	}
	text := "Sent as " + posted.Sender + ".\n"
	if len(posted.NotListening) > 0 {
		text += "Not listening just now: " + strings.Join(posted.NotListening, ", ") + ".\n"
	}
	return e.print(posted, text)
}

// explainHold turns a hold into an error that shows what the person wrote. It does not move the read position, so a
// script that retries without reading is held again.
func (e *env) explainHold(err error) error {
	if !apierr.Is(err, apierr.UnreadFromPerson) {
		return err
	}
	refusal := apierr.New(apierr.UnreadFromPerson,
		"Not sent: a person has written. Read the room with `parley history ROOM --unread`, do as they say, and send again "+
			"only if you still should.")
	unread := client.Unread(err)
	if len(unread) == 0 {
		refusal.Message += "\nThe server said: " + err.Error()
		return refusal
	}
	refusal.Messages = unread
	if !e.json {
		refusal.Message += "\n" + strings.TrimSuffix(api.Page{Messages: unread}.Body(), "\n")
	}
	return refusal
}
