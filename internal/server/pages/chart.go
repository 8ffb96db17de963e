package pages

import (
	"time"

	"github.com/parley/parley/internal/api"
)

// shortestBar, in percent, makes a day with few messages look different from a day with none.
const shortestBar = 2

// chart is the dashboard's messages by day.
type chart struct {
	Zone  string
	Total int64
	Bars  []bar
}

type bar struct {
	Day   time.Time
	Count int64
	// Top is the percentage of the chart's height that is left above the bar.
	Top int64
}

func chartOf(days []api.DayCount, zone *time.Location) chart {
	drawn, most := chart{Zone: zone.String()}, int64(1)
	for _, day := range days {
		most = max(most, day.Count)
		drawn.Total += day.Count
	}
	for _, day := range days {
		date, _ := time.Parse(time.DateOnly, day.Date) // the service wrote it
		var height int64
		if day.Count > 0 {
			height = max(shortestBar, 100*day.Count/most)
		}
		drawn.Bars = append(drawn.Bars, bar{Day: date, Count: day.Count, Top: 100 - height})
	}
	return drawn
}
