package game

import (
	"strings"
	"testing"
)

// history reads a day from each character: solved, given up, or - for missed.
func history(days string) (results []Result) {
	for i, day := range days {
		if day != '-' {
			results = append(results, Result{Puzzle: Puzzle(i + 1), Par: 4, Score: 4, Solved: day == 's'})
		}
	}
	return results
}

func TestStreaksAndFreezes(t *testing.T) {
	const week = "sssssss"
	for days, want := range map[string][3]int{ // streak, best, freezes
		"sss":                            {3, 3, 0},
		"sss-":                           {0, 3, 0},
		"sssgs":                          {1, 3, 0},
		week:                             {7, 7, 1},
		week + "-s":                      {8, 8, 0},
		week + "gs":                      {8, 8, 0},
		week + "--s":                     {1, 7, 0},
		week + "-" + week:                {14, 14, 1},
		strings.Repeat(week, 3):          {21, 21, 2},
		strings.Repeat(week, 3) + "--":   {21, 21, 0},
		strings.Repeat(week, 3) + "---":  {0, 21, 0},
		strings.Repeat(week, 2) + "-s-s": {16, 16, 0},
	} {
		nextDay := Puzzle(len(days) + 1).Date()
		s := Player{Summary: Summarize(history(days))}.Standing(nextDay)
		if got := [3]int{s.Streak, s.BestStreak, s.Freezes}; got != want {
			t.Errorf("%s: got %v, want %v", days, got, want)
		}
	}
}

func TestPointsFallFromTenToOne(t *testing.T) {
	for score, want := range map[int]int{5: 10, 6: 9, 14: 1, 200: 1} {
		if got := (Result{Par: 5, Score: score, Solved: true}).Points(); got != want {
			t.Errorf("score %d: got %d, want %d", score, got, want)
		}
	}
	if unsolved := (Result{Par: 5, Score: 5}); unsolved.Points() != 0 || unsolved.Crown() {
		t.Error("giving up scored")
	}
}
