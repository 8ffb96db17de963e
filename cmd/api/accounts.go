package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/app"
)

var signinLinkCommand = &cobra.Command{
	Use:   "signin-link EMAIL",
	Short: "Print a one-time sign-in link, and make the account if an address has none; takes a sign-in name too",
	Args:  arguments(1),
	RunE: configured(func(ctx context.Context, config app.Config, args []string) error {
		var link string
		err := app.WithAccounts(ctx, config, logger, func(accounts *account.Service) error {
			person, err := accounts.FindOrCreate(ctx, args[0])
			if err == nil {
				link, err = accounts.NewSigninLink(ctx, person.ID)
			}
			return err
		})
		if err == nil {
			fmt.Println(link)
		}
		return err
	}),
}

var resetPasswordCommand = &cobra.Command{
	Use:   "reset-password NAME",
	Short: "End the password and sessions of a sign-in name or address, and print a one-time link for choosing a new one",
	Args:  arguments(1),
	RunE: configured(func(ctx context.Context, config app.Config, args []string) error {
		return app.WithAccounts(ctx, config, logger, func(accounts *account.Service) error {
			person, err := accounts.FindPerson(ctx, args[0])
			if err != nil {
				return err
			}
			link, err := accounts.ResetPassword(ctx, person)
			if err == nil {
				fmt.Printf("%s has no password now, and is signed out everywhere. Send them this link to choose a new one:\n%s\n",
					person.Handle(), link)
			}
			return err
		})
	}),
}

var setPlanCommand = &cobra.Command{
	Use:   "set-plan EMAIL|TEAM_ID PLAN",
	Short: fmt.Sprintf("Grant one of the plans %v without payment, or take the grant away with `default`", plan.All),
	Args:  arguments(2),
	RunE: configured(func(ctx context.Context, config app.Config, args []string) error {
		var granted *plan.Plan
		if args[1] != "default" {
			chosen, err := plan.Parse(args[1])
			if err != nil {
				return err
			}
			granted = &chosen
		}
		return app.WithAccounts(ctx, config, logger, func(accounts *account.Service) error {
			person, err := accounts.Find(ctx, args[0])
			if err != nil {
				return err
			}
			if err := accounts.Grant(ctx, person.ID, granted); err != nil {
				return err
			}
			if person, err = accounts.Get(ctx, person.ID); err != nil {
				return err
			}
			fmt.Printf("%s is on the %s plan\n", cmp.Or(person.Handle(), person.Name), person.Plan)
			if person.Invited() {
				fmt.Println("An invitation made this account, so it owns no rooms until it links a Google account.")
			}
			return nil
		})
	}),
}
