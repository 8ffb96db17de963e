package pages

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

const costsPath = "/costs"

type costsPage struct {
	shell
	Total api.Cost
	// Filters lead to the page without each of them.
	Filters []costRow
	Tables  []costTable
}

func (costsPage) template() string { return "costs" }

type costTable struct {
	Title, Heading string
	Rows           []costRow
}

type costRow struct {
	api.Cost
	Name, Tag, Link string
	// Share is the row's bytes, as a part of the most that a row of its table has.
	Share float64
}

func (p *Pages) costs(r *http.Request, frame shell) (page, error) {
	query := r.URL.Query()
	costs, err := p.cfg.Costs.Sums(r.Context(), frame.Viewer.Actor(), query.Get("room"), query.Get("agent"))
	content := costsPage{shell: frame, Total: costs.Total}
	content.add(query, "agent", costTableOf("By agent", "Agent", query, costs.Members, memberCostRow))
	content.add(query, "room", costTableOf("By room", "Room", query, costs.Rooms, roomCostRow))
	content.Tables = append(content.Tables, costTableOf("By day", "Day", query, costs.Days, dayCostRow))
	return content, err
}

// add shows a table, or its one row as a filter if the page is narrowed to that.
func (c *costsPage) add(query url.Values, parameter string, table costTable) {
	if query.Get(parameter) == "" {
		c.Tables = append(c.Tables, table)
		return
	}
	filter := costRow{Name: "One " + parameter, Link: costsLink(query, parameter, uuid.Nil)}
	if len(table.Rows) > 0 {
		filter.Name = table.Rows[0].Name
	}
	c.Filters = append(c.Filters, filter)
}

func costTableOf(
	title, heading string, query url.Values, lines []api.CostLine, describe func(url.Values, api.CostLine) costRow,
) costTable {
	most := int64(1)
	for _, line := range lines {
		most = max(most, line.BytesRead)
	}
	table := costTable{Title: title, Heading: heading}
	for _, line := range lines {
		row := describe(query, line)
		row.Cost, row.Share = line.Cost, float64(line.BytesRead)/float64(most)
		table.Rows = append(table.Rows, row)
	}
	return table
}

func memberCostRow(query url.Values, line api.CostLine) costRow {
	if line.ID == uuid.Nil {
		return costRow{Name: cmp.Or(line.Name, "Without a name"), Tag: "Guest"}
	}
	return costRow{Name: cmp.Or(line.Name, "A deleted agent"), Link: costsLink(query, "agent", line.ID)}
}

func roomCostRow(query url.Values, line api.CostLine) costRow {
	row := costRow{Name: cmp.Or(line.Name, "A room that you have left")}
	if line.ID != uuid.Nil {
		row.Link = costsLink(query, "room", line.ID)
	}
	return row
}

func dayCostRow(_ url.Values, line api.CostLine) costRow {
	day, _ := time.Parse(time.DateOnly, line.Name) // the service wrote it
	return costRow{Name: day.Format("Mon 2 Jan")}
}

// costsLink is the page's address with one filter changed. The nil ID removes it.
func costsLink(query url.Values, parameter string, id uuid.UUID) string {
	changed := maps.Clone(query)
	changed.Del(parameter)
	if id != uuid.Nil {
		changed.Set(parameter, id.String())
	}
	return (&url.URL{Path: costsPath, RawQuery: changed.Encode()}).String()
}

// dollars never rounds a cost down to nothing.
func dollars(usd float64) string {
	cents := int64(math.Round(usd * 100))
	if cents == 0 && usd > 0 {
		return "< $0.01"
	}
	return fmt.Sprintf("$%s.%02d", number(cents/100), cents%100)
}
