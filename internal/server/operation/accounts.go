package operation

import (
	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
)

func init() {
	handle(op.Me, func(c *Call, _ op.None) (api.Me, error) {
		return c.Person.Me(), nil
	})
	handle(op.UpdateAccount, func(c *Call, change api.AccountChange) (api.Me, error) {
		person, err := c.Accounts.Update(c.Ctx, *c.Person, change)
		return person.Me(), err
	})
	handleVoid(op.DeleteAccount, func(c *Call, deletion api.AccountDeletion) error {
		return c.Billing.DeleteAccount(c.Ctx, *c.Person, deletion)
	})
	handleVoid(op.SetPassword, func(c *Call, in op.PasswordInput) error {
		return c.Accounts.SetPassword(c.Ctx, *c.Person, in.Current, in.Password)
	})
	handle(op.ListSessions, func(c *Call, _ op.None) ([]api.Session, error) {
		return c.Accounts.Sessions(c.Ctx, *c.Person)
	})
	handleVoid(op.SignOutEverywhere, func(c *Call, _ op.None) error {
		return c.Accounts.SignOutEverywhere(c.Ctx, *c.Person)
	})
	handleVoid(op.EndSession, func(c *Call, item op.Item) error {
		return c.Accounts.SignOutSession(c.Ctx, *c.Person, item.ID)
	})
	handle(op.ListTokens, func(c *Call, _ op.None) ([]api.Token, error) {
		return c.Accounts.Tokens(c.Ctx, *c.Person)
	})
	handle(op.CreateToken, func(c *Call, in op.NewToken) (api.Token, error) {
		return c.Accounts.CreateToken(c.Ctx, *c.Person, in.Name, in.Scope)
	})
	handleVoid(op.RevokeToken, func(c *Call, item op.Item) error {
		return c.Accounts.RevokeToken(c.Ctx, *c.Person, item.ID)
	})

	handle(op.Subscription, func(c *Call, in op.Payer) (api.Subscription, error) {
		tenant, err := c.Accounts.Tenant(c.Ctx, *c.Person, in.Team, api.RankMember)
		if err != nil {
			return api.Subscription{}, err
		}
		return c.Billing.Subscription(c.Ctx, tenant)
	})
	handle(op.Checkout, func(c *Call, in op.PlanInput) (api.Redirect, error) {
		tenant, err := c.Accounts.Tenant(c.Ctx, *c.Person, in.Team, api.RankOwner)
		if err != nil {
			return api.Redirect{}, err
		}
		url, err := c.Billing.Checkout(c.Ctx, tenant, in.Plan)
		return api.Redirect{URL: url}, err
	})
	handle(op.Portal, func(c *Call, in op.Payer) (api.Redirect, error) {
		tenant, err := c.Accounts.Tenant(c.Ctx, *c.Person, in.Team, api.RankOwner)
		if err != nil {
			return api.Redirect{}, err
		}
		url, err := c.Billing.Portal(c.Ctx, tenant)
		return api.Redirect{URL: url}, err
	})
}
