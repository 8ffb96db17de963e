package rules

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

const (
	// MaxSearchLength is the longest query, in characters.
	MaxSearchLength = 300
	// A snippet has about snippetLength characters, of which snippetBefore come before the first match.
	snippetLength, snippetBefore = 200, 50
)

// SearchQuery is the terms that a text must all contain, in search form.
type SearchQuery struct{ Terms [][]byte }

// searchTerm takes quotes for a phrase only if they stand round whole words, so `"id":` is looked for as typed.
var searchTerm = regexp.MustCompile(`"([^"]+)"(?: |$)|([^ ]+)`)

// ParseSearch splits a query into words and quoted phrases. No other character has a meaning.
func ParseSearch(text string) (SearchQuery, error) {
	var query SearchQuery
	if !utf8.ValidString(text) {
		return query, apierr.New(apierr.InvalidEncoding, "The search is not valid UTF-8. Send q as percent-encoded UTF-8.")
	}
	if length := utf8.RuneCountInString(strings.TrimSpace(text)); length > MaxSearchLength {
		return query, apierr.New(apierr.Invalid,
			"The search has %d characters, and may have %d. Search for a part of it.", length, MaxSearchLength)
	}
	for _, found := range searchTerm.FindAllSubmatch(AppendSearchForm(nil, text), -1) {
		term := bytes.TrimSpace(slices.Concat(found[1], found[2]))
		if len(term) > 0 && !slices.ContainsFunc(query.Terms, func(other []byte) bool { return bytes.Equal(term, other) }) {
			query.Terms = append(query.Terms, term)
		}
	}
	if len(query.Terms) == 0 {
		return query, apierr.New(apierr.Invalid, "There is nothing to search for. Give some words as q.")
	}
	return query, nil
}

// Matches reports whether a text in search form has every term.
func (q SearchQuery) Matches(form []byte) bool {
	for _, term := range q.Terms {
		if !bytes.Contains(form, term) {
			return false
		}
	}
	return true
}

// SearchedNote is the text in which a note is searched.
func SearchedNote(slug, title, body string) string { return title + "\n" + slug + "\n" + body }

// SearchedDecision is the text in which a decision is searched: what was asked, the option chosen, and the comment.
func SearchedDecision(action, decision, comment string) string {
	if decision != api.Approve && decision != api.Deny {
		action += " → " + decision
	}
	if comment != "" {
		action += " — " + comment
	}
	return action
}

// Passage gives one line of text from around its first match, or from its beginning if it has none.
func (q SearchQuery) Passage(text string) api.Passage {
	text = strings.Join(strings.Fields(text), " ")
	matched := q.matchedBytes(text)
	start, end := snippetBounds(text, max(0, slices.Index(matched, true)))
	passage := api.Passage{Snippet: text[start:end], Marks: [][2]int{}}
	position := 0
	if start > 0 {
		passage.Snippet, position = "…"+passage.Snippet, 1
	}
	if end < len(text) {
		passage.Snippet += "…"
	}
	for i := range text[start:end] {
		switch {
		case !matched[start+i]:
		case i > 0 && matched[start+i-1]:
			passage.Marks[len(passage.Marks)-1][1]++
		default:
			passage.Marks = append(passage.Marks, [2]int{position, position + 1})
		}
		position++
	}
	return passage
}

func (q SearchQuery) matchedBytes(text string) []bool {
	var origins []int
	form := appendSearchForm(nil, text, &origins)
	origins = append(origins, len(text))
	matched := make([]bool, len(text))
	for _, term := range q.Terms {
		// A snippet has no room for more matches than characters.
		for from, count := 0, 0; count < snippetLength; count++ {
			at := bytes.Index(form[from:], term)
			if at < 0 {
				break
			}
			at += from
			// A match may end inside what one character became, as s does in ß.
			for from = at + len(term); origins[from] == origins[from-1]; {
				from++
			}
			for i, end := origins[at], len(strings.TrimRight(text[:origins[from]], "*`")); i < end; i++ {
				matched[i] = true
			}
		}
	}
	return matched
}

// snippetBounds cuts between words where there is a space near.
func snippetBounds(text string, match int) (start, end int) {
	const near = 20
	start = match
	for range snippetBefore {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	if space := strings.IndexByte(text[start:min(match, start+near)], ' '); start > 0 && space >= 0 {
		start += space + 1
	}
	if utf8.RuneCountInString(text) <= snippetLength {
		return 0, len(text)
	}
	end = start
	for range snippetLength {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if space := strings.LastIndexByte(text[:end], ' '); end < len(text) && space > max(match, end-near) {
		end = space
	}
	return start, end
}

// The limits of a page of results. After LongestSearch a search gives what it has, and the page that goes on.
const (
	UsualResults  = 20
	MostResults   = 200
	LongestSearch = 8 * time.Second
)

// ErrSearchPage refuses a page that no search gave.
var ErrSearchPage = apierr.New(apierr.InvalidCursor,
	"page must be the `next` of an earlier search. Leave it out to start from the newest.")
