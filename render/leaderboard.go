package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

const entriesPerPage = 10

// A LeaderboardView is one page of a server's ranking, as one person asked for it.
type LeaderboardView struct {
	View     game.View
	Today    game.Puzzle
	Entries  []game.Entry // ranked
	Page     int          // from 1; out of range means the nearest
	Asker    game.UserID
	Unlisted bool // the asker is
}

// Leaderboard shows a page, and the asker's own rank whichever page that is on.
func (p *Printer) Leaderboard(v LeaderboardView) interaction.Message {
	pages := max(1, (len(v.Entries)+entriesPerPage-1)/entriesPerPage)
	page := min(max(v.Page, 1), pages)
	embed := interaction.Embed{Title: "🏆 " + dotted(p.Text("view."+string(v.View), nil), p.period(v)), Color: gold}
	if len(v.Entries) == 0 {
		embed.Description = p.Text("leaderboard.empty", Vars{"Par": num(v.Today.Board().Par())})
	} else {
		var rows []string
		for _, entry := range v.Entries[(page-1)*entriesPerPage : min(page*entriesPerPage, len(v.Entries))] {
			rows = append(rows, p.entry(v.View, entry))
		}
		embed.Description = paragraphs(lines(rows...), p.ownRank(v))
		embed.Footer.Text = p.count("leaderboard.footer", len(v.Entries), Vars{"Page": num(page), "Pages": num(pages)})
	}

	var paging []interaction.Button
	if pages > 1 {
		turn := func(label string, to int) interaction.Button {
			b := p.button(label, interaction.Grey, interaction.Click{Verb: interaction.VerbPage, View: v.View, Page: to, Asker: v.Asker})
			b.Disabled = to < 1 || to > pages
			return b
		}
		paging = append(paging, turn("button.previous", page-1), turn("button.next", page+1))
	}
	m := card(embed, append(paging, p.dailyButton())...)
	m.Select = &interaction.Select{Placeholder: p.Text("view."+string(v.View), nil)}
	for _, view := range game.Views() {
		id := interaction.Click{Verb: interaction.VerbView, View: view, Page: 1, Asker: v.Asker}.ID()
		m.Select.Items = append(m.Select.Items, interaction.Item{ID: id, Label: p.Text("view."+string(view), nil), Chosen: view == v.View})
	}
	return m
}

func (p *Printer) period(v LeaderboardView) string {
	switch v.View {
	case game.ViewToday:
		return p.puzzleName(v.Today)
	case game.ViewWeek, game.ViewMonth:
		return p.Text("leaderboard.since", Vars{"Date": date(v.View.Since(v.Today))})
	default:
		return ""
	}
}

func (p *Printer) entry(view game.View, e game.Entry) string {
	who := place(e.Rank) + " " + bold(p.rowName(e.Person))
	if view == game.ViewStreak {
		return dotted(who, p.count("leaderboard.days", e.Total, nil))
	}
	var crowns string
	if e.Crowns > 0 {
		crowns = "👑"
	}
	if e.Crowns > 1 {
		crowns += num(e.Crowns)
	}
	return joinPresent(" ", []string{dotted(who, p.count("leaderboard.points", e.Total, nil)), crowns})
}

func (p *Printer) ownRank(v LeaderboardView) string {
	if v.Unlisted {
		return p.Text("leaderboard.unlisted", nil)
	}
	at := slices.IndexFunc(v.Entries, func(e game.Entry) bool { return e.ID == v.Asker })
	if at < 0 {
		return p.Text("leaderboard.unranked", nil)
	}
	return p.Text("leaderboard.own", Vars{"Entry": p.entry(v.View, v.Entries[at])})
}
