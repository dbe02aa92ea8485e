package render

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// classicKeys and areas are written out, so that the reader below shares nothing with the hints.
var (
	classicKeys = strings.Fields("- ABDE ABC BCEF ADG BDEFH CFI DEGH GHI EFHI")
	areas       = map[string]struct {
		clocks string
		key    int
	}{"Top two rows": {"ABCDEF", 2}, "Left two columns": {"ABDEGH", 4}, "Right two columns": {"BCEFHI", 6}, "Bottom two rows": {"DEFGHI", 8}}
)

const allClocks = "ABCDEFGHI"

// A hintReader checks the lines of a Classic hint against its board, as a player would.
type hintReader struct {
	board        solver.Board
	hours        []int // of the hands that are being counted
	odd          int   // the key whose count was odd
	skipped      []int // the keys that have been ruled out
	key, presses int   // what the hint advises
}

func (r *hintReader) hour(letter byte) int { return r.board.Hour(solver.Clock(letter - 'A')) }

func (r *hintReader) needs(letter byte) int { return (12 - r.hour(letter)) / 3 }

// at returns those of the clocks that show one of the hours.
func (r *hintReader) at(clocks string, hours ...int) string {
	return string(slices.DeleteFunc([]byte(clocks), func(letter byte) bool { return !slices.Contains(hours, r.hour(letter)) }))
}

// isOnlyKey reports whether the key is the only one left that turns a clock and none of the others.
func (r *hintReader) isOnlyKey(key int, clock, others string) bool {
	for k, turned := range classicKeys {
		fits := strings.Contains(turned, clock) && !strings.ContainsAny(turned, others) && !slices.Contains(r.skipped, k)
		if fits != (k == key) {
			return false
		}
	}
	return true
}

func (r *hintReader) press(key string, presses int) {
	r.key, r.presses = numbersIn(key)[0], presses
}

func numbersIn(text string) (numbers []int) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	return numbers
}

func clocksIn(list string) string {
	return string(slices.DeleteFunc([]byte(list), func(letter byte) bool { return letter < 'A' || letter > 'I' }))
}

var (
	hoursOf = map[string][]int{"sideways": {3, 9}, "down": {6}}
	timesOf = map[string]int{"once": 1, "twice": 2}
)

// claims holds every line that a Classic hint may have, and what makes it true.
var claims = map[string]func(r *hintReader, m []string) bool{
	`Count the hands that point sideways, at 3 or 9\.`: func(r *hintReader, _ []string) bool {
		r.hours = hoursOf["sideways"]
		return true
	},
	`No hand points sideways, so count the hands that point down, at 6\.`: func(r *hintReader, _ []string) bool {
		r.hours = hoursOf["down"]
		return r.at(allClocks, 3, 9) == ""
	},
	`(\w+ two \w+): (\d) hands?(.*)\.`: func(r *hintReader, m []string) bool {
		area := areas[m[1]]
		hands := r.at(area.clocks, r.hours...)
		if len(hands)%2 == 1 {
			r.odd = area.key
		} else {
			r.skipped = append(r.skipped, area.key)
		}
		return r.hours != nil && hands == clocksIn(m[3]) && m[2] == strconv.Itoa(len(hands))
	},
	`That is an odd number, and only key (\d) can make it even\. Press it once\.`: func(r *hintReader, m []string) bool {
		r.press(m[1], 1)
		for _, area := range areas {
			for key := 1; area.key == r.odd && key <= 9; key++ {
				after := hintReader{board: r.board.Apply(solver.Move(key))}
				if isEven := len(after.at(area.clocks, 3, 9))%2 == 0; isEven != (key == r.key) {
					return false
				}
			}
		}
		return r.key == r.odd
	},
	`That is an odd number, so press key (\d) twice\.`: func(r *hintReader, m []string) bool {
		r.press(m[1], 2)
		return r.key == r.odd
	},
	`Both counts are even, so skip (keys \d and \d)(?: for now)?\. Corner (.) points (\w+), and only key (\d) is left to turn it\. Press it (\w+)\.`: func(r *hintReader, m []string) bool {
		r.press(m[4], timesOf[m[5]])
		return slices.Equal(r.skipped, numbersIn(m[1])) && r.at(m[2], hoursOf[m[3]]...) != "" && r.isOnlyKey(r.key, m[2], "")
	},
	`Only (.+) point (\w+), at .+\. Key (\d) turns exactly those clocks, so press it (\w+)\.`: func(r *hintReader, m []string) bool {
		r.press(m[3], timesOf[m[4]])
		return r.at(allClocks, hoursOf[m[2]]...) == clocksIn(m[1]) && classicKeys[r.key] == clocksIn(m[1])
	},
	`(.+) (?:is|are) at 12 already, so you don't need (.+)\.`: func(r *hintReader, m []string) bool {
		clocks := clocksIn(m[1])
		r.skipped = numbersIn(m[2])
		return r.at(clocks, 12) == clocks && !slices.ContainsFunc(r.skipped, func(key int) bool {
			return !strings.ContainsAny(classicKeys[key], clocks) || solver.Solve(r.board).Presses(solver.Move(key)) > 0
		})
	},
	`Only key (\d) can still turn (.)\. Press it until (.) is at 12\.`: func(r *hintReader, m []string) bool {
		r.press(m[1], r.needs(m[3][0]))
		return r.isOnlyKey(r.key, m[2], "")
	},
	`(.) needs more turns than (.)\. Only key (\d) can turn (.) without turning (.), so press it\.`: func(r *hintReader, m []string) bool {
		r.press(m[3], 1)
		return r.needs(m[1][0]) > r.needs(m[2][0]) && r.isOnlyKey(r.key, m[4], m[5])
	},
	`One press is left, and only key (\d) fits\. It turns exactly the clocks that are not at 12\.`: func(r *hintReader, m []string) bool {
		r.press(m[1], 1)
		return r.at(allClocks, 3, 6, 9) == classicKeys[r.key]
	},
}

// checkOf returns the check of a line of a hint, or nil if no claim matches it.
func checkOf(line string) func(*hintReader) bool {
	for pattern, holds := range claims {
		if m := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(strings.ReplaceAll(line, "**", "")); m != nil {
			return func(r *hintReader) bool { return holds(r, m) }
		}
	}
	return nil
}

func TestTheHintsOfEveryClassicBoardAreTrueAndReachPar(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	checks := map[string]func(*hintReader) bool{}
	followed := map[solver.Board]int{} // the presses that the hints take from each board so far

	var follow func(b solver.Board) int
	follow = func(b solver.Board) int {
		if presses, known := followed[b]; known || b == solver.Solved {
			return presses
		}
		_, hint, _ := strings.Cut(catalog.In(english).Answer(AnswerView{Query: game.Query{Deal: game.Deal{Board: b}, Notation: solver.Hours, Wants: game.WantsHint}}).Embeds[0].Description, "💡 ")
		r := hintReader{board: b}
		for line := range strings.SplitSeq(hint, "\n") {
			if checks[line] == nil {
				checks[line] = checkOf(line)
			}
			if checks[line] == nil || !checks[line](&r) {
				t.Fatalf("%v: %q is unknown or false in\n%s", b, line, hint)
			}
		}
		next := b.Apply(slices.Repeat([]solver.Move{solver.Move(r.key)}, r.presses)...)
		if next.Par() >= b.Par() {
			t.Fatalf("%v comes no closer with\n%s", b, hint)
		}
		followed[b] = r.presses + follow(next)
		return followed[b]
	}

	boards := rand.New(rand.NewPCG(31, 1)).Perm(solver.BoardCount)
	if testing.Short() {
		boards = boards[:2000]
	}
	for _, n := range boards {
		if b := solver.Board(n); follow(b) != b.Par() {
			t.Fatalf("the hints solve %v in %d presses, and par is %d", b, follow(b), b.Par())
		}
	}
}

func TestAClueOfThreeClocksCountsTheTurnsThatTheyNeed(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	const (
		pair  = "Together, A and C have the same keys as B, plus key **1**. "
		third = "B has the same keys as A and C together, plus key **1**. "
	)
	for _, tc := range []struct {
		keys, topRow string
		want         string
	}{
		{"A AB BC", "6 9 9", pair + "A and C need 3 turns in all, and B needs 1 turn. Key 1 makes up the difference with 2 presses."},
		{"A AB BC", "9 6 12", pair + "A and C need 1 turn in all, and B needs 2 turns. A full circle adds 4 turns, so count 5 turns for A and C. Key 1 makes up the difference with 3 presses."},
		{"A AB BC", "3 9 6", pair + "A and C need 5 turns in all, and B needs 1 turn. A full circle adds 4 turns, so count 5 turns for B. There is no difference, so leave out key **1**."},
		{"B AB BC", "9 6 12", third + "A and C need 1 turn in all, and B needs 2 turns. Key 1 makes up the difference with 1 press."},
		{"B AB BC", "6 9 12", third + "A and C need 2 turns in all, and B needs 1 turn. A full circle adds 4 turns, so count 5 turns for B. Key 1 makes up the difference with 3 presses."},
	} {
		keypad, err := solver.ParseKeypad(tc.keys)
		check(t, err)
		b, _, err := solver.Parse(tc.topRow+strings.Repeat(" 12", 6), solver.Hours)
		check(t, err)
		solution, _ := keypad.Solve(b)
		step := solver.Step{Kind: solver.ThreeClocks, Keys: solver.SetOf(1), Presses: solution.Presses(1), Clocks: 0b101, Other: 0b010}
		if got := catalog.In(english).argument(position{keypad: keypad, board: b}, step, false); got != tc.want {
			t.Errorf("%s on %s: got %q, want %q", tc.keys, tc.topRow, got, tc.want)
		}
	}
}
