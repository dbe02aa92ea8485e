package render

import (
	"cmp"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// These keep a post of both dailies within a phone's screen.
const (
	listedCrowns  = 5
	listedSolvers = 3
)

// A PostView is what a server's daily post says.
type PostView struct {
	Today        game.Puzzle
	Yesterday    map[game.Variant][]game.Entry // ranked
	ServerStreak int
}

// DailyPost is [Printer.Post] with the classic daily's entries alone.
func (p *Printer) DailyPost(today game.Puzzle, yesterday []game.Entry, serverStreak int) interaction.Message {
	return p.Post(PostView{Today: today, Yesterday: map[game.Variant][]game.Entry{game.Classic: yesterday}, ServerStreak: serverStreak})
}

// Post shows yesterday's results and the server's streak, and invites to today's two puzzles.
func (p *Printer) Post(v PostView) interaction.Message {
	today := p.Text("post.today", Vars{"Par": num(game.Classic.Daily(v.Today).Par()), "WildPar": num(game.Wild.Daily(v.Today).Par())})
	results := paragraphs(p.results(game.Classic, v), p.results(game.Wild, v))
	return card(interaction.Embed{
		Title:       dotted(p.puzzleName(game.Classic, v.Today), date(v.Today)),
		Description: paragraphs(today, cmp.Or(results, p.Text("post.nobody", nil)), p.count("post.streak", v.ServerStreak, nil)),
		Color:       blue,
	}, p.dailyButton(), p.wildButton())
}

func (p *Printer) results(variant game.Variant, v PostView) string {
	entries := v.Yesterday[variant]
	if len(entries) == 0 {
		return ""
	}
	others := slices.DeleteFunc(slices.Clone(entries), func(e game.Entry) bool { return e.Crowns > 0 })
	crowned := slices.DeleteFunc(slices.Clone(entries), func(e game.Entry) bool { return e.Crowns == 0 })
	text := p.count("post.solved", len(entries), Vars{"Puzzle": p.puzzleName(variant, v.Today-1)})
	if len(crowned) > 0 {
		names := listUpTo(p, crowned, listedCrowns, p.Text("common.comma", nil), func(e game.Entry) string { return bold(p.rowName(e.Person)) })
		text = lines(text, p.Text("post.crowns", Vars{"Names": names}))
	}
	return lines(text, listUpTo(p, others, listedSolvers, "\n", func(e game.Entry) string { return p.entry(game.ViewToday, e) }))
}
