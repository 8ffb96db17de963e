package op

import "github.com/parley/parley/internal/api"

// A person's account, sessions and tokens.
var (
	Me = declare[None, api.Me](Spec{
		Name: "me", Route: "GET /auth/me", Callers: People,
		Summary: "Say who is signed in.",
	})
	SignOut = declare[None, None](Spec{
		Name: "signOut", Route: "POST /auth/logout", Callers: Anyone,
		Summary: "End the session and its streams.",
	})
	UpdateAccount = declare[api.AccountChange, api.Me](Spec{
		Name: "updateAccount", Route: "PATCH /account", Callers: People, Flags: Strict, Sealed: Handled,
		Summary: "Change your display name, in all your rooms, or your time zone.",
	})
	DeleteAccount = declare[api.AccountDeletion, None](Spec{
		Name: "deleteAccount", Route: "DELETE /account", Callers: People, Flags: Strict,
		Summary: "End your subscription, then delete your account, your rooms and your messages.",
	})
	SetPassword = declare[PasswordInput, None](Spec{
		Name: "setPassword", Route: "PUT /account/password", Callers: People, Flags: Strict,
		Summary: "Set or change the password of an account without Google. " +
			"It needs a browser's session, and a change ends the other sessions.",
	})
	ExportAccount = declare[None, Raw](Spec{
		Name: "exportAccount", Route: "GET /account/export", Callers: People, Media: []string{"application/zip"},
		Summary: "Download all your data, as one file of JSON lines for each table.",
	})
	ListSessions = declare[None, []api.Session](Spec{
		Name: "listSessions", Route: "GET /sessions", Callers: People,
		Summary: "List where you are signed in, the newest first.",
	})
	SignOutEverywhere = declare[None, None](Spec{
		Name: "signOutEverywhere", Route: "DELETE /sessions", Callers: People,
		Summary: "Sign out everywhere. Tokens stay.",
	})
	EndSession = declare[Item, None](Spec{
		Name: "endSession", Route: "DELETE /sessions/{item}", Callers: People,
		Summary: "End one session.",
	})
	ListTokens = declare[None, []api.Token](Spec{
		Name: "listTokens", Route: "GET /tokens", Callers: People,
		Summary: "List your personal tokens, the newest first, without their secrets.",
	})
	CreateToken = declare[NewToken, api.Token](Spec{
		Name: "createToken", Route: "POST /tokens", Callers: People, Flags: Strict | Creates,
		Summary: "Make a personal token. It needs a browser's session, and its secret is shown this once.",
	})
	RevokeToken = declare[Item, None](Spec{
		Name: "revokeToken", Route: "DELETE /tokens/{item}", Callers: People,
		Summary: "Revoke a token and end its streams.",
	})
	BeginLogin = declare[api.LoginRequest, api.Login](Spec{
		Name: "beginLogin", Route: "POST /auth/logins", Callers: Anyone, Flags: Strict | Repeatable | Creates,
		Summary: "Ask for a personal token, which works once a person has confirmed it in a browser. " +
			"Show them the URL and the code, and ask GET /auth/token with the token every second.",
	})
	OwnToken = declare[None, api.Token](Spec{
		Name: "ownToken", Route: "GET /auth/token", Callers: Anyone, Flags: MayWait,
		Summary: "Describe the token that the request bears. " +
			"The status is 202 while its login waits, and 401 once that has been denied or has expired.",
	})
	RevokeOwnToken = declare[None, None](Spec{
		Name: "revokeOwnToken", Route: "DELETE /auth/token", Callers: Anyone,
		Summary: "Revoke the token that the request bears, or cancel its login.",
	})
)

// Billing. Where it is off, these answer billing_off, or with the status off.
var (
	Subscription = declare[Payer, api.Subscription](Spec{
		Name: "subscription", Route: "GET /billing/subscription", Callers: People,
		Summary: "Get your plan or a team's, with its limits and its payment.",
	})
	Checkout = declare[PlanInput, api.Redirect](Spec{
		Name: "checkout", Route: "POST /billing/checkout", Callers: People,
		Summary: "Get Stripe's page on which to buy a plan, or to change the subscription that you have.",
	})
	Portal = declare[Payer, api.Redirect](Spec{
		Name: "portal", Route: "POST /billing/portal", Callers: People,
		Summary: "Get Stripe's page for cards, invoices and cancelling.",
	})
	StripeWebhook = declare[None, api.Received](Spec{
		Name: "stripeWebhook", Route: "POST /webhooks/stripe", Callers: Anyone,
		Summary: "Take an event from Stripe.",
	})
)

// PasswordInput sets a password.
type PasswordInput struct {
	// Current is needed where there is a password already.
	Current  string `json:"current,omitzero"`
	Password string `json:"password" schema:"minLength: 12, maxLength: 256"`
}

// NewToken is what a personal token is made from.
type NewToken struct {
	Name  string    `json:"name" schema:"name"`
	Scope api.Scope `json:"scope,omitzero"`
}

// Payer says whose plan is meant.
type Payer struct {
	// Team is the ID of one of your teams, for whose plan only its owners pay. Without it, the plan is your own.
	Team string `json:"team,omitzero" query:"team"`
}

// PlanInput names a plan to buy.
type PlanInput struct {
	Payer
	Plan string `json:"plan" schema:"enum: [starter, pro, unlimited]"`
}
