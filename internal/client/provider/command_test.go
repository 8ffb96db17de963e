package provider_test

import (
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/client/provider"
	"github.com/parley/parley/internal/client/provider/providertest"
	"github.com/parley/parley/internal/client/sandbox"
)

// TestMain returns the tests a home of their own, since providers read and make folders there.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{
		"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
		"XDG_STATE_HOME", "XDG_CACHE_HOME",
	} {
		os.Unsetenv(name)
	}
	ownersHome = os.Getenv("HOME")
	os.Setenv("HOME", home)
	os.Setenv("USERPROFILE", home)
	m.Run()
}

// ownersHome has npm's settings.
var ownersHome string

type reply = providertest.Reply

var agents = []string{"claude", "codex", "gemini", "copilot", "kilo"}

func standIn(t *testing.T, name string, write bool, replies ...reply) (*provider.Provider, *providertest.StandIn) {
	t.Helper()
	program := providertest.New(t, name, replies...)
	p, err := provider.New(provider.Settings{
		Name: name, Command: []string{program.Path}, Folder: program.Dir, Write: write,
		AllowWrite: []string{program.Dir}, // where a stand-in records its calls
		AllowRead:  sandbox.Existing(program.Path),
		Unconfined: sandbox.Check() != nil,
	})
	require.NoError(t, err)
	return p, program
}

func TestEachAgentAnswersResumesAndLosesASession(t *testing.T) {
	const prompt = "--help `id` $(date) 'a' \"b\" {model}\n第二行"
	for _, name := range agents {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, program := standIn(t, name, true, reply{Text: "one\n\ntwo", Tools: []string{"search"}}, reply{Text: "again"},
				reply{LoseSession: true})
			var progress []string
			first, err := p.Run(t.Context(), provider.Request{
				Prompt: prompt, Progress: func(line string) { progress = append(progress, line) },
			})
			require.NoError(t, err)
			assert.Equal(t, "one\n\ntwo", first.Text)
			assert.Contains(t, progress, "search")
			require.True(t, p.Resumes())
			require.NotEmpty(t, first.Session)

			second, err := p.Run(t.Context(), provider.Request{Prompt: "more", Model: " a/b:7b ", Session: first.Session})
			require.NoError(t, err)
			assert.Equal(t, provider.Answer{Text: "again", Session: first.Session}, second)

			_, err = p.Run(t.Context(), provider.Request{Prompt: "more", Session: first.Session})
			require.ErrorIs(t, err, provider.ErrSessionLost)
			_, err = p.Run(t.Context(), provider.Request{Prompt: "more"})
			require.Error(t, err)
			require.NotErrorIs(t, err, provider.ErrSessionLost, "a run without a session would be retried for ever")

			calls := program.Calls()
			assert.Equal(t, prompt, calls[0].Prompt)
			assert.NotContains(t, strings.Join(calls[0].Args, " "), "$(date)")
			assert.Equal(t, filepath.Base(program.Dir), filepath.Base(calls[0].Folder))
			assert.Equal(t, []string{"", ""}, []string{calls[0].Model(), calls[0].Session()})
			assert.Equal(t, []string{"a/b:7b", first.Session}, []string{calls[1].Model(), calls[1].Session()})

			models, err := p.Models(t.Context())
			require.NoError(t, err)
			if name == "claude" {
				assert.Contains(t, models, "sonnet")
			} else {
				assert.Equal(t, []string{"small", "large"}, models)
			}
		})
	}
}

func TestAgentsAreReadOnlyUnlessToldOtherwiseEvenWhenResumed(t *testing.T) {
	for name, flags := range map[string][]string{
		"claude":  {"--tools=Read,Glob,Grep", "--permission-mode=dontAsk"},
		"gemini":  {"--approval-mode=default"},
		"copilot": {"--available-tools=view,grep,glob", "--deny-tool=write"},
	} {
		for _, write := range []bool{false, true} {
			p, program := standIn(t, name, write)
			_, err := p.Run(t.Context(), provider.Request{Session: "s1"})
			require.NoError(t, err)
			for _, flag := range flags {
				assert.Equal(t, !write, slices.Contains(program.Calls()[0].Args, flag), "%s %s", name, flag)
			}
		}
	}
}

func TestGeminisPolicyIsThereForTheRunAlone(t *testing.T) {
	p, program := standIn(t, "gemini", false, reply{Hang: true, Tools: []string{"glob"}})
	var path string
	_, err := p.Run(t.Context(), provider.Request{Progress: func(string) {
		defer program.Release()
		for _, arg := range program.Calls()[0].Args {
			if value, ok := strings.CutPrefix(arg, "--policy="); ok {
				path = value
			}
		}
		policy, _ := os.ReadFile(path)
		assert.Contains(t, string(policy), "toolName = \"*\"\ndecision = \"deny\"")
	}})
	require.NoError(t, err)
	require.NotEmpty(t, path)
	assert.NoFileExists(t, path)
}

func TestNoValueCanPassForAFlag(t *testing.T) {
	p, program := standIn(t, "codex", false)
	for _, value := range []string{
		"--yolo", "-s", "a b", "a\n--yolo", "a&b", "%PATH%", `a"b`, "{session}", strings.Repeat("a", 201),
	} {
		_, err := p.Run(t.Context(), provider.Request{Model: value})
		require.ErrorContains(t, err, "is not a model's name")
		_, err = p.Run(t.Context(), provider.Request{Session: value})
		require.ErrorIs(t, err, provider.ErrSessionLost)
	}
	assert.Empty(t, program.Calls())
}

func TestSecretsStayOutOfTheEnvironment(t *testing.T) {
	for _, name := range []string{"PARLEY_TOKEN", "PARLEY_KEY", "parley_url", "CLAUDECODE", "COPILOT_ALLOW_ALL"} {
		t.Setenv(name, "withheld")
	}
	t.Setenv("PROVIDERS_OWN_KEY", "passed")
	p, program := standIn(t, "claude", false)
	_, err := p.Run(t.Context(), provider.Request{})
	require.NoError(t, err)
	env := program.Calls()[0].Env
	assert.True(t, slices.Contains(env, "PROVIDERS_OWN_KEY=passed"))
	assert.False(t,
		slices.ContainsFunc(env, func(variable string) bool { return strings.HasSuffix(variable, "=withheld") }))
}

func TestACustomCommandPrintsItsAnswer(t *testing.T) {
	program := providertest.New(t, "mine", reply{Raw: "\uFEFF\n    code\n\x1b[1mbold\x1b[0m\x00\n"})
	p, err := provider.New(provider.Settings{
		Name: " Custom ", Command: []string{"./mine", "-m", "{model}", "$HOME"}, Folder: program.Dir, Write: true,
		AllowRead: sandbox.Existing(program.Path), Unconfined: sandbox.Check() != nil,
	})
	require.NoError(t, err)
	assert.False(t, p.Resumes())
	_, err = p.Run(t.Context(), provider.Request{})
	require.ErrorContains(t, err, "no model is chosen")

	answer, err := p.Run(t.Context(), provider.Request{Model: "small", Session: "old"})
	require.NoError(t, err)
	assert.Equal(t, provider.Answer{Text: "    code\nbold"}, answer)
	assert.Equal(t, []string{"-m", "small", "$HOME"}, program.Calls()[0].Args)
}

func TestFailuresNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		name  string
		reply reply
		want  string
	}{
		{"claude", reply{Fail: strings.Repeat("noise\n", 1e5) + "\x1b[31mnot signed in"}, "noise not signed in"},
		{"claude", reply{Raw: `{"type":"result","is_error":true,"result":"Credit is low"}`}, "claude: Credit is low"},
		{"claude", reply{Raw: "Welcome!\n"}, "nothing that Parley understands"},
		{"codex", reply{Raw: `{"type":"turn.failed","error":{"message":"quota"}}`, Fail: "noise"}, "codex: quota"},
		{"gemini", reply{Raw: `{"type":"result","status":"error","error":{"message":"quota"}}`}, "gemini: quota"},
		{"copilot", reply{Raw: `{"type":"session.error","data":{"message":"quota"}}`}, "copilot: quota"},
		{"kilo", reply{Raw: `{"type":"error","sessionID":"s","error":{"data":{"message":"quota"}}}`}, "kilo: quota"},
		{"custom", reply{Raw: strings.Repeat(strings.Repeat("y", 1023)+"\n", 1025)}, "passed 1 MiB"},
	} {
		p, _ := standIn(t, c.name, true, c.reply)
		_, err := p.Run(t.Context(), provider.Request{})
		require.ErrorContains(t, err, c.want)
		assert.Less(t, len(err.Error()), 600)
	}
}

func TestTheAnswerIsTheLastThingSaid(t *testing.T) {
	for name, output := range map[string]string{
		"claude": `{"type":"user","message":{"content":"text, not blocks"}}
			{"type":"result","result":"done","session_id":"s"}`,
		"codex": `{"type":"item.completed","item":{"type":"agent_message","text":"looking"}}
			{"type":"item.completed","item":{"type":"agent_message","text":"done"}}
			{"type":"error","message":"Reconnecting... 1/5"}
			{"type":"turn.completed"}`,
		"gemini": `Loaded cached credentials.
			{"type":"message","role":"assistant","content":"looking"}
			{"type":"tool_use","tool_name":"glob"}
			{"type":"error","severity":"warning","message":"slow"}
			{"type":"message","role":"assistant","content":"do"}
			{"type":"message","role":"assistant","content":"ne"}
			{"type":"result","status":"success"}`,
		"copilot": `{"type":"tool.execution_start","data":{"toolName":"patch","arguments":"text"}}
			{"type":"assistant.message","data":{"content":"done"}}
			{"type":"assistant.message","data":{"content":"a subagent","parentToolCallId":"1"}}`,
	} {
		p, _ := standIn(t, name, false, reply{Raw: strings.ReplaceAll(output, "\n", "\r\n")})
		answer, err := p.Run(t.Context(), provider.Request{})
		require.NoError(t, err, name)
		assert.Equal(t, "done", answer.Text, name)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("OPENROUTER_API_KEY", "")
	for want, settings := range map[string]provider.Settings{
		"choose one of claude, codex":           {Name: "clod"},
		"claude is not on the PATH; install it": {Name: "claude"},
		"is not a folder":                       {Name: "claude", Folder: filepath.Join(t.TempDir(), "gone")},
		"takes no URL":                          {Name: "claude", URL: "http://localhost"},
		"kilo: unconfined, it cannot be kept":   {Name: "kilo", Unconfined: true},
		"custom: unconfined, it cannot be kept": {Name: "custom", Command: []string{"x"}, Unconfined: true},
		"no command is set":                     {Name: "custom", Write: true},
		"takes no command":                      {Name: "ollama", Command: []string{"x"}},
		"openai: set the URL":                   {Name: "openai"},
		"ollama: set the URL":                   {Name: "ollama", URL: "localhost:11434"},
		"OPENROUTER_API_KEY is empty":           {Name: "openrouter"},
	} {
		_, err := provider.New(settings)
		assert.ErrorContains(t, err, want)
	}
}
