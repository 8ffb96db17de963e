package payload

import (
	"fmt"
	"strings"
)

// commit is the same for GitHub and GitLab.
type commit struct {
	ID      string `json:"id"`
	Message string `json:"message"`
	URL     string `json:"url"`
}

// push is a change to a branch or a tag.
type push struct {
	who, ref, url   string
	deleted, forced bool
	// count may be more than the commits that came, the newest of which is last.
	count   int
	commits []commit
}

func (p push) text() string {
	kind, name := "branch", strings.TrimPrefix(p.ref, "refs/heads/")
	if tag, isTag := strings.CutPrefix(p.ref, "refs/tags/"); isTag {
		kind, name = "tag", tag
	}
	verb := "pushed"
	if p.forced {
		verb = "force-pushed"
	}
	switch {
	case p.deleted:
		return fmt.Sprintf("%s deleted the %s %s", title(p.who), kind, link(code(name), p.url))
	case p.count == 0, kind == "tag":
		return fmt.Sprintf("%s %s the %s %s", title(p.who), verb, kind, link(code(name), p.url))
	}
	text := fmt.Sprintf("%s %s %s to %s", title(p.who), verb, link(counted(p.count, "commit"), p.url), code(name))
	for _, c := range p.commits[max(0, len(p.commits)-maxListed):] {
		subject, _, _ := strings.Cut(c.Message, "\n")
		text += fmt.Sprintf("\n- %s %s", code(fmt.Sprintf("%.7s", c.ID)), title(subject))
	}
	return text
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// inRepository puts the repository's name before what happened in it.
func inRepository(name string, event Event) Event {
	if name := title(name); name != "" {
		event.Text = "**" + name + "**: " + event.Text
	}
	event.Unique = true
	return event
}
