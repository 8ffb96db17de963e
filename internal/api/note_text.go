package api

import (
	"cmp"
	"fmt"
	"strings"
)

func (w Writer) text() string { return string(w.Role) + " " + cmp.Or(quoteName(w.Name), "(deleted)") }

func (r NoteRevision) byline() string {
	return fmt.Sprintf("revision %d by %s %s", r.Revision, r.Author.text(), r.UpdatedAt.UTC().Format("2006-01-02 15:04Z"))
}

func (r NoteRevision) signedText() string {
	if len(r.SignOffs) == 0 {
		return ""
	}
	return "; signed off by " + strings.Join(textsOf(r.SignOffs, SignOff.text), ", ")
}

// heading is all about a note but what it says.
func (n Note) heading() string {
	text := "note " + n.Slug + ": " + n.byline()
	if n.SupersededBy > 0 {
		text += fmt.Sprintf("; superseded by revision %d", n.SupersededBy)
	}
	if n.Pinned {
		text += "; pinned"
	}
	if len(n.Tags) > 0 {
		text += "; tags " + strings.Join(n.Tags, ", ")
	}
	return text + n.signedText()
}

// Text is a note in the text form.
func (n Note) Text() string {
	return n.heading() + "\n" + Section("title", n.Title) + Section("body", n.Body)
}

// Text says what a note has become.
func (n SavedNote) Text() string {
	return n.heading() + "\n" + nameList("voided the sign-off of", n.Voided)
}

// Text is the list in the text form.
func (l Notes) Text() string {
	var out strings.Builder
	for i, note := range l.Notes {
		if out.Len() > textBudget {
			fmt.Fprintf(&out, "and %d more: narrow the list with q or tag\n", len(l.Notes)-i)
			break
		}
		out.WriteString(note.heading() + "\n" + Indent(note.Title, textIndent))
	}
	return cmp.Or(out.String(), "no notes\n")
}

// Text is the history in the text form.
func (h NoteHistory) Text() string {
	var out strings.Builder
	for _, revision := range h.Revisions {
		fmt.Fprintf(&out, "%s; %d bytes%s\n", revision.byline(), revision.Size, revision.signedText())
	}
	return out.String()
}

// Text is the differences in the text form.
func (d NoteDiff) Text() string {
	text := fmt.Sprintf("note %s: revision %d to %d\n", d.Slug, d.From, d.To)
	if d.FromTitle != d.ToTitle {
		text += Section("old title", d.FromTitle) + Section("new title", d.ToTitle)
	}
	return text + cmp.Or(Section("diff", d.Diff), "the body is the same\n")
}

// Noun implements ExportItem.
func (Note) Noun() string { return "note" }

// Markdown is a note in a room's export.
func (n Note) Markdown() string {
	return fmt.Sprintf("\n## Note · %s\n\n%s\n\n%s", escapeMarkdown(n.Title), escapeMarkdown(n.heading()),
		Indent(n.Body, codeIndent))
}

// File is a note as a Markdown file of its own: YAML front matter, and then the body as it was written.
func (n Note) File() string {
	text := fmt.Sprintf("---\ntitle: %q\nslug: %q\nrevision: %d\n", n.Title, n.Slug, n.Revision)
	if n.SupersededBy > 0 {
		text += fmt.Sprintf("supersededBy: %d\n", n.SupersededBy)
	}
	var signOffs strings.Builder
	for _, signOff := range n.SignOffs {
		fmt.Fprintf(&signOffs, "\n  - {role: %s, name: %q, at: %s}", signOff.Role, signOff.Name, signOff.SignedAt)
	}
	return text + "signOffs:" + cmp.Or(signOffs.String(), " []") + "\n---\n\n" + n.Body
}
