package markdown

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write grammars.zip from the version of chroma in go.mod")

func TestStoredGrammarsAreChromas(t *testing.T) {
	t.Parallel()
	if *update {
		storeGrammars(t)
		return
	}
	for _, name := range languageNames() {
		require.Equal(t, spellOut(t, chromasGrammar(name)), spellOut(t, loadGrammar(name)), "%s: run go generate", name)
	}
}

// chromasGrammar has only rules that can be written as XML.
func chromasGrammar(name string) *chroma.RegexLexer {
	original := lexers.Get(name).(*chroma.RegexLexer)
	rules := original.MustRules().Clone()
	for _, state := range rules {
		for i, rule := range state {
			if _, err := xml.Marshal(rule); err != nil {
				// An emitter written in Go has no XML form. Our languages have one, for Go's raw strings.
				state[i].Type = chroma.LiteralString
			}
		}
	}
	return chroma.MustNewLexer(original.Config(), func() chroma.Rules { return rules })
}

// spellOut gives all that decides how a grammar is compiled, in a fixed order.
func spellOut(t *testing.T, grammar *chroma.RegexLexer) []string {
	t.Helper()
	config, rules := grammar.Config(), grammar.MustRules()
	lines := []string{fmt.Sprint(config.CaseInsensitive, config.DotAll, config.NotMultiline)}
	for _, state := range slices.Sorted(maps.Keys(rules)) {
		for _, rule := range rules[state] {
			mutator, err := xml.Marshal(rule.Mutator)
			require.NoError(t, err)
			emitter, err := xml.Marshal(rule.Type)
			require.NoError(t, err)
			lines = append(lines, fmt.Sprintf("%s %q %s %s", state, rule.Pattern, emitter, mutator))
		}
	}
	return lines
}

func storeGrammars(t *testing.T) {
	t.Helper()
	var stored bytes.Buffer
	archive := zip.NewWriter(&stored)
	for _, name := range languageNames() {
		text, err := chroma.Marshal(chromasGrammar(name))
		require.NoError(t, err)
		file, err := archive.Create(name + ".xml")
		require.NoError(t, err)
		_, err = file.Write(text)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, os.WriteFile("grammars.zip", stored.Bytes(), 0o600))
}
