package commands_test

import (
	"regexp"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func crossOut(w *bottest.World, u discordtest.User, on discordtest.Message, keys ...string) discordtest.Message {
	w.T.Helper()
	return *w.Do(w.Discord.Tick(u, on, keys...)).Update
}

// hasCrossed checks that exactly these keys are disabled, chosen in the menu and gone from the table.
func hasCrossed(t *testing.T, m discordtest.Message, keys string) {
	t.Helper()
	blocks := strings.Split(m.Text(), "```")
	table := blocks[len(blocks)-2]
	for i, item := range m.Items() {
		want := strings.Contains(keys, item.Value)
		if m.Buttons()[i].Disabled != want || item.Default != want || strings.Contains(table, item.Value) == want {
			t.Errorf("want only %q crossed out, but key %s is %+v and %+v in:\n%s", keys, item.Value, m.Buttons()[i], item, table)
		}
	}
	if len(m.Items()) != 9 {
		t.Errorf("the menu has %d keys", len(m.Items()))
	}
}

func TestCrossedOutKeysAreKeptAndCostNothing(t *testing.T) {
	w := startDrawn(t)
	m := w.Run(alice, "clocks daily", "variant:wild") // It is solved by 3 5 6 9.
	hasCrossed(t, crossOut(w, alice, m, "1", "2", "9"), "129")
	w.Restart()
	resumed := w.Run(alice, "clocks resume")
	hasCrossed(t, resumed, "129")
	says(t, resumed, "Score 0")

	exported := false
	for _, file := range w.Open(alice, w.Run(alice, "clocks privacy"), "Export").Files {
		exported = regexp.MustCompile(`"crossed": ?"1 2 9"`).Match(file)
	}
	if !exported {
		t.Error("the export lacks the crossed-out keys")
	}

	m = crossOut(w, alice, m)
	hasCrossed(t, m, "")
	says(t, w.Solve(alice, crossOut(w, alice, m, "1")), "Score 4", "10 points", "\n🟩🟩🟩🟩\n")
}

func TestAPressOfACrossedOutKeyOnAnOlderCopyIsOrdinary(t *testing.T) {
	w := start(t)
	older := w.Run(alice, "clocks daily", "variant:wild")
	crossOut(w, alice, w.Run(alice, "clocks resume"), "1", "3")
	says(t, w.Press(alice, older, "3"), "🟩", "Score 1", "3 to go")
	says(t, w.Press(alice, older, "1"), "❌", "Score 2")
	hasCrossed(t, w.Press(alice, older, "Undo", "Undo"), "1")
}

func TestCrossingOutRefusesWhatItCannotDo(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks play", wildBoard, wildKeys)
	for _, value := range []string{"0", "10", "13", "-1", "x", ""} {
		refuses(w, w.Discord.Tick(alice, m, "1", value), "don't know")
	}
	refuses(w, w.Discord.Tick(bob, m, "1"), "somebody else's")
	w.Solve(alice, m)
	refuses(w, w.Discord.Tick(alice, m, "1"), "game is over")
	for _, opening := range [][]string{{"clocks play"}, {"clocks play", "variant:tangle"}, {"clocks coop"}, {"clocks sprint", "variant:wild"}} {
		if len(w.Run(alice, opening[0], opening[1:]...).Menus()) > 0 {
			t.Errorf("%v has a menu", opening)
		}
	}
}
