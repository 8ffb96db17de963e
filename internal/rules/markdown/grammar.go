package markdown

import (
	"archive/zip"
	_ "embed"
	"encoding/xml"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/dlclark/regexp2/v2"
)

// languages lists what is highlighted: chroma's name first, then other spellings.
// After a change, run `go generate`.
var languages = []string{
	"bash sh shell zsh ksh", "console shell-session", "powershell pwsh ps1",
	"c h", "cpp c++ cc cxx hpp", "csharp c# cs", "objective-c objc", "go golang", "rust rs", "zig",
	"java", "kotlin kt kts", "scala", "groovy gradle", "swift", "dart",
	"javascript js mjs cjs", "jsx", "typescript ts tsx", "html htm", "css", "scss",
	"python py python3", "ruby rb", "php", "perl pl", "lua", "r", "elixir ex exs", "haskell hs",
	"sql mysql sqlite", "postgresql postgres psql pgsql", "graphql gql", "protobuf proto",
	"json jsonc jsonl json5", "yaml yml", "toml", "ini cfg", "xml svg",
	"diff patch", "docker dockerfile", "make makefile", "cmake", "terraform tf hcl", "nix", "nginx",
}

// A grammar is one language's rules, compiled on first use.
type grammar struct {
	name     string
	once     sync.Once
	compiled map[string][]rule
}

// rules returns the rules of each of the grammar's states.
func (g *grammar) rules(budget *budget) map[string][]rule {
	g.once.Do(func() {
		budget.exempt(func() { g.compiled = compileGrammar(loadGrammar(g.name)) })
	})
	return g.compiled
}

var grammars = indexGrammars()

// A match is interrupted between matchTimeout and matchTimeout plus two clock periods.
const (
	matchTimeout     = 4 * time.Millisecond
	matchClockPeriod = 2 * time.Millisecond
)

func init() {
	// The period is global and unsynchronized, and its default is a whole render's 100 ms.
	regexp2.SetTimeoutCheckPeriod(matchClockPeriod)
}

func indexGrammars() map[string]*grammar {
	index := map[string]*grammar{}
	for _, spellings := range languages {
		names := strings.Fields(spellings)
		shared := &grammar{name: names[0]}
		for _, name := range names {
			index[name] = shared
		}
	}
	return index
}

// A rule is one of chroma's, with a short timeout, and with an emitter that our lexer can run.
type rule struct {
	pattern *regexp2.Regexp
	emitter emitter
	mutator chroma.Mutator // It changes the lexer's state, and may be nil.
}

// storedGrammars are chroma's for our languages. Its package lexers would read all its hundreds whenever a program
// starts, which is most of the time that a parley command takes.
//
//go:generate go test -run TestStoredGrammarsAreChromas . -update
//go:embed grammars.zip
var storedGrammars string

// loadGrammar cannot fail, since a test loads each of the languages.
func loadGrammar(name string) *chroma.RegexLexer {
	files, err := zip.NewReader(strings.NewReader(storedGrammars), int64(len(storedGrammars)))
	if err != nil {
		panic(err)
	}
	return chroma.MustNewXMLLexer(files, name+".xml")
}

// compileGrammar compiles a private copy of chroma's rules, so that their timeouts can be shortened.
func compileGrammar(original *chroma.RegexLexer) map[string][]rule {
	hook := &compileHook{}
	chroma.MustNewLexer(original.Config(), func() chroma.Rules {
		return original.MustRules().Merge(chroma.Rules{"hook": {{Mutator: hook}}})
	}).MustRules()

	states := map[string][]rule{}
	for state, rules := range hook.compiled {
		for _, r := range rules {
			r.Regexp.MatchTimeout = matchTimeout
			states[state] = append(states[state], rule{r.Regexp, readEmitter(r.Type), r.Mutator})
		}
	}
	return states
}

// compileHook is a chroma.LexerMutator, which chroma calls with a lexer's rules while it compiles them.
type compileHook struct {
	chroma.Mutator
	compiled chroma.CompiledRules
}

// MutateLexer removes the hook's own state, since chroma calls it for as long as it is there.
func (h *compileHook) MutateLexer(rules chroma.CompiledRules, state string, _ int) error {
	h.compiled = rules
	delete(rules, state)
	return nil
}

// An emitter says how matched text becomes tokens. It is an element of chroma's XML format for grammars:
// <token type>, <using lexer>, <usingself state>, or <bygroups> with an emitter for each group.
type emitter struct {
	Type   chroma.TokenType `xml:"type,attr"`
	Lexer  string           `xml:"lexer,attr"`
	State  string           `xml:"state,attr"`
	Groups []emitter        `xml:",any"`
	// Wrapped is the <bygroups> within a <usingbygroup>. The language that such a group names is not looked up.
	Wrapped *emitter `xml:"emitters"`
}

func readEmitter(original chroma.Emitter) emitter {
	if kind, ok := original.(chroma.TokenType); ok {
		return emitter{Type: kind}
	}
	element, err := xml.Marshal(original)
	var read emitter
	if err != nil || xml.Unmarshal(element, &read) != nil {
		return emitter{} // The rule has no emitter, so its text stays plain.
	}
	if read.Wrapped != nil {
		return *read.Wrapped
	}
	return read
}
