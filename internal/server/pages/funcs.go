package pages

import (
	"html/template"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/buildinfo"
	"github.com/parley/parley/internal/rules/plan"
)

func templateFuncs(static *assets, billingOn, googleOn bool, prices []plan.Plan) template.FuncMap {
	return template.FuncMap{
		"asset":       static.url,
		"scripts":     static.scripts,
		"billingOn":   func() bool { return billingOn },
		"googleOn":    func() bool { return googleOn },
		"priceList":   func() []plan.Plan { return prices },
		"serverName":  func() string { return buildinfo.Server },
		"count":       count,
		"number":      number,
		"shortNumber": shortNumber,
		"byteSize":    byteSize,
		"dollars":     dollars,
		"unread":      unreadLabel,
		"deviceName":  deviceName,
		"json":        func(value any) string { return string(api.JSON(value)) },
		"meter":       meterOf,
		"messageBody": messageBody,
		// Scripts clone a partial that was rendered with a blank value, so its markup is written once.
		"blankMessage": func() api.Message { return api.Message{} },
		"blankRoom":    func() api.Room { return api.Room{} },
	}
}

// meter is the data of the "meter" partial.
type meter struct {
	Label string
	Share float64
}

// meterOf gives nil where there is no limit to measure against.
func meterOf(label string, used int64, limit api.Limit) *meter {
	if limit == 0 {
		return nil
	}
	return &meter{Label: label, Share: min(1, float64(used)/float64(limit))}
}

// messageBody takes the whole message so that no other string can be passed off as safe.
func messageBody(message api.Message) template.HTML {
	return template.HTML(message.HTML) //nolint:gosec // The markdown package has sanitised it.
}
