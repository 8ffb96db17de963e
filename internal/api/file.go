package api

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// The types of file besides raster images. The server tells them by their bytes.
const (
	TypeText   = "text/plain"
	TypeReport = "text/html"
	TypeBinary = "application/octet-stream"
)

// Attachment is a file as a message names it. The file may have been deleted since.
type Attachment struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
	Type string    `json:"type" schema:"enum: [image/png, image/jpeg, image/gif, image/webp, text/html, text/plain, application/octet-stream]"`
	Size int64     `json:"size" schema:"minimum: 0, maximum: 26214436"`
}

// IsImage reports whether the file is a raster image, the one kind that a browser may show as it is.
func (a Attachment) IsImage() bool { return strings.HasPrefix(a.Type, "image/") }

// IsText reports whether the file begins as UTF-8 text.
func (a Attachment) IsText() bool { return strings.HasPrefix(a.Type, "text/") }

// Text is the file's line in the text form.
func (a Attachment) Text() string { return a.describe() + "\n" }

func (a Attachment) describe() string {
	return fmt.Sprintf("file: %s id %s, %s, %s", quoteName(a.Name), a.ID, a.Type, Size(a.Size))
}

func (a Attachment) markdown() string {
	return fmt.Sprintf("\nFile: %s · %s · %s\n", escapeMarkdown(a.Name), Size(a.Size), a.ID)
}

// File is a file that a room keeps.
type File struct {
	Attachment
	SHA256    string    `json:"sha256"`
	Sender    string    `json:"sender" schema:"name"`
	Role      Role      `json:"role"`
	SenderID  uuid.UUID `json:"senderId,omitzero"`
	CreatedAt Time      `json:"createdAt"`
}

// Noun implements ExportItem.
func (File) Noun() string { return "file" }

// Markdown implements ExportItem.
func (f File) Markdown() string {
	return fmt.Sprintf("\n## File · %s · %s · %s · %s\n\n%s", escapeMarkdown(f.Name), f.Role,
		escapeMarkdown(f.Sender), f.CreatedAt,
		Indent(fmt.Sprintf("id %s\n%s, %d bytes\nsha256 %s", f.ID, f.Type, f.Size, f.SHA256), codeIndent))
}

// Uploaded is the reply to an upload, with the message that was posted in the same request, if any.
type Uploaded struct {
	File
	Message *Posted `json:"message,omitzero"`
}

// Text is the reply in the text form.
func (u Uploaded) Text() string {
	if u.Message == nil {
		return u.File.Text()
	}
	return u.File.Text() + u.Message.Text()
}

// Files is a list of a room's files, the newest first.
type Files struct {
	Files []File `json:"files"`
	// Omitted counts the older files that the limit left out.
	Omitted int `json:"omitted,omitzero"`
	// Allowance is how much of the owner's file storage is used. Only people get it.
	Allowance *FileAllowance `json:"allowance,omitzero"`
}

// FileAllowance is how much the files take in all the rooms of one owner.
type FileAllowance struct {
	UsedBytes  int64 `json:"usedBytes"`
	LimitBytes Limit `json:"limitBytes"`
}

// Text is the list in the text form.
func (l Files) Text() string {
	var out strings.Builder
	for _, f := range l.Files {
		fmt.Fprintf(&out, "%s, from %s %s\n", f.describe(), f.Role, quoteName(f.Sender))
	}
	if l.Omitted > 0 {
		fmt.Fprintf(&out, "and %d older: give part of a name to find one\n", l.Omitted)
	}
	return cmp.Or(out.String(), "no files\n")
}

// Download is a file that has been opened: with its excerpt for the text form, and else with its bytes.
type Download struct {
	File
	Excerpt Excerpt       `json:"-"`
	Content io.ReadSeeker `json:"-"`
}

// Text is the excerpt in the text form.
func (d Download) Text() string { return d.Excerpt.Text() }

// Excerpt is as much of a file as an agent's context should take at once.
type Excerpt struct {
	Attachment
	Content string
	// Next is the offset of the rest, or 0 at the end.
	Next int64
}

// Text is the excerpt in the text form.
func (e Excerpt) Text() string {
	switch {
	case !e.IsText():
		return e.Attachment.Text() + "not text: download it with `parley files get ROOM ID`, or " +
			"GET /agent/rooms/ROOM/files/ID\n"
	case e.Next > 0:
		return e.Attachment.Text() + Indent(e.Content, textIndent) + fmt.Sprintf(
			"there is more: read again with offset=%d\n", e.Next)
	}
	return e.Attachment.Text() + Indent(e.Content, textIndent)
}

// Size is a number of bytes as people read it.
func Size(bytes int64) string {
	size, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return strings.TrimSuffix(strconv.FormatFloat(size, 'f', 1, 64), ".0") + " " + units[0]
}
