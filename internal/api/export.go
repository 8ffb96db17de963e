package api

import (
	"fmt"
	"strings"
)

// Exports put everything that members wrote in indented code blocks. No Markdown viewer runs,
// fetches or drops any of it, and no line of it can pass for a heading, rendered or not.
const codeIndent = "    "

// MarkdownHeading opens the export of a room.
func (r Room) MarkdownHeading() string {
	return "# " + escapeMarkdown(r.Name) + "\n" +
		markdownSection("Purpose", r.Purpose) + markdownSection("Context", r.Context)
}

// markdownSection is a text that a member wrote, under a label.
func markdownSection(label, text string) string {
	if text == "" {
		return ""
	}
	return "\n" + label + ":\n\n" + Indent(text, codeIndent)
}

// Markdown is a message in an export.
func (m Message) Markdown() string {
	reply := escapeMarkdown(m.kindText()) + m.Priority.note()
	if m.ReplyTo > 0 {
		reply += fmt.Sprintf(" · answers %d", m.ReplyTo)
	}
	return fmt.Sprintf("\n## %d · %s · %s · %s%s\n\n%s%s",
		m.Cursor, escapeMarkdown(m.decisionText())+m.Standing(), escapeMarkdown(m.Sender), m.Timestamp, reply,
		Indent(m.Content, codeIndent), linesOf(m.Attachments, Attachment.markdown))
}

// Markdown marks a gap in an export.
func (m Missed) Markdown() string {
	return fmt.Sprintf("\n*Trimmed or deleted here: %d.*\n", m.Missed)
}

var escapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "(", `\(`, "#", `\#`, "~", `\~`, ":", `\:`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
).Replace
