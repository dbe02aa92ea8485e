package main

import (
	"context"
	"time"

	"clocksbot/internal/interaction"
)

// longestHint takes a hint before every press of a few games, and returns the longest.
func (s *stage) longestHint(options ...string) (longest interaction.Message) {
	for range 5 {
		m := s.run("clocks play", options...)
		for _, key := range s.needed(m) {
			if m = s.press(m, "hint"); longest.Embeds == nil || len(m.Embeds[0].Description) > len(longest.Embeds[0].Description) {
				longest = m
			}
			m = s.press(m, key)
		}
	}
	return longest
}

func variants(s *stage) {
	s.save("wild-daily", inProgress, s.run("clocks daily", "variant:wild"))
	s.save("wild-hint", reply, s.press(s.run("clocks play", "variant:wild"), "hint"))
	s.save("wild-hint-longest", reply, s.longestHint("variant:wild", "difficulty:expert"))
	s.save("wild-hint-after-waste", reply, s.press(s.waste(s.run("clocks play", "variant:wild", "difficulty:expert")), "hint"))
	s.save("tangle-hint-medium", reply, s.longestHint("variant:tangle", "difficulty:medium"))
	m := s.save("tangle", reply, s.waste(s.run("clocks play", "variant:tangle", "difficulty:medium")))
	s.save("tangle-hint-longest", reply, s.longestHint("variant:tangle", "difficulty:expert"))
	s.save("tangle-end", reply, s.solve(m))
	s.save("tangle-coop-hint", reply, s.press(s.run("clocks coop", "variant:tangle", "difficulty:expert"), "hint"))
	s.save("keys-no-solution", reply, s.run("clocks solve", sample, "keys:AB BC"))
	s.save("keys-refusal", reply, s.run("clocks solve", sample, "keys:AB BJ"))
}

func ladder(s *stage) {
	m := s.save("ladder", inProgress, s.run("clocks ladder"))
	m = s.save("ladder-lost", inProgress, s.waste(m))
	for range 10 {
		m = s.solve(s.press(m, "ladder"))
	}
	s.save("ladder-won", reply, m)
	s.save("leaderboard-rating", reply, s.run("clocks leaderboard", "view:rating"))
}

func sprint(s *stage) {
	m := s.save("sprint", inProgress, s.run("clocks sprint", "variant:wild"))
	m = s.save("sprint-next", inProgress, s.solve(s.solve(m)))
	m = s.save("sprint-wasted", inProgress, s.waste(m))
	s.save("sprint-give-up", inProgress, s.press(m, "giveup"))
	s.now = s.now.Add(3 * time.Minute)
	must(s.scheduler.Refresh(context.Background()))
	s.save("sprint-share", reply, s.press(s.save("sprint-end", reply, s.posted), "share"))
	s.save("leaderboard-sprint", reply, s.run("clocks leaderboard", "view:sprint", "variant:wild"))
	s.save("stats-with-feats", reply, s.run("clocks stats", "private:true"))
}
