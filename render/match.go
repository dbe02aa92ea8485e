package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (p *Printer) raceName(round game.Round) string {
	if round.Match == 0 {
		return p.Text("mode.race", nil)
	}
	return p.Text("match.round", Vars{"Number": num(round.Number), "Count": num(round.Count)})
}

func (p *Printer) matchTotals(totals []game.Entry) string {
	if len(totals) == 0 {
		return ""
	}
	return lines(bold(p.Text("match.totals", nil)), listUpTo(p, totals, namedInGroup, p.Text("common.comma", nil), func(e game.Entry) string {
		return p.rowName(e.Person) + " " + bold(num(e.Total))
	}))
}

// raceVerdict returns the first line of a closed race's message. After the last round of a match, it names the champions.
func (p *Printer) raceVerdict(round game.Round, totals []game.Entry) string {
	champions := slices.DeleteFunc(slices.Clone(totals), func(e game.Entry) bool { return e.Rank > 1 })
	if !round.IsLast() || len(champions) == 0 {
		return p.Text("race.closed", nil)
	}
	names := listUpTo(p, champions, podium, p.Text("common.comma", nil), func(e game.Entry) string { return bold(p.rowName(e.Person)) })
	return p.count("match.champion", len(champions), Vars{"Names": names})
}

func (p *Printer) afterRace(r game.Race) interaction.Button {
	again := interaction.Click{Verb: interaction.VerbRace, Difficulty: r.Difficulty, Variant: r.Variant, Rounds: r.Round.Count}
	switch {
	case r.HasNextRound():
		return p.button("button.next_round", interaction.Green, interaction.Click{Verb: interaction.VerbRound, Target: r.ID})
	case r.Round.Match != 0:
		again.Verb = interaction.VerbMatch
	}
	return p.button("button.rematch", interaction.Blue, again)
}

// racerOutcome adds to a racer's place their total in the match, since its card may not list everyone.
func (p *Printer) racerOutcome(v GameView) string {
	if v.Race == nil || v.Race.Round.Match == 0 {
		return p.racePlace(v)
	}
	var own string
	for _, e := range v.Race.Totals(v.Now) {
		if e.ID == v.Game.Owner {
			own = lines(bold(p.Text("match.totals", nil)), p.Text("leaderboard.own", Vars{"Entry": p.entry(game.ViewAll, e)}))
		}
	}
	return lines(p.raceName(v.Race.Round), p.racePlace(v), own)
}

// afterRacer returns the buttons on a racer's finished game. It leaves out Play again
// in a match, where players would take it for the next round.
func (p *Printer) afterRacer(v GameView) []interaction.Button {
	if v.Race != nil && v.Race.Round.Match != 0 {
		return []interaction.Button{p.practiceIn(v.Game.Variant)}
	}
	return again(interaction.VerbPlay)(p, v)
}
