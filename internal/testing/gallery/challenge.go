package main

import (
	"time"

	"clocksbot/internal/live"
)

func challenge(s *stage) {
	s.be(1)
	s.save("challenge-empty", reply, s.run("clocks challenge"))
	m := s.save("challenge-offered", reply, s.solveOverPar(s.run("clocks play", "difficulty:medium"), 1))
	card := s.save("challenge-posted", reply, s.press(m, "challenge"))
	for player := 2; player < len(names); player++ {
		s.be(player)
		m = s.solveOverPar(s.press(card, "join"), player%3)
	}
	s.save("challenge-finisher", reply, m)
	s.be(0)
	m = s.save("challenge-copy", inProgress, s.press(card, "join"))
	s.save("challenge-quitter", reply, s.press(m, "giveup", "confirm"))
	s.save("challenge-open", reply, s.redraw(live.Race, card))
	s.now = s.now.Add(day + time.Hour)
	s.save("challenge-closed", reply, s.redraw(live.Race, card))
	s.run("clocks play")
	s.run("clocks challenge")
	s.save("resume-more", reply, s.run("clocks resume"))
}
