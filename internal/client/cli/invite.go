package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
)

func inviteCommand(e *env) *cobra.Command {
	var agent, person string
	var subagent, admin bool
	command := &cobra.Command{
		Use:   "invite ROOM",
		Short: "Print the text that brings an agent into a room, or a link for a person",
		Example: "  parley invite launch                 # to paste into any agent\n" +
			"  parley invite launch --agent review  # an agent with a key of its own\n  parley invite launch --person Bob    " +
			"# a link that works once",
		Args: arguments(1, 1),
	}
	command.Flags().BoolVar(&subagent, "subagent", false, "the text for an agent that hands the room to a subagent")
	command.Flags().StringVar(&agent, "agent", "", "make an agent of this `name`, and show how to connect it")
	command.Flags().StringVar(&person, "person", "",
		"make a one-time link for the person of this `name`; you confirm it in the browser")
	command.Flags().BoolVar(&admin, "admin", false, "with --person, make them an admin")
	command.MarkFlagsMutuallyExclusive("subagent", "agent", "person")
	return e.inRoom(command, func(ctx context.Context, c *client.Client, roomID string, _ []string) error {
		room, err := sealed.Find(ctx, c, roomID)
		switch {
		case err != nil:
			return err
		case room != nil && !admin && !command.Flags().Changed("person") && !command.Flags().Changed("agent"):
			return e.inviteToSealed(ctx, room)
		case room != nil:
			e.note("The room is sealed, so they will also need its ticket, which `parley invite ROOM` prints. " +
				"An agent needs the parley command: hosted MCP cannot open the room.")
		}
		switch {
		case command.Flags().Changed("person"):
			return e.invitePerson(ctx, roomID, person, admin)
		case admin:
			return apierr.New(apierr.Invalid, "--admin needs --person NAME.")
		case !c.IsPerson():
			return errNeedsLogin
		case command.Flags().Changed("agent"):
			return e.inviteAgent(ctx, c, roomID, agent)
		}
		prompts, err := op.Prompts.Call(ctx, c.In(roomID), op.None{})
		if err != nil {
			return err
		}
		text := prompts.Default
		if subagent {
			text = prompts.Subagent
		}
		return e.print(prompts, strings.TrimSuffix(text, "\n")+"\n")
	})
}

func (e *env) invitePerson(ctx context.Context, roomID, label string, admin bool) error {
	c, err := e.personFor(ctx, time.Minute)
	if err != nil {
		return err
	}
	rank := api.RankMember
	if admin {
		rank = api.RankAdmin
	}
	invitation, err := op.Invite.Call(ctx, c.In(roomID), api.InvitationRequest{Label: label, Rank: rank})
	if err != nil {
		return err
	}
	return e.print(invitation, invitation.URL+"\n")
}

func (e *env) inviteAgent(ctx context.Context, c *client.Client, roomID, name string) error {
	card, err := c.CreateAgent(ctx, name, roomID)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Made the agent %s. Its key is shown this once: %s\n", card.Name, card.Key)
	for _, setup := range card.Clients {
		text += fmt.Sprintf("\n%s: %s\n%s", setup.Name, setup.Where, api.Indent(setup.Paste, "  "))
	}
	return e.print(card, text+"\nThen tell it:\n"+api.Indent(card.Prompt, "  "))
}
