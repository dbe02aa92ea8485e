package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

const (
	listedCrowns  = 8
	listedSolvers = 5
)

// DailyPost shows yesterday's ranked entries and the server's streak, and invites to today's puzzle.
func (p *Printer) DailyPost(today game.Puzzle, yesterday []game.Entry, serverStreak int) interaction.Message {
	others := slices.DeleteFunc(slices.Clone(yesterday), func(e game.Entry) bool { return e.Crowns > 0 })
	crowned := slices.DeleteFunc(slices.Clone(yesterday), func(e game.Entry) bool { return e.Crowns == 0 })

	results := p.Text("post.nobody", nil)
	if len(yesterday) > 0 {
		results = p.count("post.solved", len(yesterday), nil)
	}
	if len(crowned) > 0 {
		names := listUpTo(p, crowned, listedCrowns, p.Text("common.comma", nil), func(e game.Entry) string { return bold(p.rowName(e.Person)) })
		results = lines(results, p.Text("post.crowns", Vars{"Names": names}))
	}
	results = lines(results, listUpTo(p, others, listedSolvers, "\n", func(e game.Entry) string { return p.entry(game.ViewToday, e) }))

	return card(interaction.Embed{
		Title:       dotted(p.puzzleName(today), date(today)),
		Description: paragraphs(p.Text("post.today", Vars{"Par": num(today.Board().Par())}), results, p.count("post.streak", serverStreak, nil)),
		Color:       blue,
	}, p.dailyButton())
}
