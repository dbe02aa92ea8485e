package render

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
)

func TestEveryPrintedPuzzleNameReadsBack(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	for locale, p := range catalog.printers {
		for puzzle := game.Puzzle(1); puzzle < 20000; puzzle += 1 + puzzle/3 {
			if got, err := readPuzzle(puzzle.Date().Format(time.DateOnly), puzzle); got != puzzle {
				t.Errorf("%s: got %d, %v", puzzle.Date().Format(time.DateOnly), got, err)
			}
			for _, variant := range game.DailyVariants() {
				for _, line := range []string{"%s", "### **%s**", "%s · " + p.Text("common.par", Vars{"N": "4"})} {
					text := fmt.Sprintf(line, p.puzzleName(variant, puzzle))
					got, err := readPuzzle(text, puzzle)
					if named := catalog.VariantsNamedIn(text); got != puzzle || !slices.Equal(named, []game.Variant{variant}) {
						t.Errorf("%s %q: got %d of %q, %v", locale, text, got, named, err)
					}
				}
			}
		}
	}
}

func TestEveryPrintedTimeReadsBack(t *testing.T) {
	for at := range game.TimeOfDay(24 * 60) {
		for _, text := range []string{at.String(), "`" + at.String() + "`", clockTime(game.Zone{}, time.Unix(int64(at)*60, 0))} {
			if got, err := input.ReadTime(text); got != at || err != nil {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
}

func readPuzzle(text string, today game.Puzzle) (game.Puzzle, error) {
	name, err := input.ReadPuzzle(text)
	if err != nil {
		return 0, err
	}
	return game.PuzzleNamed(name, today)
}
