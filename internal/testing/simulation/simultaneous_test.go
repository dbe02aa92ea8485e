package simulation

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// solveAtOnce has several members of a server play their dailies in step. Each presses every key twice, and all those
// presses arrive together. Their order cannot change the games, so a seed still repeats its run.
func (s *simulation) solveAtOnce() {
	where := s.places[0]
	var seats []seat
	var boards []discordtest.Message
	for _, p := range pickSome(s.dice, where.members, 4) {
		by := seat{p, where}
		reply := s.send(by, "clocks daily", func(u discordtest.User) *discordtest.Interaction { return s.Discord.Command(u, "clocks daily") })
		for _, m := range reply.Messages {
			seats, boards = append(seats, by), append(boards, m)
		}
	}
	const mostMoves = 27
	for range mostMoves {
		var presses []*discordtest.Interaction
		for n, by := range seats {
			if key, found := s.rightKey(s.Discord.Current(boards[n])); found {
				presses = append(presses, s.Discord.PressID(by.user(), boards[n], key.id), s.Discord.PressID(by.user(), boards[n], key.id))
			}
		}
		s.deliverAtOnce(presses)
	}
}

// rightKey reports false if the message has no game in play, or does not offer the key that it needs.
func (s *simulation) rightKey(m discordtest.Message) (control, bool) {
	key, found := find(m, interaction.VerbMove)
	if !found {
		return key, false
	}
	g, err := s.Store.Game(s.T.Context(), s.click(key).Target)
	s.Check(err)
	if g.Status(s.Now()) != game.Playing {
		return key, false
	}
	solution, _ := g.Keypad.Solve(g.State().Board)
	for _, c := range controlsOn(m) {
		if c.verb() == interaction.VerbMove && s.click(c).Move == solution.Moves()[0] {
			return c, true
		}
	}
	return key, false
}

func (s *simulation) deliverAtOnce(presses []*discordtest.Interaction) {
	for _, i := range presses {
		i.Send()
	}
	for _, i := range presses {
		if s.Outcome(i) == interaction.Failed {
			s.T.Errorf("a simultaneous press failed at %v", s.Now())
		}
	}
	s.counts.Simultaneous += len(presses)
	s.checkLog("simultaneous presses", false)
	s.Discord.TakeDrawings() // They came in any order, so no later choice may depend on them.
	s.Advance(time.Second)
}
