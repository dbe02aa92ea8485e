package commands_test

import (
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func TestADealtKeypadIsGuardedOnEveryBoard(t *testing.T) {
	t.Parallel()
	for _, opening := range [][]string{{"clocks ladder"}, {"clocks daily", "variant:wild"}, {"clocks sprint", "variant:wild"}} {
		t.Run(opening[0], func(t *testing.T) {
			w := start(t)
			m := w.Run(alice, opening[0], opening[1:]...)
			keypad, board := bottest.Keypad(t, m), bottest.Board(t, m)
			keys, near := strings.Fields(keypad.String()), "board:"+keypad.Apply(board, 1, 2).String()
			for _, command := range []string{"clocks solve", "clocks hint", "clocks play"} {
				refuses(w, w.Discord.Command(alice, command, near, "keys:"+keypad.String()), "spoil")
			}
			refuses(w, w.Discord.Command(alice, "clocks play", "keys:"+keypad.String()), "spoil")
			// The refusal must be the same whether or not the key that is left out is needed.
			for i := range keys {
				fewer := "keys:" + strings.Join(slices.Delete(slices.Clone(keys), i, i+1), " ")
				privately(t, w.Run(alice, "clocks check", "board:"+board.String(), "moves:1", fewer), "spoil")
			}
			publicly(t, w.Run(alice, "clocks solve", sample), "4 5 8 9")
		})
	}
}

func TestAContestedKeypadIsSolvedOnlyInPrivate(t *testing.T) {
	w := start(t)
	race := w.Open(alice, w.Run(alice, "clocks race", "variant:wild"), "Join")
	for _, m := range []discordtest.Message{w.Run(alice, "clocks daily", "variant:wild"), race} {
		keypad := bottest.Keypad(t, m)
		near := keypad.Apply(bottest.Board(t, m), 1)
		privately(t, w.Run(bob, "clocks solve", "board:"+near.String(), "keys:"+keypad.String()), "Only you")
	}
}
