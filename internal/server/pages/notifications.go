package pages

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/parley/parley/internal/api"
)

var (
	notifierTitles = map[string]string{
		api.NotifierWebhook: "Webhook", api.NotifierSlack: "Slack", api.NotifierDiscord: "Discord", api.NotifierNtfy: "ntfy",
	}
	// kindTitles names the kinds of need. One that is missing here is offered under its name in the API.
	kindTitles = map[string]string{
		"approval": "Requests for approval", "knock": "Requests to join", "held": "Rooms on hold",
		"task": "Blocked tasks", "failure": "Failed runs", "mention": "Mentions and direct messages",
	}
)

type notificationsPage struct {
	shell
	Settings  api.NotificationSettings
	Notifiers []titledNotifier
	// Subscribed says that this browser gets pushes.
	Subscribed    bool
	Kinds, Places []checkbox
}

type titledNotifier struct {
	api.Notifier
	Title string
}

type checkbox struct {
	Value, Label string
	Checked      bool
}

func (notificationsPage) template() string { return "notifications" }

func (p *Pages) notifications(r *http.Request, frame shell) (page, error) {
	settings, err := p.cfg.Notify.Settings(r.Context(), frame.Viewer)
	if err != nil {
		return nil, err
	}
	content := notificationsPage{shell: frame, Settings: settings}
	notifiers, err := p.cfg.Notify.List(r.Context(), frame.Viewer)
	for _, notifier := range notifiers {
		title := cmp.Or(notifierTitles[notifier.Kind], deviceName(notifier.UserAgent))
		content.Notifiers = append(content.Notifiers, titledNotifier{notifier, title})
		content.Subscribed = content.Subscribed || (notifier.Current && notifier.Problem == "")
	}
	for _, kind := range content.Settings.Kinds {
		content.Kinds = append(content.Kinds,
			checkbox{kind, cmp.Or(kindTitles[kind], kind), !slices.Contains(content.Settings.MutedKinds, kind)})
	}
	for _, room := range slices.Concat(content.Rooms, content.Directs) {
		content.Places = append(content.Places,
			checkbox{room.ID.String(), room.Name, !slices.Contains(content.Settings.MutedRooms, room.ID)})
	}
	return content, err
}

// serveServiceWorker has a fixed address at the root, because a worker's address is its identity and limits its scope.
func (p *Pages) serveServiceWorker(w http.ResponseWriter, r *http.Request) {
	p.assets.files["js/service-worker.js"].serve(w, r, "no-cache")
}
