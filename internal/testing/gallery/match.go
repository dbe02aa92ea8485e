package main

import "clocksbot/internal/interaction"

func match(s *stage) {
	card := s.run("clocks race", "rounds:2", "variant:tangle", "difficulty:medium")
	for _, round := range []string{"first", "last"} {
		var own interaction.Message
		for player := range names {
			s.be(player)
			own = s.solveOverPar(s.press(card, "join"), player/2)
		}
		card = s.save("match-"+round+"-closed", reply, s.press(card, "end"))
		if round == "first" {
			s.save("match-review", reply, s.press(own, "show"))
			card = s.save("match-next-round", reply, s.press(card, "round"))
		}
	}
}
