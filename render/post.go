package render

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// These keep a post of both dailies within a phone's screen.
const (
	listedCrowns  = 5
	listedSolvers = 2
)

// A PostView is what a server's daily post says.
type PostView struct {
	Today        game.Puzzle
	Yesterday    map[game.Variant]DayResults
	ServerStreak int
	Role         game.RoleID // to ping, or zero
}

// DayResults count a day's solvers, and list the first of those with a crown and of the others.
type DayResults struct {
	solved, crowned int
	Crowns, Others  []game.Entry
}

// ResultsOf picks from a day's standings the entries that a post shows.
func ResultsOf(day game.Standings) DayResults {
	crowned := day.Crowned()
	return DayResults{solved: len(day), crowned: crowned, Crowns: day.Entries(0, min(crowned, listedCrowns)), Others: day.Entries(crowned, listedSolvers)}
}

// Post shows yesterday's results and the server's streak, and invites to today's two puzzles.
func (p *Printer) Post(v PostView) interaction.Message {
	today := p.Text("post.today", Vars{"Par": num(game.Classic.Daily(v.Today).Par()), "WildPar": num(game.Wild.Daily(v.Today).Par())})
	results := paragraphs(p.results(game.Classic, v), p.results(game.Wild, v))
	post := p.card("", interaction.Embed{
		Title:       dotted(p.puzzleName(game.Classic, v.Today), date(v.Today)),
		Description: paragraphs(today, cmp.Or(results, p.Text("post.nobody", nil)), p.count("post.streak", v.ServerStreak, nil)),
		Color:       blue,
	}, p.dailyButton(), p.wildButton())
	if v.Role != 0 {
		post.Content, post.Ping = roleMention(v.Role), v.Role
	}
	return post
}

func (p *Printer) results(variant game.Variant, v PostView) string {
	day := v.Yesterday[variant]
	if day.solved == 0 {
		return ""
	}
	text := p.count("post.solved", day.solved, Vars{"Puzzle": p.puzzleName(variant, v.Today-1)})
	if day.crowned > 0 {
		names := listFirst(p, day.Crowns, day.crowned, p.Text("common.comma", nil), func(e game.Entry) string { return bold(p.rowName(e.Person)) })
		text = lines(text, p.Text("post.crowns", Vars{"Names": names}))
	}
	return lines(text, listFirst(p, day.Others, day.solved-day.crowned, "\n", func(e game.Entry) string { return p.entry(game.ViewToday, e) }))
}
