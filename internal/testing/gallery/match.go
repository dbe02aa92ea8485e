package main

func match(s *stage) {
	card := s.run("clocks race", "rounds:2", "variant:tangle", "difficulty:medium")
	for _, round := range []string{"first", "last"} {
		for player := range names {
			s.be(player)
			s.solveOverPar(s.press(card, "join"), player/2)
		}
		card = s.save("match-"+round+"-closed", reply, s.press(card, "end"))
		if round == "first" {
			card = s.save("match-next-round", reply, s.press(card, "round"))
		}
	}
}
