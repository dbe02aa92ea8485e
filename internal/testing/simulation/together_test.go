package simulation

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// playARun has two players take turns through a few boards, and then take hints until the run is over.
func (s *simulation) playARun() {
	const turns, turnsWithHints = 20, 6
	where := pick(s.dice, s.groups())
	pair := pickSome(s.dice, where.members, 2)
	for _, m := range s.run(s.somebodyIn(where), "clocks coop", "variant:"+pick(s.dice, []string{"classic", "wild"})).Messages {
		for turn := range turns {
			by := seat{pair[turn%2], where}
			if turn >= turns-turnsWithHints {
				s.pressVerb(by, m, interaction.VerbHint)
				s.pressVerb(by, m, interaction.VerbLastHint)
			}
			if !s.pressRightKey(by, m) {
				s.pressVerb(by, m, interaction.VerbNextBoard)
			}
		}
	}
}

// pressRightKey takes a few seconds, and reports whether the message had such a key.
func (s *simulation) pressRightKey(by seat, m discordtest.Message) bool {
	s.Advance(3 * time.Second)
	key, found := s.rightKey(s.Discord.Current(m))
	if found {
		s.press(by, key)
	}
	return found
}

func (s *simulation) postAChallenge() {
	const tries = 10
	by := s.somebodyInAGroup()
	for _, m := range s.run(by, "clocks play").Messages {
		for range tries {
			s.pressRightKey(by, m)
		}
		s.pressVerb(by, m, interaction.VerbChallenge)
	}
}

func (s *simulation) askTheChannel() {
	by := s.somebodyInAGroup()
	for _, m := range s.run(by, "clocks play").Messages {
		s.pressRightKey(by, m)
		s.pressVerb(by, m, interaction.VerbGiveUp)
		s.pressVerb(by, m, interaction.VerbAsk)
	}
}

// coachAStudent posts a check, and has somebody else open Explain on it, turn a page and play the board.
func (s *simulation) coachAStudent() {
	where := pick(s.dice, s.groups())
	coach, student := s.somebodyIn(where), s.somebodyIn(where)
	for _, check := range s.run(coach, "clocks check", "board:330222212", "moves:4 5 8").Messages {
		for _, posted := range s.pressVerb(coach, check, interaction.VerbShowAnswer).Messages {
			for _, walk := range s.pressVerb(student, posted, interaction.VerbExplain).Messages {
				s.pressVerb(student, walk, interaction.VerbExplainPage)
				s.pressVerb(student, walk, interaction.VerbPlayIt)
			}
		}
	}
}

// pressOldButtons presses buttons that only earlier releases drew. Any message will do to hold them.
func (s *simulation) pressOldButtons() {
	by := s.somebodyInAGroup()
	for _, m := range s.run(by, "clocks help").Messages {
		for _, verb := range []interaction.Verb{interaction.VerbCoop, interaction.VerbRace, interaction.VerbMatch} {
			s.press(by, control{message: m.ID, id: interaction.Click{Verb: verb, Difficulty: game.Easy, Rounds: 2}.ID()})
		}
	}
}
