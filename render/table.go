package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// tableWidth is how many characters of a code block fit a phone of 360 px.
const tableWidth = 26

// A tableLayout says how tightly the table is set.
type tableLayout struct {
	afterLetter, gap string
	aligned          bool
	columns          int
}

// tableLayouts go from the roomiest to one that always fits.
var tableLayouts = []tableLayout{{" ", "  ", true, 3}, {" ", " ", true, 3}, {"", " ", true, 3}, {"", " ", false, 3}, {" ", "  ", true, 2}}

// keyTable lists the keys that turn each clock, without those that are crossed out.
// The layout is chosen for the whole table, so that crossing a key out moves no clock.
func keyTable(keypad solver.Keypad, crossed solver.KeySet) string {
	whole := keysOfClocks(keypad, 0)
	at := slices.IndexFunc(tableLayouts, func(l tableLayout) bool {
		return !slices.ContainsFunc(l.rows(whole, whole), func(row string) bool { return len(row) > tableWidth })
	})
	return codeBlock(strings.Join(tableLayouts[at].rows(keysOfClocks(keypad, crossed), whole), "\n"))
}

func keysOfClocks(keypad solver.Keypad, crossed solver.KeySet) (keys [solver.ClockCount]string) {
	for c := range solver.ClockCount {
		for m := solver.FirstMove; int(m) <= keypad.Len(); m++ {
			if keypad.Key(m).Turns(c) && !crossed.Has(m) {
				keys[c] += m.String()
			}
		}
		keys[c] = cmp.Or(keys[c], "-")
	}
	return keys
}

// rows lays out the table. Each cell is padded to its width in whole, which is the table before any key was crossed out.
func (l tableLayout) rows(keys, whole [solver.ClockCount]string) (rows []string) {
	for first := 0; first < len(keys); first += l.columns {
		var row strings.Builder
		for c := first; c < min(first+l.columns, len(keys)); c++ {
			width := len(whole[c])
			for other := c % l.columns; l.aligned && other < len(whole); other += l.columns {
				width = max(width, len(whole[other]))
			}
			fmt.Fprintf(&row, "%v%s%-*s%s", solver.Clock(c), l.afterLetter, width, keys[c], l.gap)
		}
		rows = append(rows, strings.TrimRight(row.String(), " "))
	}
	return rows
}

// crossingMenu lets the player choose the keys that are crossed out.
func (p *Printer) crossingMenu(v GameView) *interaction.Select {
	g := v.Game
	if !g.AllowsCrossing() || g.Status(v.Now) != game.Playing {
		return nil
	}
	menu := &interaction.Select{
		CustomID:    interaction.Click{Verb: interaction.VerbCross, Target: g.ID}.ID(),
		Placeholder: p.Text("game.cross_out", nil),
		MinValues:   new(0),
		MaxValues:   g.Keypad.Len(),
	}
	for m := solver.FirstMove; int(m) <= g.Keypad.Len(); m++ {
		menu.Options = append(menu.Options, interaction.Item{
			Value: m.String(), Label: m.String() + " · " + g.Keypad.Key(m).String(), Emoji: p.keyEmoji(g.Keypad, m), Default: g.Crossed.Has(m),
		})
	}
	return menu
}
