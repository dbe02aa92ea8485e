package game

import (
	"time"

	"clocksbot/solver"
)

const (
	sprintTime = 3 * time.Minute
	// SprintPenalty is what a wasted press costs.
	SprintPenalty = 10 * time.Second

	// sprintBoards need more presses in all than a game may have steps.
	sprintBoards = 32
	sprintMaxPar = 12
	// lapFreePar is the highest par that a sprint deals without laps.
	lapFreePar = 5
)

// NewSprint returns a sprint that started when its interaction was made. Its boards
// have par 2, 3, 3, 4, 4 and so on, and none is a current daily or comes twice.
func NewSprint(origin Origin, v Variant, intN func(int) int) (Game, error) {
	deal, err := v.Deal(Easy, intN, origin.StartedAt)
	boards := currentBoards(origin.StartedAt)
	current := len(boards)
	for i := 0; i < sprintBoards && err == nil; i++ {
		class := solver.Class{MinPar: min(2+(i+1)/2, sprintMaxPar)}
		if class.MaxPar = class.MinPar; class.MaxPar > lapFreePar {
			class.MaxLaps = anyLaps
		}
		deal.Board, err = deal.Keypad.Deal(class, intN, boards...)
		boards = append(boards, deal.Board)
	}
	if err != nil {
		return Game{}, err
	}
	origin.StartedAt, deal.Board = origin.ID.Time(), boards[current]
	g := deal.Begin(origin, Sprint)
	g.Further = boards[current+1:]
	return g, nil
}
