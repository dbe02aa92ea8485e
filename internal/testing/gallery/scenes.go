package main

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/solver"
)

const (
	sample     = "board:9 9 12 6 6 6 6 3 6"
	hardest    = "board:9 12 9 12 3 12 9 12 9"
	oddCorners = "board:9 6 9 6 12 6 9 6 9" // Every count is even, and E makes a lap.
	day        = 24 * time.Hour
)

// scenes run in order on one store, and show each message at its longest.
var scenes = []func(*stage){
	newcomer, dailies, practice, lessons, variants, why, ladder, sprint, coop, race, match, solving, conversation, help, settings, hidden, reminders, refusals, serverNews,
	asked, lateDaily, coopRuns, askingTheChannel, challenge,
}

// needed lists the keys that solve the board that a message shows.
func (s *stage) needed(m interaction.Message) []string {
	g := s.game(m)
	solution, _ := g.Keypad.Solve(g.State().Board)
	return strings.Fields(solution.String())
}

func (s *stage) solve(m interaction.Message) interaction.Message { return s.press(m, s.needed(m)...) }

// waste presses a key that is not needed.
func (s *stage) waste(m interaction.Message) interaction.Message {
	move, keypad, b := solver.FirstMove, s.game(m).Keypad, s.game(m).State().Board
	for keypad.Par(keypad.Apply(b, move)) < keypad.Par(b) {
		move++
	}
	return s.press(m, move.String())
}

func (s *stage) solveOverPar(m interaction.Message, over int) interaction.Message {
	for range over {
		m = s.press(s.waste(m), "undo")
	}
	return s.solve(m)
}

func dailies(s *stage) {
	s.save("stats-empty", reply, s.run("clocks stats"))
	s.save("leaderboard-empty", reply, s.run("clocks leaderboard"))
	m := s.save("daily-first-view", withTable, s.run("clocks daily"))
	m = s.save("daily-first-end", reply, s.solveOverPar(m, 2))
	s.save("share", reply, s.press(m, "share"))
	const days = "00130102-0015-400g00" // A digit is a score over par, a dash is a day off, and g is giving up.
	for i, over := range days {
		switch s.now = s.now.Add(day); over {
		case '-':
		case 'g':
			s.press(s.run("clocks daily"), "giveup", "confirm")
		default:
			m = s.solveOverPar(s.run("clocks daily"), int(over-'0'))
		}
		if i == strings.Index(days, "-")+1 {
			s.save("daily-end-after-freeze", reply, m)
		}
	}
	s.save("daily-end", reply, m)
	s.save("stats", reply, s.run("clocks stats"))
	for player := 1; player < len(names); player++ {
		s.be(player)
		s.solveOverPar(s.run("clocks daily"), player%2)
		m = s.solveOverPar(s.run("clocks daily", "variant:wild"), player%2)
	}
	s.save("wild-daily-end", reply, m)
	s.be(0)
	s.solve(s.run("clocks daily", "variant:wild"))
	s.save("stats-both", reply, s.run("clocks stats"))
	s.save("leaderboard", reply, s.run("clocks leaderboard", "view:all", "private:true"))
	s.save("leaderboard-streak", reply, s.run("clocks leaderboard", "view:streak"))
	s.save("post-here", reply, s.press(s.save("help-offering-post", long, s.run("clocks help")), "posthere"))
	s.save("admin-on", reply, s.run("clocks-admin schedule", "channel:1", "time:9am"))
	s.now = s.now.Add(day)
	must(s.scheduler.Mend(context.Background()))
	s.save("daily-post", reply, s.posted)
	m = s.save("archive", inProgress, s.run("clocks daily", "puzzle:886"))
	s.save("archive-end", reply, s.solve(m))
	s.press(s.run("clocks daily"), "giveup", "confirm")
	s.save("leaderboard-played", reply, s.run("clocks leaderboard"))
}

// lateDaily finishes yesterday's puzzle after opening today's.
func lateDaily(s *stage) {
	s.beNew()
	m := s.run("clocks daily")
	s.now = s.now.Add(day)
	s.run("clocks daily")
	s.save("daily-end-before-todays", reply, s.solve(m))
}

func practice(s *stage) {
	m := s.save("practice-wasted", inProgress, s.waste(s.run("clocks play", "difficulty:medium")))
	m = s.save("practice-undone", inProgress, s.press(m, "undo"))
	s.save("practice-restarted", inProgress, s.press(s.waste(m), "giveup", "restart"))
	m = s.save("practice-mended", inProgress, s.press(s.run("clocks play", sample), "1", "1", "1", "1"))
	s.save("practice-mended-end", reply, s.solve(m))
	s.save("practice-at-par", reply, s.solve(s.run("clocks play", "difficulty:hard")))
	s.save("hint-only", long, s.press(s.run("clocks play", "board:9 12 12 / 9 12 12 / 6 9 9"), "hint"))
	s.save("hint-compare", long, s.press(s.run("clocks play", "board:9 6 9 / 6 6 9 / 9 6 12"), "hint"))
	s.save("hint-after-waste", long, s.press(s.waste(s.run("clocks play", "difficulty:hard")), "hint"))
	s.save("hint-corner", long, s.press(s.run("clocks play", oddCorners), "hint"))
	s.save("hint-down", long, s.press(s.run("clocks play", "board:12 12 6 12 12 6 6 6 12"), "hint"))
	m = s.save("hint-count", long, s.press(s.run("clocks play", hardest), "hint"))
	s.save("practice-gave-up", reply, s.press(m, append(slices.Repeat([]string{"1"}, 50), "giveup", "confirm")...))
}

func lessons(s *stage) {
	m := s.run("clocks learn")
	for i, id := range game.Lessons() {
		name := "lesson-" + strconv.Itoa(i+1)
		m = s.save(name+"-hint", lesson, s.press(s.save(name, lesson, m), "hint"))
		if id == 3 { // Its longest hint comes after this press.
			m = s.save(name+"-corner-hint", lesson, s.press(m, "8", "hint"))
		}
		if id == game.WildLesson {
			s.save("course", reply, s.press(m, "course"))
		}
		if m = s.solve(m); i == 0 || i == game.LessonCount-1 {
			s.save(name+"-end", reply, m)
		}
		m = s.press(m, "learn")
	}
	s.save("course-solved", reply, s.run("clocks learn"))
}

func race(s *stage) {
	card := s.save("race-empty", reply, s.run("clocks race", "difficulty:medium"))
	var waiting interaction.Message
	for player := range len(names) - 1 {
		s.be(player + 1)
		waiting = s.solveOverPar(s.press(card, "join"), player%3)
	}
	s.save("race-waiting", reply, waiting)
	s.be(0)
	s.save("race-copy", inProgress, s.press(card, "join"))
	must(s.scheduler.Refresh(context.Background()))
	s.save("race-closing", reply, s.press(card, "end"))
	s.be(len(names) - 1)
	s.now = s.now.Add(3 * time.Minute)
	s.save("race-closed", reply, s.redraw(live.Race, card))
	s.save("race-review", reply, s.press(waiting, "show"))
}

func solving(s *stage) {
	s.save("solve", reply, s.run("clocks solve", hardest))
	s.save("solve-nine-steps", long, s.run("clocks solve", "board:"+game.Puzzle(7).Board().String(), "steps:true", "private:true"))
	s.save("solve-explained", reply, s.run("clocks solve", sample, "explain:true"))
	s.save("solve-explained-longest", reply, s.run("clocks solve", hardest, "explain:true"))
	s.save("hint-command", reply, s.run("clocks hint", hardest))
	s.save("solve-explained-wild", reply, s.run("clocks solve", "board:6 6 3 12 3 9 6 3 3", "keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI", "explain:true"))
	s.save("check-longer", reply, s.run("clocks check", sample, "moves:5 8 4 9 1 1 1 1"))
	s.save("check-unsolved", reply, s.run("clocks check", hardest, "moves:4 5"))
}

func help(s *stage) {
	m := s.save("help", long, s.run("clocks help"))
	for _, item := range m.Select.Options {
		s.save(strings.ReplaceAll(item.Value, ":", "-"), long, s.press(m, item.Value))
	}
}

func settings(s *stage) {
	s.save("settings", reply, s.run("clocks settings", "timezone:America/Argentina/Buenos_Aires"))
	m := s.save("privacy", reply, s.run("clocks privacy"))
	s.save("privacy-export", reply, s.press(m, "export"))
	s.save("admin-off", reply, s.run("clocks-admin off"))
}

func refusals(s *stage) {
	s.save("refusal-board", reply, s.run("clocks solve", "board:3 3 3 3 3 3 3 3 3"))
	s.save("refusal-zones", reply, s.run("clocks settings", "timezone:Russia"))
	s.save("refusal-invites", reply, s.run("clocks play", "board:0 0 0 0 0 0 0 0 0"))
}
