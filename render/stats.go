package render

import (
	"slices"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// barWidth fits a phone.
const barWidth = 8

// Stats shows a player's record in the daily puzzle.
func (p *Printer) Stats(person game.Person, player game.Player, now time.Time) interaction.Message {
	embed := interaction.Embed{Title: p.Text("stats.title", nil), Color: gold}
	if player.Summary.Played == 0 {
		today := player.Today(now)
		embed.Description = p.Text("stats.empty", Vars{"Name": p.name(person), "Number": num(today), "Par": num(today.Board().Par())})
		return card(embed, p.dailyButton(), p.learnButton())
	}
	s := player.Standing(now)
	embed.Description = paragraphs(
		dotted(bold(p.name(person)), p.count("common.points", s.Points, nil)),
		p.Text("stats.figures", Vars{
			"Played": num(s.Played), "Solved": num(s.Solved), "Crowns": num(s.Crowns),
			"Streak": num(s.Streak), "Best": num(s.BestStreak), "Freezes": num(s.Freezes),
		}))
	embed.Fields = []interaction.Field{
		{Name: p.Text("stats.chart", nil), Value: barChart(s), Inline: true},
		{Name: p.Text("stats.calendar", nil), Value: calendar(player.Calendar(now)), Inline: true},
	}
	embed.Footer.Text = p.Text("stats.legend", nil)
	return card(embed, p.dailyButton())
}

// barChart counts solves by their score over par.
func barChart(s game.Summary) string {
	labels := [...]string{" 0", "+1", "+2", "+3", "+4", "5+"}
	counts := append([]int{s.Crowns}, s.Over[:]...)
	longest := max(slices.Max(counts), barWidth)
	rows := make([]string, len(counts))
	for over, count := range counts {
		block := "🟩"
		if over == 0 {
			block = "🟨"
		}
		width := (count*barWidth + longest - 1) / longest
		rows[over] = joinPresent(" ", []string{"`" + labels[over] + "`", strings.Repeat(block, width), num(count)})
	}
	return lines(rows...)
}

func calendar(c game.Calendar) string {
	symbols := [...]string{
		game.DayMissed: "⬛", game.DayAhead: "", game.DayOpen: "⬜", game.DayFrozen: "🧊",
		game.DayUnsolved: "❌", game.DaySolved: "🟩", game.DayCrowned: "👑",
	}
	var weeks []string
	for i, day := range c.Days {
		if i%7 == 0 {
			weeks = append(weeks, "`"+(c.First+game.Puzzle(i)).Date().Format("01-02")+"` ")
		}
		weeks[len(weeks)-1] += symbols[day]
	}
	return lines(weeks...)
}
