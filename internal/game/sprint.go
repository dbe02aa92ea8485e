package game

import (
	"slices"
	"time"

	"clocksbot/solver"
)

const (
	sprintTime = 3 * time.Minute
	// SprintPenalty is what a wrong press costs.
	SprintPenalty = 10 * time.Second

	// sprintBoards is how many boards a sprint is dealt. Nobody can finish them, because they need more presses than MaxSteps.
	sprintBoards = 32
	sprintMaxPar = 12
	// lapFreePar is the highest par that a sprint deals without laps.
	lapFreePar = 5
)

// NewSprint returns a sprint that started when its interaction was made. Its boards
// have par 2, 3, 3, 4, 4 and so on, and none is a current daily or comes twice.
func NewSprint(origin Origin, v Variant, intN func(int) int) Game {
	for {
		deal := v.Deal(Easy, intN, origin.StartedAt)
		// About one Wild keypad in fifty has too few boards without laps. Another is dealt in its place.
		if boards, complete := dealSeries(deal.Keypad, intN, currentBoards(origin.StartedAt)); complete {
			origin.StartedAt, deal.Board = origin.ID.Time(), boards[0]
			g := deal.Begin(origin, Sprint)
			g.Further = boards[1:]
			return g
		}
	}
}

// dealSeries deals a sprint's boards, leaving out those in except. It reports false if the keypad has too few.
func dealSeries(keypad solver.Keypad, intN func(int) int, except []solver.Board) ([]solver.Board, bool) {
	taken := slices.Clip(except)
	for i := range sprintBoards {
		par := min(2+(i+1)/2, sprintMaxPar)
		class := solver.Class{MinPar: par, MaxPar: par}
		if par > lapFreePar {
			class.MaxLaps = anyLaps
		}
		board, err := keypad.Deal(class, intN, taken...)
		if err != nil {
			return nil, false
		}
		taken = append(taken, board)
	}
	return taken[len(except):], true
}
