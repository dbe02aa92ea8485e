package main

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// solveTogether has so many players take turns, starting with those who have the longest names.
func (s *stage) solveTogether(m interaction.Message, players int) interaction.Message {
	s.now = s.now.Add(game.TurnPause)
	for turn, key := range s.needed(m) {
		s.be(1 + turn%players)
		m = s.press(m, key)
	}
	return m
}

// coop plays a typed board, which is never part of a run.
func coop(s *stage) {
	m := s.save("coop-first-view", inProgress+coopExtra, s.run("clocks coop", hardest))
	for player := range 6 {
		s.be(player)
		if m = s.press(m, s.needed(m)[0]); player == 1 {
			s.save("coop", inProgress+coopExtra, m)
			s.save("coop-too-soon", reply, s.press(m, s.needed(m)[0]))
		}
	}
	s.be(1)
	m = s.save("coop-hint", long+coopExtra, s.press(m, "hint"))
	s.save("coop-end", reply+coopExtra, s.solveTogether(m, 6))
}

func coopRuns(s *stage) {
	m := s.save("run-start", inProgress+coopExtra, s.run("clocks coop"))
	m = s.save("run-end-alone", reply+coopExtra, s.solve(m))
	m = s.save("run-end-record", reply+coopExtra, s.solveTogether(s.press(m, "next"), 2))
	m = s.save("run-next", inProgress+coopExtra, s.press(m, "next"))
	s.save("run-gave-up", reply+coopExtra, s.press(m, "giveup", "confirm"))

	m = s.press(s.solveTogether(s.run("clocks coop", "variant:wild", "difficulty:medium"), 2), "next")
	m = s.save("run-wild", withTable+coopExtra, s.waste(m))
	for range 2 {
		s.now = s.now.Add(game.TurnPause)
		m = s.waste(s.press(m, "undo"))
	}
	m = s.save("run-no-saves", withTable+coopExtra, s.press(m, "undo"))
	m = s.save("run-hint-question", withTable+coopExtra, s.press(m, "hint"))
	m = s.save("run-over-hint", long+coopExtra, s.press(m, "lasthint"))
	s.save("run-end-broken", reply+coopExtra, s.solveTogether(m, 3))

	s.save("run-end-tangle", reply+coopExtra, s.solveTogether(s.run("clocks coop", "variant:tangle", "difficulty:expert"), 6))

	m = s.run("clocks coop")
	s.run("clocks resume")
	s.save("coop-moved", reply, s.press(m, "1"))

	s.beNew()
	s.save("run-newcomer-wild", withBoth+coopExtra, s.run("clocks coop", "variant:wild"))
}

func askingTheChannel(s *stage) {
	s.be(1)
	m := s.press(s.waste(s.run("clocks play", "variant:wild", "difficulty:hard")), "undo")
	m = s.save("ask-question", withTable, s.press(m, "giveup"))
	m = s.save("asked", withTable+coopExtra, s.press(m, "ask"))
	s.save("asked-end", reply+coopExtra, s.solveTogether(m, 3))
}
