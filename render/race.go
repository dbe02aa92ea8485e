package render

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// RaceCard shows a race in public. It hides the board until the race has closed, and for good if nobody joined.
func (p *Printer) RaceCard(r game.Race, now time.Time) interaction.Message {
	var totals []game.Entry
	if r.Round.Match != 0 {
		totals = r.Totals(now)
	}
	placings := r.Standings(now)
	standings := lines(cmp.Or(p.standings(placings, totals), p.Text("race.nobody", nil)), p.matchTotals(totals))
	embed := interaction.Embed{Title: dotted(p.raceName(r.Round), p.variant(r.Variant), p.difficulty(r.Difficulty), p.par(r.Deal().Par())), Color: blue}
	if len(placings) > 0 && r.Phase(now) != game.Closed {
		playing := 0
		for _, placing := range placings {
			if placing.Status == game.Playing {
				playing++
			}
		}
		embed.Footer.Text = p.Text("race.count", Vars{"Playing": num(playing), "Done": num(len(placings) - playing)})
	}
	join := p.button("button.join", interaction.Green, interaction.Click{Verb: interaction.VerbJoin, Target: r.ID})

	switch r.Phase(now) {
	case game.Joining:
		starter := p.name(game.Person{Name: r.StarterName})
		embed.Description = paragraphs(p.Text("race.joining", Vars{"When": relative(r.JoinUntil), "Name": starter}), standings)
		return p.card("", embed, join, p.endButton(r))
	case game.Closing:
		// Join stays, to bring back a racer's copy and to repair a card that missed its closing edit.
		embed.Description = paragraphs(p.Text("race.closing", Vars{"When": relative(r.ClosesAt())}), standings)
		join.Style = interaction.Grey
		return p.card("", embed, join)
	default:
		if r.IsEmpty() {
			embed.Description, embed.Color = lines(p.Text("race.empty", nil), p.matchTotals(totals)), grey
			return p.card("", embed, p.afterRace(r))
		}
		embed.Color = gold
		embed.Description = lines(p.lettered(r.Board), p.raceVerdict(r.Round, totals), standings, p.shortest(r.Keypad, r.Board))
		return p.card(p.faces(r.Board), embed, p.afterRace(r))
	}
}

// RaceCardAfterEnd is the card that answers End joining. That button stays on the
// last row, disabled, so that a double tap cannot land on Next round or Rematch.
func (p *Printer) RaceCardAfterEnd(r game.Race, now time.Time) interaction.Message {
	m := p.RaceCard(r, now)
	m.Rows = append(m.Rows, disabled(p.endButton(r)))
	return m
}

func (p *Printer) endButton(r game.Race) interaction.Button {
	return p.button("button.end", interaction.Red, interaction.Click{Verb: interaction.VerbEnd, Target: r.ID})
}

// podium is how many racers get a line of their own.
const podium = 3

// standings gives the best racers a line each, and names the others several to a line.
// It leaves out those behind the podium whom the match's totals name anyway.
func (p *Printer) standings(placings []game.Placing, totals []game.Entry) string {
	var best, solved, playing, unsolved []string
	for i, placing := range placings {
		name, hasTotal := p.rowName(placing.Person), slices.ContainsFunc(totals, func(e game.Entry) bool { return e.ID == placing.ID })
		switch {
		case placing.Status == game.Solved && i < podium:
			tenths := int(placing.Time / (100 * time.Millisecond))
			taken := fmt.Sprintf("⏱️%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
			best = append(best, dotted(place(placing.Rank)+" "+bold(name), p.score(placing.Score), taken))
		case placing.Status == game.Playing:
			playing = append(playing, name)
		case hasTotal:
		case placing.Status == game.Solved:
			solved = append(solved, place(placing.Rank)+" "+name)
		default:
			unsolved = append(unsolved, name)
		}
	}
	text, room := lines(best...), namedInGroup-len(best)
	for _, group := range []struct {
		id    string
		names []string
	}{{"race.others", solved}, {"race.playing", playing}, {"race.unsolved", unsolved}} {
		if len(group.names) > 0 {
			text, room = lines(text, p.Text(group.id, Vars{"Names": p.inline(group.names, max(room, 1))})), room-len(group.names)
		}
	}
	return text
}

func (p *Printer) racePlace(v GameView) string {
	if v.Race == nil {
		return ""
	}
	for _, placing := range v.Race.Standings(v.Now) {
		if placing.ID == v.Game.Owner && placing.Rank > 0 {
			return p.Text("race.place", Vars{"Rank": num(placing.Rank), "Racers": num(max(len(v.Race.Racers), placing.Rank))})
		}
	}
	return ""
}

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
