package render

import (
	"cmp"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

const entriesPerPage = 10

// A LeaderboardView is one page of a server's ranking, as one person asked for it.
type LeaderboardView struct {
	View     game.View
	Variant  game.Variant // as it was asked for; see [game.View.Shown]
	Private  bool         // only the asker sees it
	Previous bool         // it is of the period before the present one
	Today    game.Puzzle  // a day of its period
	Entries  []game.Entry // those of the page
	Count    int          // of all entries
	Own      []game.Entry // the asker's, if they have one
	Page     int          // from 1; out of range means the nearest
	Asker    game.Person
	Unlisted bool // the asker has chosen not to be listed
	Hidden   bool // this server has hidden the asker
	// OwnDay is the asker's present puzzle, and OwnDayOver says that they have finished it.
	OwnDay     game.Puzzle
	OwnDayOver bool
}

func nearestPage(wanted, count int) (page, pages int) {
	pages = max(1, (count+entriesPerPage-1)/entriesPerPage)
	return min(max(wanted, 1), pages), pages
}

// PageOf returns where a leaderboard's page begins among so many entries, and how many a page holds.
func PageOf(page, count int) (from, n int) {
	page, _ = nearestPage(page, count)
	return (page - 1) * entriesPerPage, entriesPerPage
}

// Leaderboard shows a page, and the asker's own rank whichever page that is on. Only a private one gives them advice.
func (p *Printer) Leaderboard(v LeaderboardView) interaction.Message {
	page, pages := nearestPage(v.Page, v.Count)
	embed := interaction.Embed{Title: "🏆 " + p.rankingTitle(v), Color: gold}
	if len(v.Entries) == 0 {
		embed.Description = p.emptyRanking(v)
	} else {
		var rows []string
		for _, entry := range v.Entries {
			rows = append(rows, p.row(v, entry))
		}
		embed.Description = paragraphs(lines(rows...), p.ownRank(v), p.timeNote(v))
		embed.Footer.Text = p.count("leaderboard.footer", v.Count, Vars{"Page": num(page), "Pages": num(pages)})
	}

	if v.Private {
		embed.Description = paragraphs(embed.Description, p.advice(v))
	}
	var paging []interaction.Button
	if pages > 1 {
		turn := func(label string, to int) interaction.Button {
			b := p.button(label, interaction.Grey, v.click(interaction.VerbPage, to))
			b.Disabled = to < 1 || to > pages
			return b
		}
		paging = append(paging, turn("button.previous", page-1), turn("button.next", page+1))
	}
	m := p.card("", embed, append(paging, p.button("button.play", interaction.Blue, v.playClick()))...)
	m.Select = p.viewMenu(v)
	return m
}

func (v LeaderboardView) click(verb interaction.Verb, page int) interaction.Click {
	return interaction.Click{Verb: verb, View: v.View, Page: page, Asker: v.Asker.ID, Variant: v.Variant, Previous: v.Previous}
}

func (v LeaderboardView) shown() game.Variant { return v.View.Shown(v.Variant) }

// played returns the variant that Play opens.
func (v LeaderboardView) played() game.Variant {
	if v.Variant == game.Both {
		return game.Classic
	}
	return v.Variant
}

// playClick opens the game that the view ranks.
func (v LeaderboardView) playClick() interaction.Click {
	verbs := map[game.View]interaction.Verb{game.ViewRating: interaction.VerbLadder, game.ViewSprint: interaction.VerbSprint}
	return interaction.Click{Verb: cmp.Or(verbs[v.View], interaction.VerbDaily), Variant: v.played()}
}

// viewMenu offers every view, and then this one for the period before and in the other variants.
// No item is marked as chosen, because then nobody could choose it to refresh the table or to see their own rank.
func (p *Printer) viewMenu(v LeaderboardView) *interaction.Select {
	menu := &interaction.Select{CustomID: interaction.ButtonMenu, Placeholder: p.viewName(v)}
	offer := func(label string, to LeaderboardView) {
		menu.Options = append(menu.Options, interaction.Item{Value: to.click(interaction.VerbView, 1).ID(), Label: label})
	}
	for _, view := range game.Views() {
		offer(p.Text("view."+string(view), nil), LeaderboardView{View: view, Variant: v.Variant, Asker: v.Asker})
	}
	if before := v; v.View.HasPeriod() {
		before.Previous = true
		offer(p.Text("previous."+string(v.View), nil), before)
	}
	for _, variant := range append(game.DailyVariants(), game.Both) {
		if other := v; variant != v.shown() && variant == v.View.Shown(variant) && v.View != game.ViewRating {
			other.Variant = variant
			offer(p.variantName(variant), other)
		}
	}
	return menu
}

func (p *Printer) viewName(v LeaderboardView) string {
	if v.Previous {
		return p.Text("previous."+string(v.View), nil)
	}
	return p.Text("view."+string(v.View), nil)
}

func (p *Printer) rankingTitle(v LeaderboardView) string {
	name := p.viewName(v)
	switch {
	case v.View == game.ViewToday && v.Variant == game.Both:
		return dotted(name, p.variantName(game.Both), "#"+num(v.Today))
	case v.View == game.ViewToday:
		return dotted(name, p.puzzleName(v.Variant, v.Today))
	case v.View == game.ViewRating:
		return name
	case v.View.HasPeriod():
		return dotted(name, p.variantName(v.shown()), p.Text("leaderboard.since", Vars{"Date": p.date(v.View.Since(v.Today))}))
	}
	return dotted(name, p.variantName(v.shown()))
}

func (p *Printer) emptyRanking(v LeaderboardView) string {
	switch {
	case v.Previous:
		return p.Text("leaderboard.nobody", nil)
	case v.View == game.ViewRating:
		return p.Text("leaderboard.unrated", Vars{"Boards": num(game.RankedBoards)})
	case v.View == game.ViewSprint:
		return p.Text("leaderboard.no_sprints", nil)
	}
	return p.Text("leaderboard.empty", Vars{"Par": num(v.played().Daily(v.Today).Par())})
}

func (p *Printer) entry(view game.View, e game.Entry) string {
	who := place(e.Rank) + " " + bold(p.rowName(e.Person))
	switch view {
	case game.ViewStreak:
		return dotted(who, p.count("leaderboard.days", e.Total, nil))
	case game.ViewRating:
		return dotted(who, p.Text("ladder.rating", Vars{"N": num(e.Total)}))
	case game.ViewSprint:
		return dotted(who, p.Text("sprint.solved", Vars{"N": num(e.Total)}))
	}
	var crowns string
	if e.Crowns > 0 {
		crowns = "👑"
	}
	if e.Crowns > 1 {
		crowns += num(e.Crowns)
	}
	return joinPresent(" ", []string{dotted(who, p.count("common.points", e.Total, nil)), crowns})
}

// row is an entry with its time on the table of one day. Elsewhere it marks a place that was won by time.
func (p *Printer) row(v LeaderboardView, e game.Entry) string {
	if v.View == game.ViewToday && v.Variant == game.Both {
		e.Crowns = 0 // A phone has no room for both the crowns and the time.
	}
	text := p.entry(v.View, e)
	switch {
	case v.View == game.ViewToday && v.Variant == game.Both:
		return text + " ⏱️" + timeOf(len(game.DailyVariants()), e.Spared)
	case v.View == game.ViewToday:
		return text + " ⏱️" + timeOf(1, e.Spared)
	case e.Faster:
		return text + " ⏱️"
	}
	return text
}

// timeNote explains the times or the marks that the rows have.
func (p *Printer) timeNote(v LeaderboardView) string {
	switch {
	case v.View == game.ViewToday && v.Variant == game.Both:
		return p.Text("leaderboard.both_times", nil)
	case v.View != game.ViewToday && slices.ContainsFunc(slices.Concat(v.Entries, v.Own), func(e game.Entry) bool { return e.Faster }):
		return p.Text("leaderboard.faster", nil)
	}
	return ""
}

// ownRank gives the asker's row. In public it does so only if the page lacks that row, and without calling them "you".
func (p *Printer) ownRank(v LeaderboardView) string {
	switch {
	case len(v.Own) == 0:
		return ""
	case v.Private:
		return p.Text("leaderboard.own", Vars{"Entry": p.row(v, v.Own[0])})
	case slices.Contains(v.Entries, v.Own[0]):
		return ""
	}
	return p.row(v, v.Own[0])
}

// LeaderboardAdvice is the private note that follows a public leaderboard, if playing would not put its asker on it.
func (p *Printer) LeaderboardAdvice(v LeaderboardView) (interaction.Message, bool) {
	text := p.obstacle(v)
	return note(text), text != "" && !v.Private
}

// advice says why the asker is not on the leaderboard.
func (p *Printer) advice(v LeaderboardView) string {
	switch obstacle := p.obstacle(v); {
	case obstacle != "":
		return obstacle
	case len(v.Own) > 0 || v.Previous || len(v.Entries) == 0:
		return ""
	case v.View == game.ViewRating:
		return p.emptyRanking(v)
	}
	return p.Text("leaderboard.unranked", nil)
}

// obstacle says why playing would not put the asker on this leaderboard, or returns "".
func (p *Printer) obstacle(v LeaderboardView) string {
	switch {
	case v.Hidden:
		return p.Text("leaderboard.hidden", nil)
	case v.Unlisted:
		return p.Text("leaderboard.unlisted", nil)
	case len(v.Own) > 0 || v.Previous || v.View == game.ViewRating || v.View == game.ViewSprint:
		return ""
	case v.View == game.ViewToday && v.OwnDay != 0 && v.OwnDay != v.Today:
		return p.Text("leaderboard.other_day", Vars{"Number": num(v.OwnDay)})
	case v.OwnDayOver:
		return p.Text("leaderboard.played", nil)
	}
	return ""
}
