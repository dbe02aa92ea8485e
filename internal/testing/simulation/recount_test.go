package simulation

import (
	"strconv"
	"strings"

	"clocksbot/internal/game"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
)

// recount checks what the bot has added up. The recounts follow the manual, and use the solver
// but none of the bot's rules, so that the two cannot agree on a mistake.
func (s *simulation) recount() {
	var both []map[int64]history
	for _, in := range dailySeries {
		histories := s.recountDailies(in)
		s.recountTotals(in.variant, histories)
		both = append(both, histories)
	}
	s.recountTotals(game.Both, both...)
	s.recountRatings()
	s.recountRaces()
	s.recountRuns()
	s.recountTallies()
	s.checkRoles()
}

func expectEqual[T any](s *simulation, what string, recounted, stored T) {
	s.T.Helper()
	if diff := cmp.Diff(recounted, stored, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 0.01)); diff != "" {
		s.T.Errorf("%s (-recounted +stored):\n%s", what, diff)
	}
}

// A row is a stored row whose numbers can be read.
type row struct {
	storetest.Row
	s *simulation
}

func (s *simulation) rows(query string) (rows []row) {
	for _, r := range s.query(query) {
		rows = append(rows, row{r, s})
	}
	return rows
}

func (r row) int64(column string) int64 {
	n, err := strconv.ParseInt(r.Row[column], 10, 64)
	if err != nil {
		r.s.T.Fatalf("column %s of %v: %v", column, r.Row, err)
	}
	return n
}

func (r row) int(column string) int { return int(r.int64(column)) }

// An attempt is the result of playing a game's log.
type attempt struct {
	par, score, toGo        int
	gaveUp, over, restarted bool
	rightSteps              []int // the places in the log of the right presses
}

func (a attempt) solved() bool { return a.toGo == 0 }

// replay plays the log of a row of games, which must not be a sprint.
func (r row) replay() attempt {
	const maxSteps = 250
	var keypad solver.Keypad
	if keys := r.Row["keypad"]; keys != "" {
		var err error
		keypad, err = solver.ParseKeypad(keys)
		r.s.Check(err)
	}
	boards, log := []solver.Board{solver.Board(r.int("board"))}, r.Row["log"]
	a := attempt{par: keypad.Par(boards[0])}
	for at, step := range log {
		switch key := strings.IndexRune("123456789ABC", step); {
		case key >= 0:
			boards = append(boards, keypad.Apply(boards[len(boards)-1], solver.Move(key+1)))
			if keypad.Par(boards[len(boards)-1]) < keypad.Par(boards[len(boards)-2]) {
				a.rightSteps = append(a.rightSteps, at)
			}
			a.score++
		case step == 'h':
			a.score++
		case step == 'u':
			boards = boards[:len(boards)-1]
		case step == 'r':
			boards, a.restarted = boards[:1], true
		case step == 'g':
			a.gaveUp = true
		default:
			r.s.T.Fatalf("the recount does not know the step %q in %v", step, r.Row)
		}
	}
	a.toGo = keypad.Par(boards[len(boards)-1])
	a.over = a.solved() || a.gaveUp || len(log) >= maxSteps
	return a
}
