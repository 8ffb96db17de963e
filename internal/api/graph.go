package api

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// Triple is one fact of a room's knowledge graph. The types and labels of its ends belong to those nodes, in every
// triple.
type Triple struct {
	Source      string         `json:"source" schema:"maxLength: 200"`
	Predicate   string         `json:"predicate" schema:"maxLength: 200"`
	Target      string         `json:"target" schema:"maxLength: 200"`
	SourceType  string         `json:"sourceType,omitzero" schema:"maxLength: 200"`
	TargetType  string         `json:"targetType,omitzero" schema:"maxLength: 200"`
	SourceLabel string         `json:"sourceLabel,omitzero" schema:"maxLength: 200"`
	TargetLabel string         `json:"targetLabel,omitzero" schema:"maxLength: 200"`
	Label       string         `json:"label,omitzero" schema:"maxLength: 200"`
	Properties  jsontext.Value `json:"properties,omitzero"`
}

// Assertion is a list of triples, or one by itself.
type Assertion struct {
	Triple  `schema:"optional"`
	Triples []Triple `json:"triples,omitzero" schema:"maxItems: 500"`
}

// All gives its triples, whichever way they came.
func (a Assertion) All() []Triple {
	if a.Source+a.Predicate+a.Target+a.SourceType+a.TargetType+a.SourceLabel+a.TargetLabel+a.Label+
		string(a.Properties) == "" {
		return a.Triples
	}
	return append(a.Triples, a.Triple)
}

// TriplePattern matches the triples that have all that it names.
type TriplePattern struct {
	Source     string `json:"source,omitzero" query:"source"`
	Predicate  string `json:"predicate,omitzero" query:"predicate"`
	Target     string `json:"target,omitzero" query:"target"`
	SourceType string `json:"sourceType,omitzero" query:"sourceType"`
	TargetType string `json:"targetType,omitzero" query:"targetType"`
	// Node matches the triples that have it as their source or their target.
	Node string `json:"node,omitzero" query:"node"`
}

// GraphQuery is a question to the graph. With a Node it asks for that node's neighbourhood. Its numbers are as they
// were typed.
type GraphQuery struct {
	TriplePattern
	// Q matches the triples that contain this text in any field.
	Q      string `json:"q,omitzero" query:"q"`
	Depth  string `json:"depth,omitzero" query:"depth" schema:"type: integer, minimum: 1, maximum: 5, default: 1"`
	Limit  string `json:"limit,omitzero" query:"limit" schema:"type: integer, minimum: 1, maximum: 1000, default: 100"`
	Offset string `json:"offset,omitzero" query:"offset" schema:"cursor"`
}

// Triples answers a GraphQuery.
type Triples struct {
	Triples []Triple `json:"triples"`
	// Total is how many match, on all pages.
	Total int `json:"total"`
	// NextOffset is set when the answer was cut short.
	NextOffset int `json:"nextOffset,omitzero"`
	// Deeper is set when a neighbourhood goes on beyond the depth that was asked for.
	Deeper bool `json:"deeper,omitzero"`
}

// GraphChange says what an assertion or a retraction did, and how many triples the room has now.
type GraphChange struct {
	Added     int `json:"added"`
	Retracted int `json:"retracted"`
	Total     int `json:"total"`
}

// Text gives the text form.
func (c GraphChange) Text() string {
	if c.Retracted > 0 {
		return fmt.Sprintf("retracted %d; the graph has %d\n", c.Retracted, c.Total)
	}
	if c.Added > 0 {
		return fmt.Sprintf("added %d; the graph has %d\n", c.Added, c.Total)
	}
	return fmt.Sprintf("none added or retracted; the graph has %d\n", c.Total)
}

// graphTerm quotes what could otherwise pass for part of a triple's frame.
func graphTerm(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool {
		return r == ' ' || !unicode.IsPrint(r) || strings.ContainsRune(`"()[]{}>`, r)
	}) {
		return strconv.Quote(text)
	}
	return text
}

func describedTerm(name, kind, label string) string {
	text := graphTerm(name)
	if kind != "" {
		text += " (" + graphTerm(kind) + ")"
	}
	if label != "" {
		text += " [" + graphTerm(label) + "]"
	}
	return text
}

func (t Triple) line() string {
	line := describedTerm(t.Source, t.SourceType, t.SourceLabel) + " -" + describedTerm(t.Predicate, "", t.Label) + "-> " +
		describedTerm(t.Target, t.TargetType, t.TargetLabel)
	if len(t.Properties) > 0 {
		line += " " + string(t.Properties)
	}
	return line
}

// Text describes each node once, and stops before it is too long for an agent's context.
func (t Triples) Text() string {
	if t.Total == 0 {
		return "no triples match\n"
	}
	var lines strings.Builder
	shown, described := 0, map[string]bool{}
	for _, triple := range t.Triples {
		if lines.Len() > textBudget {
			break
		}
		if described[triple.Source] {
			triple.SourceType, triple.SourceLabel = "", ""
		}
		described[triple.Source] = true
		if described[triple.Target] {
			triple.TargetType, triple.TargetLabel = "", ""
		}
		described[triple.Target] = true
		lines.WriteString(Indent(triple.line(), textIndent))
		shown++
	}
	text := fmt.Sprintf("%d of %d triples:\n%s", shown, t.Total, lines.String())
	if unshown := len(t.Triples) - shown; unshown > 0 || t.NextOffset > 0 {
		text += fmt.Sprintf("cut short: go on with offset=%d\n", cmp.Or(t.NextOffset, t.Total)-unshown)
	}
	if t.Deeper {
		text += "there is more beyond this depth\n"
	}
	return text
}

// Noun implements ExportItem.
func (Triple) Noun() string { return "triple" }

// Markdown implements ExportItem.
func (t Triple) Markdown() string { return markdownSection("Triple", t.line()) }
