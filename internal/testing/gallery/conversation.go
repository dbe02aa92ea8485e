package main

import (
	"strconv"

	"clocksbot/internal/interaction"
)

// conversation shows the solver's answers once they are posted, and the pages of Explain.
func conversation(s *stage) {
	const tangle = "keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI ABD CFI GHI"
	s.be(1)
	s.save("check-shown", reply, s.press(s.run("clocks check", hardest, "moves:4 5 8"), "tell"))
	s.save("hint-shown", reply, s.press(s.run("clocks hint", hardest), "tell"))
	s.walkThrough("explain-tangle", s.press(s.run("clocks solve", hardest, tangle), "explain"), 2)
	m := s.press(s.run("clocks solve", oddCorners), "explain")
	s.walkThrough("explain-easiest", m, 2)
	for i, name := range []string{"counting", "cases", "equations"} {
		s.walkThrough("explain-"+name, s.press(m, m.Select.Options[i].Value), 6-i)
	}
}

// walkThrough saves the first pages of a walk, and its last.
func (s *stage) walkThrough(name string, m interaction.Message, pages int) {
	for page := 0; ; page++ {
		next := m.Rows[len(m.Rows)-1][1]
		if page < pages || next.Disabled {
			s.save(name+"-"+strconv.Itoa(page), long, m)
		}
		if next.Disabled {
			return
		}
		m = s.send(interaction.Request{Kind: interaction.KindButton, ButtonID: next.ID, OnPrivate: true})
	}
}
