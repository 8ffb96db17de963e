package payload

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
)

// These are in characters, for one piece of text and for the whole message.
const (
	maxSlackPart = 1500
	maxSlackText = 3000
)

var (
	// slackTag is a link, a mention or a date, with an optional label.
	slackTag  = regexp.MustCompile(`<((?:[@#!]|[a-z]+:)[^<>|]*)(?:\|([^<>]*))?>`)
	slackBold = regexp.MustCompile(`(^|[\s(])\*([^\s*](?:[^*\n]*[^\s*])?)\*`)
	entities  = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

// slackBlock is a block, or anything within one.
type slackBlock struct {
	Type     string       `json:"type"`
	Text     slackText    `json:"text"`
	URL      string       `json:"url"`
	Fields   []slackBlock `json:"fields"`
	Elements []slackBlock `json:"elements"`
	// Accessory stands beside a section's text. It is often a button with the message's only link.
	Accessory *slackBlock `json:"accessory"`
}

// slackText is a string in some blocks, and an object that has the string in others.
type slackText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *slackText) UnmarshalJSON(raw []byte) error {
	if raw[0] == '"' {
		return json.Unmarshal(raw, &t.Text)
	}
	type object slackText
	return json.Unmarshal(raw, (*object)(t))
}

type slackAttachment struct {
	Color     string       `json:"color"`
	Fallback  string       `json:"fallback"`
	Pretext   string       `json:"pretext"`
	Title     string       `json:"title"`
	TitleLink string       `json:"title_link"`
	Text      string       `json:"text"`
	Blocks    []slackBlock `json:"blocks"`
	Actions   []slackBlock `json:"actions"`
	Fields    []struct {
		Title string `json:"title"`
		Value any    `json:"value"`
	} `json:"fields"`
}

// parseSlack reads what Slack's incoming webhooks take. The name, icon and channel in it are ignored.
func parseSlack(body []byte) (event Event, _ error) {
	var message struct {
		Text        string            `json:"text"`
		Blocks      []slackBlock      `json:"blocks"`
		Attachments []slackAttachment `json:"attachments"`
	}
	if err := decode(body, &message); err != nil {
		return event, err
	}
	parts := blockParts(message.Blocks)
	if len(parts) == 0 { // Beside blocks, the text only repeats them for notifications.
		parts = []string{fromSlack(message.Text)}
	}
	for _, attachment := range message.Attachments {
		parts = append(parts, attachment.parts()...)
		// Alertmanager marks an alert that fires with the first, and Grafana with the second.
		event.Failed = event.Failed || attachment.Color == "danger" || strings.EqualFold(attachment.Color, "#D63232")
	}
	event.Text = joinParts(parts)
	if event.Text == "" {
		return event, apierr.New(apierr.Invalid, `Nothing was posted: "text", "blocks" and "attachments" hold no text.`)
	}
	return event, nil
}

// joinParts leaves out whole parts once the message is long, so that no link is cut in two.
func joinParts(parts []string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	length := 0
	for i, part := range parts {
		length += len([]rune(part))
		if i > 0 && length > maxSlackText {
			return strings.Join(parts[:i], "\n\n") + "\n\n…"
		}
	}
	return strings.Join(parts, "\n\n")
}

func (a slackAttachment) parts() []string {
	parts := []string{fromSlack(a.Pretext)}
	if heading := title(entities.Replace(a.Title)); heading != "" {
		parts = append(parts, "**"+link(heading, a.TitleLink)+"**")
	}
	var fields []string
	for _, field := range a.Fields {
		value, isText := field.Value.(string)
		if !isText && field.Value != nil {
			encoded, _ := json.Marshal(field.Value) // it has just been decoded
			value = string(encoded)
		}
		fields = append(fields, "- "+title(field.Title)+": "+fromSlack(shorten(value, maxExcerpt)))
	}
	parts = append(parts, fromSlack(a.Text), strings.Join(fields[:min(len(fields), 10)], "\n"))
	parts = append(parts, blockParts(a.Blocks)...)
	if joinParts(slices.Clone(parts)) == "" {
		parts = []string{fromSlack(a.Fallback)}
	}
	return append(parts, strings.Join(blockParts(a.Actions), " "))
}

func blockParts(blocks []slackBlock) (parts []string) {
	for _, block := range blocks {
		if text := block.markdown(); text != "" {
			parts = append(parts, text)
		}
	}
	return parts
}

func (b slackBlock) markdown() string {
	var text string
	switch {
	case b.URL != "":
		text = link(title(cmp.Or(b.Text.Text, b.URL)), b.URL)
	case b.Type == "button", b.Type == "select": // Without an address it does nothing here.
	case b.Type == "header":
		text = "**" + title(b.Text.Text) + "**"
	case b.Type == "text", b.Type == "plain_text", b.Text.Type == "plain_text":
		text = plain(b.Text.Text, maxSlackPart)
	default:
		text = fromSlack(b.Text.Text)
	}
	lines := slices.Concat([]string{text}, blockParts(b.Fields), []string{strings.Join(blockParts(b.Elements), " ")})
	if b.Accessory != nil {
		lines = append(lines, b.Accessory.markdown())
	}
	return joinParts(lines)
}

// fromSlack turns Slack's markup into Markdown.
func fromSlack(text string) string {
	text = api.Cut(strings.TrimSpace(strings.ReplaceAll(token.Redact(text), "\x00", "")), maxSlackPart)
	text = slackBold.ReplaceAllString(text, "$1**$2**")
	text = slackTag.ReplaceAllStringFunc(text, func(tag string) string {
		match := slackTag.FindStringSubmatch(tag)
		target, label := entities.Replace(match[1]), entities.Replace(match[2])
		return link(title(cmp.Or(label, strings.TrimPrefix(target, "!"))), target)
	})
	return entities.Replace(text)
}
