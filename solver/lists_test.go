package solver

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestABoardNeverTakesNumbersFromTwoLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{" but ", " gives ", "\nexpected: ", ", got ", " para ", " 得到 ", "\nCase 2:\n", " on\n"}
	for range 3000 {
		var text strings.Builder
		var boards []Board
		for range 1 + random.IntN(4) {
			text.WriteString(words[random.IntN(len(words))])
			size := []int{1, 2, 3, 3, 3, 4, 5, 6, 8, 9, 9}[random.IntN(11)]
			board, layout := Board(random.IntN(BoardCount))&^3, random.IntN(3)
			for c := range Clock(size) {
				switch {
				case size == 9 && c%3 == 0 && layout == 1:
					fmt.Fprintf(&text, " row %d: ", c/3+1)
				case size == 9 && c%3 == 0 && layout == 2:
					text.WriteString("\n")
				}
				fmt.Fprintf(&text, " %d", board.Hour(c))
			}
			if size == 9 {
				boards = append(boards, board)
			}
		}
		got, _, err := Parse(text.String(), Auto)
		if (err == nil) != (len(boards) == 1) || err == nil && got != boards[0] || errors.Is(err, ErrSeveralBoards) != (len(boards) > 1) {
			t.Fatalf("%q holds %v, but gives %v, %v", text.String(), boards, got, err)
		}
	}
}

func TestNumberedBoardsAreReadInEveryForm(t *testing.T) {
	for _, marker := range []string{"%d.\n", "%d)\n", "%d:\n", "#%d\n", "Case %d\n", "Fall %d:\n", "%d. ", "%d) ", "#%d ", "Case %d: ", "Case %d. ", "Test %d\n"} {
		for _, board := range []string{"3 3 0\n2 2 2\n2 1 2\n", "3 3 0 2 2 2 2 1 2\n", "330222212\n"} {
			text := fmt.Sprintf(marker+board+marker+board, 1, 2)
			if got, err := ParseAll(text, Auto); err != nil || len(got) != 2 || got[0] != Sample || got[1] != Sample {
				t.Errorf("ParseAll(%q) = %v, %v", text, got, err)
			}
			if _, _, err := Parse(text, Auto); !errors.Is(err, ErrSeveralBoards) {
				t.Errorf("Parse(%q) fails with %v", text, err)
			}
		}
	}
}
