package render

import (
	"fmt"
	"strings"
	"time"

	"clocksbot/internal/game"
)

// date writes a puzzle's date in the language's own form.
func (p *Printer) date(puzzle game.Puzzle) string {
	return p.dateOf(puzzle.Date())
}

func (p *Printer) dateOf(t time.Time) string {
	text := t.Format(p.Text("date.whole", nil))
	if months := strings.Fields(p.Text("date.months", nil)); int(t.Month()) <= len(months) {
		return strings.Replace(text, t.Month().String(), months[t.Month()-1], 1)
	}
	return text
}

// dayAndMonth is date without the year. It has the same width for every date.
func (p *Printer) dayAndMonth(puzzle game.Puzzle) string {
	return puzzle.Date().Format(p.Text("date.day_and_month", nil))
}

// Moment writes a date and a time of day in UTC. It is for the terminal: Discord writes times itself.
func (p *Printer) Moment(t time.Time) string {
	return p.dateOf(t.UTC()) + " " + t.UTC().Format("15:04 MST")
}

// Countdown writes how far off something is, as in "in 3 hours". It too is for the terminal.
func (p *Printer) Countdown(left time.Duration) string {
	const day = 24 * time.Hour
	id, unit := "date.in_seconds", time.Second
	switch {
	case left >= 2*day:
		id, unit = "date.in_days", day
	case left >= 2*time.Hour:
		id, unit = "date.in_hours", time.Hour
	case left >= 2*time.Minute:
		id, unit = "date.in_minutes", time.Minute
	}
	return p.count(id, int(left.Round(unit)/unit), nil)
}

// minutes writes a length of time as 1:23.
func minutes(s game.Seconds) string { return fmt.Sprintf("%d:%02d", s/60, s%60) }

// timeOf writes the time of so many daily puzzles together. A plus says that every one of them took the longest time that counts.
func timeOf(puzzles int, spared game.Seconds) string {
	text := minutes(game.Seconds(puzzles)*game.LongestTime - spared)
	if spared == 0 {
		return text + "+"
	}
	return text
}
