package render

import (
	"fmt"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// listedRacers keeps a card within a phone's screen. The others learn their place from Review.
const listedRacers = 8

// RaceCard shows a race in public. It hides the board until the race has closed.
func (p *Printer) RaceCard(r game.Race, now time.Time) interaction.Message {
	var totals []game.Entry
	if r.Round.Match != 0 {
		totals = r.Totals(now)
	}
	placings, listed := r.Standings(now), listedRacers
	if len(totals) > 0 && r.Phase(now) == game.Closed {
		listed = listedInRound
	}
	standings := p.Text("race.nobody", nil)
	if len(placings) > 0 {
		standings = listUpTo(p, placings, listed, "\n", p.placing)
	}
	standings = lines(standings, p.matchTotals(totals))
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
		return p.card("", embed, join, p.button("button.end", interaction.Red, interaction.Click{Verb: interaction.VerbEnd, Target: r.ID}))
	case game.Closing:
		// Join stays, to bring back a racer's copy and to repair a card that missed its closing edit.
		embed.Description = paragraphs(p.Text("race.closing", Vars{"When": relative(r.ClosesAt())}), standings)
		join.Style = interaction.Grey
		return p.card("", embed, join)
	default:
		embed.Color = gold
		embed.Description = lines(p.lettered(r.Board), p.raceVerdict(r.Round, totals), standings, p.keysLine(r.Keypad), p.shortest(r.Keypad, r.Board))
		return p.card(p.faces(r.Board), embed, p.afterRace(r))
	}
}

func (p *Printer) placing(placing game.Placing) string {
	name := p.rowName(placing.Person)
	switch placing.Status {
	case game.Solved:
		tenths := int(placing.Time / (100 * time.Millisecond))
		taken := fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10)
		return dotted(place(placing.Rank)+" "+bold(name), p.score(placing.Score), "⏱️"+taken)
	case game.Playing:
		return p.Text("race.playing", Vars{"Name": name})
	default:
		return p.Text("race.unsolved", Vars{"Name": name})
	}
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
