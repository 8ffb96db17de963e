package notify

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/outbound"
)

// formats has the function that makes each kind of notifier's calls.
var formats = map[string]func(notice, outbound.Endpoint) (outbound.Call, error){
	api.NotifierWebhook: webhook, api.NotifierSlack: slack, api.NotifierDiscord: discord, api.NotifierNtfy: ntfy,
}

// gone are the statuses with which a service says that an address no longer exists.
var gone = []int{http.StatusNotFound, http.StatusGone}

type object = map[string]any

type webhookItem struct {
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Room   string `json:"room"`
	Who    string `json:"who,omitzero"`
	Text   string `json:"text,omitzero"`
	Urgent bool   `json:"urgent,omitzero"`
}

func webhook(n notice, to outbound.Endpoint) (outbound.Call, error) {
	id, event := n.ID, "needs.new"
	items := make([]webhookItem, len(n.items))
	for i, it := range n.items {
		items[i] = webhookItem{ID: it.ref, Kind: it.kind, Room: it.room, Who: it.who, Text: it.text, Urgent: it.urgent}
	}
	data := object{"id": n.ID, "title": n.title, "body": n.body, "url": n.link, "count": n.total, "items": items}
	if n.Withdrawn {
		// Receivers drop a call whose ID they have seen.
		id, event, data = uuid.NewSHA1(n.ID, []byte("withdrawn")), "needs.withdrawn", object{"id": n.ID}
	} else if len(items) == 0 {
		event = "needs.test"
	}
	request, err := to.SignedPost(id, api.JSON(object{"type": event, "timestamp": api.At(n.CreatedAt), "data": data}))
	return outbound.Call{
		Request: request, Ends: []int{http.StatusGone}, RetriesRefusals: !n.Withdrawn, Receipt: n.ID.String(),
	}, err
}

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// slack puts members' words only where Slack reads no markup. An incoming webhook cannot delete its messages.
func slack(n notice, to outbound.Endpoint) (outbound.Call, error) {
	section := func(text object) object { return object{"type": "section", "text": text} }
	words := slackEscaper.Replace(strings.TrimSpace(n.title + "\n" + n.body))
	link := "<" + n.link + "|Open in " + slackEscaper.Replace(n.appName) + ">"
	request, err := to.Request(http.MethodPost, to.URL, api.JSON(object{
		"text": slackEscaper.Replace(n.title), "mrkdwn": false, "unfurl_links": false, "unfurl_media": false,
		"blocks": []object{
			section(object{"type": "plain_text", "text": api.Shorten(words, maxSlackSection), "emoji": false}),
			section(object{"type": "mrkdwn", "text": link, "verbatim": true}),
		},
	}))
	return outbound.Call{Request: request, Ends: gone}, err
}

const (
	// These are the services' limits, less a margin.
	maxSlackSection   = 2900
	maxDiscordContent = 1900
	maxNtfyMessage    = 4000

	discordSuppressEmbeds = 4
)

var discordMarkup = regexp.MustCompile("[\\\\*_~`|<>\\[\\]()#-]")

func discord(n notice, to outbound.Endpoint) (outbound.Call, error) {
	address, err := url.Parse(to.URL)
	if err != nil {
		return outbound.Call{}, err
	}
	if n.Withdrawn {
		request, err := to.Request(http.MethodDelete, address.JoinPath("messages", n.Receipt).String(), nil)
		return outbound.Call{Request: request}, err
	}
	// Only with wait does Discord report a failure, and give the message's ID.
	query := address.Query()
	query.Set("wait", "true")
	address.RawQuery = query.Encode()
	words := discordMarkup.ReplaceAllString(strings.TrimSpace(n.title+"\n"+n.body), `\$0`)
	request, err := to.Request(http.MethodPost, address.String(), api.JSON(object{
		"content":          api.Shorten(words, maxDiscordContent-len(n.link)) + "\n<" + n.link + ">",
		"allowed_mentions": object{"parse": []string{}}, "flags": discordSuppressEmbeds,
	}))
	return outbound.Call{Request: request, Ends: gone, ReceiptInAnswer: true}, err
}

var ntfyTopic = regexp.MustCompile(`^[\w-]{1,64}$`)

// splitTopic divides a topic's address into the server's, which is what takes JSON, and the topic.
func splitTopic(address string) (server *url.URL, topic string, err error) {
	server, err = url.Parse(address)
	if err == nil {
		server.Path, topic = path.Split(strings.TrimSuffix(server.Path, "/"))
	}
	if !ntfyTopic.MatchString(topic) {
		return nil, "", apierr.New(apierr.Invalid, "url must be the address of a topic, such as https://ntfy.sh/my-topic.")
	}
	return server, topic, nil
}

func ntfy(n notice, to outbound.Endpoint) (outbound.Call, error) {
	server, topic, err := splitTopic(to.URL)
	if err != nil {
		return outbound.Call{}, err
	}
	if n.Withdrawn {
		request, err := to.Request(http.MethodDelete, server.JoinPath(topic, n.Receipt).String(), nil)
		return outbound.Call{Request: request}, err
	}
	const usual, highest = 3, 5
	priority := usual
	if n.urgent {
		priority = highest
	}
	request, err := to.Request(http.MethodPost, server.String(), api.JSON(object{
		"topic": topic, "title": n.title, "click": n.link, "priority": priority,
		"message": api.Shorten(cmp.Or(n.body, "Open it in "+n.appName+"."), maxNtfyMessage),
	}))
	return outbound.Call{Request: request, ReceiptInAnswer: true}, err
}
