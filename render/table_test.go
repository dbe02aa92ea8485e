package render

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

var tableCell = regexp.MustCompile(`([A-I]) ?([1-9]+|-)`)

// checkTable checks that a table fits a phone, and lists exactly the open keys of each clock.
func checkTable(t *testing.T, keypad solver.Keypad, crossed solver.KeySet) {
	t.Helper()
	table := keyTable(keypad, crossed)
	for row := range strings.SplitSeq(strings.Trim(table, "`"), "\n") {
		if len(row) > 26 {
			t.Fatalf("the table of %v is too wide:\n%s", keypad, table)
		}
	}
	cells := tableCell.FindAllStringSubmatch(table, -1)
	if len(cells) != 9 {
		t.Fatalf("the table of %v lacks clocks:\n%s", keypad, table)
	}
	for _, cell := range cells {
		for m := solver.FirstMove; int(m) <= keypad.Len(); m++ {
			if turns := strings.Contains(keypad.Key(m).String(), cell[1]); strings.Contains(cell[2], m.String()) != (turns && !crossed.Has(m)) {
				t.Fatalf("the table of %v without %v is wrong about key %v:\n%s", keypad, crossed.Keys(), m, table)
			}
		}
	}
}

func TestEveryDealtTableFitsAPhoneInThreeRows(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 3))
	for n := range 600 {
		deal := game.Wild.Deal(game.Difficulties()[n%4], random.IntN, time.Time{})
		checkTable(t, deal.Keypad, 0)
		checkTable(t, deal.Keypad, solver.KeySet(random.IntN(512))<<1)
		if table := keyTable(deal.Keypad, 0); strings.Count(strings.Trim(table, "`\n"), "\n") != 2 {
			t.Fatalf("the table of %v is not shaped like the board:\n%s", deal.Keypad, table)
		}
	}
}

func TestEveryTypedTableFitsAPhone(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 4))
	typed := []string{"A", "ABCDEFGHI BCDEFGHI ACDEFGHI ABDEFGHI ABCEFGHI ABCDFGHI ABCDEGHI ABCDEFHI ABCDEFGI"}
	for range 500 {
		var keys []string
		for _, shape := range random.Perm(511)[:1+random.IntN(9)] {
			keys = append(keys, solver.Key(shape+1).String())
		}
		typed = append(typed, strings.Join(keys, " "))
	}
	for _, keys := range typed {
		keypad, err := solver.ParseKeypad(keys)
		check(t, err)
		checkTable(t, keypad, 0)
		checkTable(t, keypad, solver.KeySet(random.IntN(512))<<1)
	}
}
