package render

import (
	"cmp"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// RaceCard shows a race in public. It hides the board until the race has closed, and for good if nobody joined.
// A challenge never shows it, because the same board may still be open in another channel.
func (p *Printer) RaceCard(r game.Race, now time.Time) interaction.Message {
	var totals []game.Entry
	if r.Round.Match != 0 {
		totals = r.Totals(now)
	}
	placings := r.Standings(now)
	standings := lines(cmp.Or(p.standings(placings, r.Round.Match != 0), p.Text("race.nobody", nil)), p.matchTotals(totals))
	embed := interaction.Embed{Title: dotted(p.raceName(r), p.variant(r.Variant), p.difficulty(r.Difficulty), p.par(r.Deal().Par())), Color: blue}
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

	starter := p.name(game.Person{Name: r.StarterName})
	switch phase := r.Phase(now); {
	case r.IsChallenge && phase == game.Joining:
		embed.Description = paragraphs(p.Text("challenge.joining", Vars{"When": relative(r.JoinUntil), "Name": starter}), standings)
		return p.card("", embed, join)
	case r.IsChallenge && phase == game.Closed:
		embed.Description, embed.Color = paragraphs(p.challengeVerdict(placings), standings), gold
		join.Label, join.Style = p.Text("button.review", nil), interaction.Grey
		return p.card("", embed, join, p.afterRace(r))
	case phase == game.Joining:
		embed.Description = paragraphs(p.Text("race.joining", Vars{"When": relative(r.JoinUntil), "Name": starter}), standings)
		return p.card("", embed, join, p.endButton(r))
	case phase == game.Closing:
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
		if r.Round.Match != 0 && len(placings) >= linesInMatch { // The totals leave no room for the board, which each racer can review.
			embed.Description = lines(p.raceVerdict(r.Round, totals), standings)
			return p.card("", embed, p.afterRace(r))
		}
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

// These say how many racers get a line of their own. A match's card needs room for its totals too.
const (
	linesInRace  = 8
	linesInMatch = 5
)

// raceTime writes a racer's time to a tenth of a second. The author of a challenge may have taken days.
func raceTime(taken time.Duration) string {
	if taken >= time.Hour {
		return "60:00+"
	}
	tenths := taken / (100 * time.Millisecond)
	return minutes(game.Seconds(tenths/10)) + "." + num(tenths%10)
}

// standings gives the best racers a line each, and names the others several to a line.
func (p *Printer) standings(placings []game.Placing, inMatch bool) string {
	podium := linesInRace
	if inMatch {
		podium = linesInMatch
	}
	var best, solved, playing, unsolved []string
	for i, placing := range placings {
		name := p.rowName(placing.Person)
		switch {
		case placing.Status == game.Solved && i < podium:
			best = append(best, dotted(place(placing.Rank)+" "+bold(name), p.score(placing.Score), "⏱️"+raceTime(placing.Time)))
		case placing.Status == game.Playing:
			playing = append(playing, name)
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
			names := listUpTo(p, group.names, max(room, 1), func(name string) string { return name })
			text = lines(text, p.Text(group.id, Vars{"Names": names}))
			room -= len(group.names)
		}
	}
	return text
}

func (p *Printer) challengeRule(v GameView) string {
	return p.ruleWith(v, p.Text("challenge.cost", nil))
}

// challengeVerdict names the winner of a closed challenge, if there is one.
func (p *Printer) challengeVerdict(placings []game.Placing) string {
	if len(placings) == 0 || placings[0].Status != game.Solved {
		return p.Text("challenge.closed", nil)
	}
	return p.Text("challenge.won", Vars{"Name": p.name(placings[0].Person)})
}

// awaiting is for a racer who has finished and may not see the solution yet.
func (p *Printer) awaiting(v GameView) string {
	id := "race.awaiting"
	if v.Race.IsChallenge {
		id = "challenge.awaiting"
	}
	return lines(p.racePlace(v), p.Text(id, Vars{"When": relative(v.Race.ClosesAt())}))
}

func (p *Printer) racePlace(v GameView) string {
	if v.Race == nil {
		return ""
	}
	for _, placing := range v.Race.Standings(v.Now) {
		if placing.ID == v.Game.Owner && placing.Rank > 0 {
			id := "race.place"
			if v.Race.Phase(v.Now) != game.Closed {
				id = "race.place_so_far"
			}
			return p.Text(id, Vars{"Rank": num(placing.Rank), "Racers": num(max(len(v.Race.Racers), placing.Rank))})
		}
	}
	return ""
}

func (p *Printer) raceName(r game.Race) string {
	switch {
	case r.IsChallenge:
		return p.Text("mode.challenge", nil)
	case r.Round.Match == 0:
		return p.Text("mode.race", nil)
	}
	return p.Text("match.round", Vars{"Number": num(r.Round.Number), "Count": num(r.Round.Count)})
}

func (p *Printer) matchTotals(totals []game.Entry) string {
	if len(totals) == 0 {
		return ""
	}
	return lines(bold(p.Text("match.totals", nil)), listUpTo(p, totals, namedInGroup, func(e game.Entry) string {
		return p.rowName(e.Person) + " " + bold(num(e.Total))
	}))
}

const namedChampions = 3

// raceVerdict returns the first line of a closed race's message. After the last round of a match, it names the champions.
func (p *Printer) raceVerdict(round game.Round, totals []game.Entry) string {
	champions := slices.DeleteFunc(slices.Clone(totals), func(e game.Entry) bool { return e.Rank > 1 })
	if !round.IsLast() || len(champions) == 0 {
		return p.Text("race.closed", nil)
	}
	names := listUpTo(p, champions, namedChampions, func(e game.Entry) string { return bold(p.name(e.Person)) })
	return p.count("match.champion", len(champions), Vars{"Names": names})
}

func (p *Printer) afterRace(r game.Race) interaction.Button {
	if r.HasNextRound() {
		return p.button("button.next_round", interaction.Green, interaction.Click{Verb: interaction.VerbRound, Target: r.ID})
	}
	return p.button("button.rematch", interaction.Blue, interaction.Click{
		Verb: interaction.VerbRematch, Target: r.ID, Difficulty: cmp.Or(r.Difficulty, game.Medium), Rounds: max(r.Round.Count, 1), Variant: r.Variant,
	})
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
	return lines(p.raceName(*v.Race), p.racePlace(v), own)
}

// afterRacer returns the buttons on a racer's finished game. It leaves out Play again
// in a match, where players would take it for the next round.
func (p *Printer) afterRacer(v GameView) []interaction.Button {
	if v.Race != nil && v.Race.Round.Match != 0 {
		return []interaction.Button{p.practiceIn(v.Game.Variant)}
	}
	return p.again(v)
}
