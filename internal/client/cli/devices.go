package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/client/terminal"
)

func devicesCommand(e *env) *cobra.Command {
	var admit, remove string
	var restored bool
	command := &cobra.Command{
		Use:   "devices ROOM",
		Short: "List a sealed room's devices with their fingerprints, or let one in or remove one",
		Long: "List a sealed room's mark and devices. " +
			"Compare the fingerprints with their holders by some other way than the server.\n\n" +
			"Only a person can admit or remove one, or accept a restore, so you confirm that in the browser and give " +
			"your passphrase.",
		Example: "  parley devices vault\n  parley devices vault --admit \"3f2a 91c0 77de 0b15 a4e8 62f9 c03d 58b1\"",
		Args:    arguments(1, 1),
	}
	command.Flags().StringVar(&admit, "admit", "", "give the room's key to the waiting device with this `fingerprint`")
	command.Flags().StringVar(&remove, "remove", "", "start a new key without the device with this `fingerprint`")
	command.Flags().BoolVar(&restored, "accept-restore", false,
		"go on from the room as it is now, once you know that the server's database was restored")
	command.MarkFlagsMutuallyExclusive("admit", "remove", "accept-restore")
	return e.inRoom(command, func(ctx context.Context, c *client.Client, roomID string, _ []string) error {
		room, err := sealed.Find(ctx, c, roomID)
		if room == nil {
			return cmp.Or(err, error(apierr.New(apierr.Invalid,
				"That room is not sealed, so it has no devices. `parley who ROOM` lists its members.")))
		}
		admits, removes := command.Flags().Changed("admit"), command.Flags().Changed("remove")
		if restored || admits || removes {
			if room, err = e.roomAsPerson(ctx, roomID); err != nil {
				return err
			}
		}
		switch {
		case restored:
			return e.acceptRestore(ctx, room)
		case admits:
			device, err := room.Admit(ctx, admit)
			return e.printDevice(device, "Let in a device of %s.\n", err)
		case removes:
			device, err := room.Remove(ctx, remove)
			return e.printDevice(device, "Removed a device of %s. The room has a new key, and a new ticket.\n", err)
		}
		roster, err := room.Roster(ctx)
		if err != nil {
			return err
		}
		return e.print(roster, rosterText(roster))
	})
}

// roomAsPerson returns a sealed room as the person has it, with their recovery key unlocked.
func (e *env) roomAsPerson(ctx context.Context, roomID string) (*sealed.Room, error) {
	c, err := e.personFor(ctx, decidingLifetime)
	if err == nil {
		err = e.unlock(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	return sealed.Find(ctx, c, roomID)
}

func (e *env) acceptRestore(ctx context.Context, room *sealed.Room) error {
	removed, err := room.AcceptRestore(ctx)
	if err != nil {
		return err
	}
	text := "This machine goes on from the room as the server has it now.\n"
	for _, device := range removed {
		text += fmt.Sprintf("Removed a device of %s again.\n", terminal.Line(device.Name))
	}
	return e.print(map[string]any{"removed": removed}, text)
}

func (e *env) printDevice(device sealed.Device, done string, err error) error {
	if err != nil {
		return err
	}
	return e.print(device, fmt.Sprintf(done, terminal.Line(device.Name)))
}

func rosterText(roster sealed.Roster) string {
	rows := [][]string{{"FINGERPRINT", "STATE", "ROLE", "NAME"}}
	for _, device := range roster.Devices {
		state := "in"
		if device.Here {
			state = "in, this machine"
		} else if device.Recovery {
			state = "in, passphrase"
		}
		rows = append(rows, []string{device.Fingerprint, state, string(device.Role), device.Name})
	}
	for _, device := range roster.Waiting {
		state := "waiting, no ticket"
		if device.Endorsed {
			state = "waiting, has the ticket"
		}
		if device.Yours {
			state += ", asks to be YOU"
		}
		rows = append(rows, []string{device.Fingerprint, state, string(device.Role), device.Name})
	}
	return fmt.Sprintf("The room's mark is %s, and its key is number %d.\n\n%s", roster.Mark, roster.Epoch, table(rows))
}
