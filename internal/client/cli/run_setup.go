package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/runner"
	"github.com/parley/parley/internal/rules/token"
)

// findRunner returns this folder's agent that the flags mean. If there is none, the settings are empty.
func (o *runOptions) findRunner() (profile runner.Profile, settings runner.Settings, err error) {
	if profile.Folder, err = runner.ResolveFolder("."); err != nil {
		return profile, settings, err
	}
	if o.agent != "" {
		if profile.Agent, err = uuid.Parse(strings.TrimSpace(o.agent)); err != nil {
			return profile, settings, apierr.New(apierr.Invalid,
				"--agent takes an agent's ID, from the line on its card. To go by a name, use --name.")
		}
		settings, err = profile.Settings()
		return profile, settings, err
	}
	profiles, err := runner.Profiles(profile.Folder)
	maps.DeleteFunc(profiles, func(_ runner.Profile, s runner.Settings) bool {
		if o.name != "" {
			return !client.SameName(s.Name, o.name)
		}
		return o.provider != "" && !client.SameName(s.Provider, o.provider)
	})
	var choices []string
	for profile, settings = range profiles {
		choices = append(choices, settings.Name+" ("+profile.Agent.String()+")")
	}
	slices.Sort(choices)
	if len(choices) > 1 {
		err = apierr.New(apierr.Invalid, "This folder has several agents. Choose one with --name or --agent: %s",
			strings.Join(choices, ", "))
	}
	return profile, settings, err
}

// setUpRunner finds or makes the agent, and stores its settings.
func (e *env) setUpRunner(ctx context.Context, o *runOptions) (runner.Profile, error) {
	login, err := client.LoadLogin()
	if err == nil && o.agent == "" {
		o.agent, err = e.agentOfLogin(ctx, login, o.server)
	}
	if err != nil {
		return runner.Profile{}, err
	}
	profile, settings, err := o.findRunner()
	if err == nil {
		err = o.apply(&settings, profile.Folder) // Check first, or a mistyped flag would leave an unused agent behind.
	}
	if err != nil {
		return profile, err
	}
	rooms, err := e.resolveRunnerRooms(ctx, o.rooms, login, settings)
	if err != nil {
		return profile, err
	}
	switch {
	case o.agent != "":
		err = e.adoptAgent(ctx, profile.Agent, &settings, o.server, login)
	case settings.Key == "":
		err = e.makeAgent(ctx, &profile, &settings, cmp.Or(o.name, settings.Provider), rooms)
	}
	if err != nil {
		return profile, err
	}
	err = profile.Change(ctx, func(stored *runner.Settings) error {
		stored.Name, stored.Server, stored.Key = settings.Name, settings.Server, settings.Key
		return o.apply(stored, profile.Folder)
	})
	for _, room := range rooms {
		if err == nil {
			err = e.joinAsRunner(ctx, settings, room)
		}
	}
	return profile, err
}

// agentOfLogin returns the agent's ID if the login is an agent's key, and otherwise "".
func (e *env) agentOfLogin(ctx context.Context, login client.Login, server string) (string, error) {
	if server != "" {
		return "", apierr.New(apierr.Invalid,
			"--server goes with --agent. To make a new agent on that server, run `parley login %s` first.", server)
	}
	if !strings.HasPrefix(login.Token, token.AgentPrefix) {
		return "", nil
	}
	c, err := e.client()
	if err != nil {
		return "", err
	}
	me, err := c.AgentMe(ctx)
	return me.ID.String(), err
}

// resolveRunnerRooms finds names among the person's rooms, which the agent does not know yet. Without a login it leaves
// them as they are.
func (e *env) resolveRunnerRooms(
	ctx context.Context, rooms []string, login client.Login, s runner.Settings,
) ([]string, error) {
	if login.Token == "" || (s.Server != "" && !client.SameServer(s.Server, login.URL)) {
		return rooms, nil
	}
	ids := make([]string, len(rooms))
	for i, room := range rooms {
		_, id, err := e.room(ctx, room)
		if err != nil {
			return nil, err
		}
		ids[i] = id
	}
	return ids, nil
}

func (e *env) joinAsRunner(ctx context.Context, s runner.Settings, room string) error {
	c, err := e.connect(s.Server, s.Key)
	if err != nil {
		return err
	}
	id, err := c.ResolveRoom(ctx, room)
	if err == nil {
		_, err = op.Join.Call(ctx, c.In(id), op.JoinInput{})
	}
	return err
}

func (e *env) makeAgent(
	ctx context.Context, profile *runner.Profile, s *runner.Settings, name string, rooms []string,
) error {
	c, err := e.client()
	if err != nil {
		return err
	}
	card, err := c.CreateAgent(ctx, name, rooms...)
	profile.Agent, s.Name, s.Server, s.Key = card.ID, card.Name, c.URL(), card.Key
	return err
}

// adoptAgent uses an existing agent. It tries the stored key, then PARLEY_TOKEN, and then asks the user to paste one. A
// known key is sent only to the server that it belongs to.
func (e *env) adoptAgent(
	ctx context.Context, agent uuid.UUID, s *runner.Settings, server string, login client.Login,
) error {
	c, err := e.connect(cmp.Or(server, s.Server, login.URL), "")
	if err != nil {
		return err
	}
	try := func(key string) error {
		me, err := c.With(key).AgentMe(ctx)
		if err != nil {
			return err
		}
		if me.ID != agent {
			return apierr.New(apierr.Unauthenticated,
				"That is the key of another agent, %q. Copy this one's from its card.", me.Name)
		}
		s.Name, s.Server, s.Key = me.Name, c.URL(), key
		return nil
	}
	for _, known := range []client.Login{{URL: s.Server, Token: s.Key}, login} {
		if strings.HasPrefix(known.Token, token.AgentPrefix) && client.SameServer(known.URL, c.URL()) {
			if err := try(known.Token); !apierr.Is(err, apierr.Unauthenticated) {
				return err
			}
		}
	}
	pasted, err := e.readSecret(ctx, "Paste the agent's key or connector link (it will not be shown): ")
	if err != nil {
		return err
	}
	key := strings.TrimSpace(pasted[strings.LastIndexByte(pasted, '/')+1:])
	if !strings.HasPrefix(key, token.AgentPrefix) || !token.IsCredential(key) {
		return apierr.New(apierr.Unauthenticated, "The agent's key is needed, on standard input or in PARLEY_TOKEN. "+
			"It starts with %s; New key on its card at %s/agents gives one.", token.AgentPrefix, c.URL())
	}
	return try(key)
}
