package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

const notRun = "not run"

// A target bounds the ratio of Parley's figure to another.
type target struct {
	ratio   float64
	isFloor bool
}

func atLeast(ratio float64) target { return target{ratio: ratio, isFloor: true} }
func atMost(ratio float64) target  { return target{ratio: ratio} }

func (t target) metBy(ratio float64) bool {
	if t.isFloor {
		return ratio >= t.ratio
	}
	return ratio <= t.ratio
}

func (t target) String() string {
	if t.isFloor {
		return fmt.Sprint("≥ ", t.ratio)
	}
	return fmt.Sprint("≤ ", t.ratio)
}

// A report holds lines of Markdown.
type report struct{ facts, rows, sweep, notes []string }

func (r *report) fact(name, value string) { r.facts = append(r.facts, "- "+name+": "+value) }

func (r *report) note(format string, args ...any) {
	r.notes = append(r.notes, "- "+fmt.Sprintf(format, args...))
}

func (r *report) compare(title, unit string, parley, other *series, goal target) {
	ratioText, verdict := "", notRun
	switch {
	case len(parley.values) == 0 || len(other.values) == 0:
	case median(other.values) <= 0:
		verdict = "too small to compare"
	default:
		ratio := median(parley.values) / median(other.values)
		ratioText, verdict = formatNumber(ratio), "**missed**"
		if goal.metBy(ratio) {
			verdict = "met"
		}
	}
	cells := []string{
		title, unit, summary(parley.values), other.name, summary(other.values), ratioText, goal.String(), verdict,
	}
	r.rows = append(r.rows, "| "+strings.Join(cells, " | ")+" |")
}

func (r *report) write(w io.Writer) {
	fmt.Fprintln(w, strings.Join(r.facts, "\n"))
	if len(r.rows) > 0 {
		fmt.Fprintln(w,
			"\n| Workload | Unit | Parley | Against | Its figure | Ratio | Target | Result |\n|---|---|--:|---|--:|--:|---|---|")
		fmt.Fprintln(w, strings.Join(r.rows, "\n"))
	}
	if len(r.sweep) > 0 {
		fmt.Fprintln(w, "\n| ms, small / large | REST | MCP | `parley` | Sealed: REST | MCP | `parley` |")
		fmt.Fprintln(w, "|---|--:|--:|--:|--:|--:|--:|\n"+strings.Join(r.sweep, "\n"))
	}
	if len(r.notes) > 0 {
		fmt.Fprintln(w, "\n"+strings.Join(r.notes, "\n"))
	}
}

func summary(values []float64) string {
	switch len(values) {
	case 0:
		return notRun
	case 1:
		return formatNumber(values[0])
	}
	return fmt.Sprintf("%s (%s–%s)", formatNumber(median(values)), formatNumber(slices.Min(values)),
		formatNumber(slices.Max(values)))
}

// formatNumber keeps three significant digits, or all that come before the point.
func formatNumber(value float64) string {
	if value >= 100 {
		return formatCount(int(math.Round(value)))
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func formatCount(n int) string {
	text := strconv.Itoa(n)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
