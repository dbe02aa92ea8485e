package main

import (
	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// widestKeys make the widest table that still has three clocks in each row.
const widestKeys = "keys:ADEF BDEF CDEF DEFG DEFH DEFI CEF BEH ABC"

// newcomer is a player who never solves a game, and so is always told the rule.
func newcomer(s *stage) {
	s.player = game.Person{ID: 99, Name: "Newcomer"}
	s.chooseStyle()
	m := s.save("newcomer-wild", withBoth, s.run("clocks play", "variant:wild"))
	s.save("newcomer-wild-hint", long, s.press(m, "hint"))
	s.save("newcomer-gave-up", reply, s.press(m, "giveup", "confirm"))
	s.save("newcomer-hint", long, s.press(s.run("clocks play", oddCorners), "hint"))
	s.save("newcomer-tangle", withTable, s.run("clocks play", "variant:tangle"))
	s.save("newcomer-sprint", withBoth, s.run("clocks sprint", "variant:wild"))
	s.save("newcomer-ladder", withBoth, s.run("clocks ladder"))
	s.save("ladder-hint-question", withBoth, s.run("clocks hint"))
	s.save("newcomer-ladder-lost", withBoth, s.waste(s.run("clocks ladder")))
}

func why(s *stage) {
	m := s.run("clocks play", "variant:wild", "difficulty:expert")
	m = s.save("crossed-by-undo", withTable, s.press(s.waste(m), "undo"))
	s.save("crossed", withTable, s.crossOut(m, "3", "7", "9"))
	s.save("widest-table", withTable, s.run("clocks play", widestKeys))
	for _, variant := range []string{"classic", "wild", "tangle"} {
		m := s.solveOverPar(s.run("clocks play", "variant:"+variant, "difficulty:hard"), 1)
		m = s.save("why-"+variant, long, s.press(m, "why"))
		longest := m
		for tools := m.Rows[len(m.Rows)-1]; !tools[1].Disabled; tools = m.Rows[len(m.Rows)-1] {
			if m = s.send(interaction.Request{Kind: interaction.KindButton, ButtonID: tools[1].ID}); len(discord.MessageJSON(m)) > len(discord.MessageJSON(longest)) {
				longest = m
			}
		}
		s.save("why-"+variant+"-step", long, longest)
		s.save("why-"+variant+"-end", long, m)
	}
}
