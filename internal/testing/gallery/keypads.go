package main

import (
	"time"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
)

// longestHint takes a hint before every press of a few games, and returns the longest.
func (s *stage) longestHint(options ...string) (longest interaction.Message) {
	for range 5 {
		m := s.run("clocks play", options...)
		for _, key := range s.needed(m) {
			if m = s.press(m, "hint"); len(discord.MessageJSON(m)) > len(discord.MessageJSON(longest)) {
				longest = m
			}
			m = s.press(m, key)
		}
	}
	return longest
}

func variants(s *stage) {
	s.save("wild-daily", withTable, s.run("clocks daily", "variant:wild"))
	s.save("wild-hint", long, s.press(s.run("clocks play", "variant:wild"), "hint"))
	s.save("wild-hint-longest", long, s.longestHint("variant:wild", "difficulty:expert"))
	s.save("wild-hint-after-waste", long, s.press(s.waste(s.run("clocks play", "variant:wild", "difficulty:expert")), "hint"))
	s.save("tangle-hint-medium", long, s.longestHint("variant:tangle", "difficulty:medium"))
	m := s.save("tangle", reply, s.waste(s.run("clocks play", "variant:tangle", "difficulty:medium")))
	s.save("tangle-hint-longest", long, s.longestHint("variant:tangle", "difficulty:expert"))
	s.save("tangle-end", reply, s.solve(m))
	s.save("tangle-coop-hint", long+coopExtra, s.press(s.run("clocks coop", "variant:tangle", "difficulty:expert"), "hint"))
	several := s.run("clocks play", "board:9 6 12 12 9 3 3 3 6", "keys:ABCD ABCE ABC ABEH BDEF BEF DEG DEF BCFI DGH GHI CFI")
	s.save("tangle-hint-several", long, s.press(several, "hint"))
	s.save("tangle-why-several", long, s.press(several, "4", "7", "11", "11", "5", "8", "8", "why"))
	s.save("keys-no-solution", reply, s.run("clocks solve", sample, "keys:AB BC"))
	s.save("keys-refusal", reply, s.run("clocks solve", sample, "keys:AB BJ"))
}

func ladder(s *stage) {
	m := s.save("ladder", withTable, s.run("clocks ladder"))
	m = s.save("ladder-lost", withTable, s.waste(m))
	for range 10 {
		m = s.solve(s.press(m, "ladder"))
	}
	s.save("ladder-won", reply, m)
	s.save("leaderboard-rating", reply, s.run("clocks leaderboard", "view:rating"))
}

func sprint(s *stage) {
	m := s.save("sprint", withTable, s.run("clocks sprint", "variant:wild"))
	m = s.save("sprint-next", withTable, s.solve(s.solve(m)))
	s.save("sprint-wasted", withTable, s.waste(m))
	s.now = s.now.Add(3 * time.Minute)
	m = s.save("sprint-end", reply, s.redraw(live.Game, m))
	s.save("sprint-share", reply, s.press(m, "share"))
	s.save("sprint-shared-already", reply, s.press(m, "share"))
	s.save("leaderboard-sprint", reply, s.run("clocks leaderboard", "view:sprint", "variant:wild"))
	s.save("stats-with-feats", reply, s.run("clocks stats", "private:true"))
}
