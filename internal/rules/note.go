package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

// The limits of notes.
const (
	MaxNotes        = 200
	MaxPinnedNotes  = 10
	MaxNoteBytes    = 64 << 10
	MaxNoteTitle    = 200
	MaxNoteSlug     = 64
	MaxNoteTags     = 10
	MaxNoteTag      = 32
	MaxNoteFilter   = 200
	MaxNoteSignOffs = 50
)

// noteWord is a slug or a tag. It needs no quoting in a text form, a file's name or a shell.
var noteWord = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._-]*$`)

func foldNoteText(text string) string { return norm.NFC.String(strings.ToLower(text)) }

func cleanNoteWord(what, raw string, most int, example string) (string, error) {
	if err := RequireStorable(strings.TrimPrefix(what, "note's "), raw); err != nil {
		return "", err
	}
	word := foldNoteText(strings.TrimSpace(raw))
	if utf8.RuneCountInString(word) > most || !noteWord.MatchString(word) {
		return "", apierr.New(apierr.Invalid, "A %s is 1 to %d letters, digits, dots, dashes and underscores, and starts "+
			"with a letter or a digit, as in %s. Correct it and send it again.", what, most, example)
	}
	return word, nil
}

// NoteSlug gives the form in which a slug is stored.
func NoteSlug(raw string) (string, error) {
	return cleanNoteWord("note's slug", raw, MaxNoteSlug, "api-contract")
}

// NoteTags gives tags as they are stored: in order, and each once. One string may hold several, between commas.
func NoteTags(raw ...string) ([]string, error) {
	tags := []string{}
	for part := range strings.SplitSeq(strings.Join(raw, ","), ",") {
		part = strings.TrimSpace(part)
		if part == "" {
			continue
		}
		tag, err := cleanNoteWord("tag", strings.TrimPrefix(part, "#"), MaxNoteTag, "back-end")
		if err != nil {
			return nil, err
		}
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		if len(tags) > MaxNoteTags {
			return nil, apierr.New(apierr.Invalid, "A note has at most %d tags. Leave some out.", MaxNoteTags)
		}
	}
	slices.Sort(tags)
	return tags, nil
}

// revisionNumber reads a revision as a caller wrote it. An empty text gives 0, which is none.
func revisionNumber(what, text string) (int64, error) {
	number, err := strconv.ParseInt(cmp.Or(strings.TrimSpace(text), "0"), 10, 64)
	if err != nil || number < 0 {
		return 0, apierr.New(apierr.Invalid,
			"%s must be a whole number: one of the note's revisions. Read the note to get it.", what)
	}
	return number, nil
}

func cleanNoteTitle(raw string) (string, error) {
	title := strings.TrimSpace(raw)
	if err := cmp.Or(RequireStorable("title", raw), CheckLength("title", title, MaxNoteTitle)); err != nil {
		return "", err
	}
	if strings.ContainsFunc(title, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }) {
		return "", apierr.New(apierr.Invalid, "The title has a control character or a line break. Keep it to one line.")
	}
	return title, nil
}

// noteLineEnds makes a text the same from a browser and from any editor, so that saving it unchanged voids nothing.
var noteLineEnds = regexp.MustCompile(`\r+\n?`)

func cleanNoteBody(raw string) (string, error) {
	body := noteLineEnds.ReplaceAllLiteralString(strings.TrimLeft(raw, "\ufeff"), "\n")
	if len(body) > MaxNoteBytes {
		return "", apierr.New(apierr.TooLarge, "The note has %d bytes and the limit is %d. Split it into several notes.",
			len(body), MaxNoteBytes)
	}
	if strings.TrimSpace(body) == "" {
		return "", errEmptyNote
	}
	return body, RequireStorable("note", body)
}

var errEmptyNote = apierr.New(apierr.Invalid,
	`The note is empty, and nothing was stored. Put its text in "body". To be rid of a note, delete it.`)

// FilterNotes keeps the notes that have all the tags, and each of the query's words in their slug, title, tags or body.
func FilterNotes(notes []api.Note, query string, rawTags ...string) ([]api.Note, error) {
	if utf8.RuneCountInString(query) > MaxNoteFilter {
		return nil, apierr.New(apierr.Invalid, "The filter has more than %d characters. Shorten it.", MaxNoteFilter)
	}
	tags, err := NoteTags(rawTags...)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(foldNoteText(query))
	return slices.DeleteFunc(slices.Clone(notes), func(note api.Note) bool {
		if slices.ContainsFunc(tags, func(tag string) bool { return !slices.Contains(note.Tags, tag) }) {
			return true
		}
		text := foldNoteText(strings.Join(append([]string{note.Slug, note.Title, note.Body}, note.Tags...), " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}), nil
}
