package simulation

import (
	"errors"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// takeUp has the players play the games and join the races among a reply's new messages.
func (s *simulation) takeUp(by seat, reply discordtest.Reply) {
	for _, m := range reply.Messages {
		if key, found := find(m, interaction.VerbMove); found {
			s.soon(func() { s.play(by, m, s.click(key).Target) })
		}
		if _, found := find(m, interaction.VerbJoin); found {
			s.gatherRacers(by, m)
		}
	}
}

// play makes one press in a game, and plans the next.
func (s *simulation) play(by seat, m discordtest.Message, id game.ID) {
	g, err := s.Store.Game(s.T.Context(), id)
	if errors.Is(err, game.ErrGameGone) {
		return
	}
	s.Check(err)
	if g.Kind().Shared {
		by = s.somebodyIn(by.place)
	}
	controls := controlsOn(s.Discord.Current(m))
	switch {
	case len(controls) == 0:
		return
	case g.Status(s.Now()) != game.Playing:
		if s.chance(0.15) {
			s.press(by, pick(s.dice, controls))
		}
		return
	}
	s.press(by, s.nextPress(by.player, g, controls))
	next := func() { s.play(by, m, id) }
	switch {
	case s.chance(boredom(g)):
	case s.chance(0.01): // The game may run past midnight, or past its deadline.
		s.after(s.between(time.Minute, 2*day), next)
	default:
		s.soon(next)
	}
}

// boredom is the chance that a player leaves a game after a press. It keeps the long games from taking up the test's time.
func boredom(g game.Game) float64 {
	switch {
	case len(g.Log) > 12:
		return 0.15
	case g.Kind().Ranked:
		return 0.002
	}
	return 0.02
}

// nextPress usually chooses a right key. A less skilled player more often chooses any key, or some other control.
func (s *simulation) nextPress(p *player, g game.Game, controls []control) control {
	var keys, others []control
	for _, c := range controls {
		if c.verb() == interaction.VerbMove {
			keys = append(keys, c)
		} else {
			others = append(others, c)
		}
	}
	withVerb := func(verb interaction.Verb) int {
		return slices.IndexFunc(others, func(c control) bool { return c.verb() == verb })
	}
	slipped := len(g.Log) > 0 && g.MarkAt(len(g.Log)-1) == game.MarkWasted
	careless := !s.chance(p.skill)
	switch undo := withVerb(interaction.VerbUndo); {
	case len(keys) == 0, withVerb(interaction.VerbConfirm) >= 0, careless && len(others) > 0 && s.chance(0.4):
		return pick(s.dice, others)
	case slipped && undo >= 0 && s.chance(0.8):
		return others[undo]
	case careless:
		return pick(s.dice, keys)
	}
	solution, _ := g.Keypad.Solve(g.State().Board)
	move := pick(s.dice, solution.Moves())
	offered := slices.ContainsFunc(keys, func(c control) bool { return s.click(c).Move == move })
	if menu := withVerb(interaction.VerbCross); menu >= 0 && !offered { // The key is crossed out, so the player changes that.
		return others[menu]
	}
	return s.keyFor(move, keys)
}

func (s *simulation) keyFor(move solver.Move, keys []control) control {
	at := slices.IndexFunc(keys, func(c control) bool { return s.click(c).Move == move })
	if at < 0 {
		s.T.Fatalf("the board needs key %d, which is not among %v", move, keys)
	}
	return keys[at]
}

// gatherRacers has a few players join a race. Its starter may end joining early, and somebody begins the next round or a rematch.
// One player comes much later, when only a challenge can still be open.
func (s *simulation) gatherRacers(starter seat, card discordtest.Message) {
	for _, p := range pickSome(s.dice, starter.place.members, 1+s.IntN(4)) {
		racer := seat{p, starter.place}
		s.after(s.between(time.Second, time.Minute), func() { s.pressVerb(racer, card, interaction.VerbJoin) })
		if p.leaver && s.chance(0.3) {
			s.after(s.between(time.Minute, 15*time.Minute), func() { s.deleteData(racer) })
		}
	}
	if s.chance(0.7) {
		s.after(s.between(30*time.Second, 3*time.Minute), func() { s.pressVerb(starter, card, interaction.VerbEnd) })
	}
	s.after(12*time.Minute, s.refresh) // The card is drawn once more before its token expires.
	if s.chance(0.85) {
		s.after(15*time.Minute, func() { s.pressVerb(s.somebodyIn(starter.place), card, interaction.VerbRound) })
	}
	if s.chance(0.2) {
		s.after(16*time.Minute, func() { s.pressVerb(s.somebodyIn(starter.place), card, interaction.VerbRematch) })
	}
	s.after(s.between(time.Hour, day+12*time.Hour), func() { s.pressVerb(s.somebodyIn(starter.place), card, interaction.VerbJoin) })
}
