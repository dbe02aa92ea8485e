package commands_test

import (
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
)

const (
	wildKeys  = "keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI"
	wildBoard = "board:6 6 3 / 12 3 9 / 6 3 3"
)

func TestAWildHintIsAChainOfClues(t *testing.T) {
	w := start(t)
	for _, m := range []string{w.Run(alice, "clocks hint", wildBoard, wildKeys).Text(), w.Press(alice, w.Run(alice, "clocks play", wildBoard, wildKeys), "Hint").Text()} {
		if !strings.Contains(m, "Key **3** turns C but not I") || !strings.Contains(m, "Key **2** turns D but not G") || strings.Contains(m, "computer search") {
			t.Errorf("the hint is:\n%s", m)
		}
	}
}

func TestEachVariantIsPlayedInBothLooksAloneAndTogether(t *testing.T) {
	t.Parallel()
	for variant, keys := range map[string]int{"wild": 9, "tangle": 12} {
		for _, begin := range []func(*testing.T) *bottest.World{start, startDrawn} {
			t.Run(variant, func(t *testing.T) {
				w := begin(t)
				option := "variant:" + variant
				m := w.Run(alice, "clocks play", option, "difficulty:hard")
				keypad := bottest.Keypad(t, m)
				hinted := w.Press(alice, m, bottest.Wasted(t, m), "Hint")
				says(t, hinted, "💡")
				w.Restart()
				end := w.Solve(alice, hinted)
				says(t, end, "Solved", "❌🔧")
				if got := bottest.Keypad(t, w.Open(alice, end, "Retry")); got.String() != keypad.String() {
					t.Errorf("Retry has the keys %v", got)
				}

				coop := w.Press(bob, w.Solve(alice, w.Run(alice, "clocks coop", option)), "Next board")
				card := w.Run(alice, "clocks race", option)
				own := w.Open(bob, card, "Join")
				w.Solve(bob, own)
				closed := w.Press(alice, card, "End joining")
				says(t, closed, "🥇 **Bob**")
				rematch := w.Open(bob, w.Open(bob, closed, "Rematch"), "Join")
				for _, dealt := range []int{keypad.Len(), bottest.Keypad(t, w.Open(alice, end, "Play again")).Len(), bottest.Keypad(t, coop).Len(), bottest.Keypad(t, rematch).Len()} {
					if dealt != keys || keypad.IsClassic() {
						t.Errorf("%d keys were dealt", dealt)
					}
				}
			})
		}
	}
}

func TestTypedKeysAreSolvedCheckedAndPlayed(t *testing.T) {
	w := startDrawn(t)
	const twelve, firstRow = "keys:A B C D E F G H I AB BC ABC", "board:9 9 9 12 12 12 12 12 9"
	w.Run(bob, "clocks settings", "style:text")
	says(t, w.Run(bob, "clocks solve", firstRow, twelve, "steps:true"), "Par 2", "`9 12`", "12 ABC")
	says(t, w.Run(alice, "clocks check", firstRow, twelve, "moves:9, 12"), "They solve", "are the shortest")
	says(t, w.Run(alice, "clocks check", firstRow, twelve, "moves:1 9 11"), "3 moves, and par is 2")
	says(t, w.Press(alice, w.Run(alice, "clocks play", firstRow, twelve), "12", "9"), "Solved at par")
	one := w.Solve(alice, w.Run(alice, "clocks play", "keys:e", "difficulty:expert"))
	says(t, one, "Solved at par")
	hasButtons(t, w.Open(alice, one, "Why?"), "1 E", "Back", "Next", "Retry")

	says(t, w.Run(alice, "clocks solve", sample, "keys:AB"), "cannot solve it", "!Par")
	says(t, w.Run(alice, "clocks check", sample, "keys:AB", "moves:1"), "No moves can")
	for cause, options := range map[string][]string{
		"cannot solve": {sample, "keys:AB"}, "“AJ” is not a key": {"keys:AB AJ"}, "comes twice": {"keys:AB BA"}, "names a clock twice": {"keys:ABA"},
		"more than 12": {twelve + " DE"}, "no keys": {"keys:,"}, "not both": {twelve, "variant:wild"},
	} {
		refuses(w, w.Discord.Command(alice, "clocks play", options...), cause)
	}
	m := w.Run(alice, "clocks play", sample)
	refuses(w, w.Discord.PressID(alice, m, strings.Replace(m.Buttons()[0].ID, ":1:", ":10:", 1)), "don't know that")
}

func TestTheWildDailyHasARecordOfItsOwn(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am")
	classic := solveDailyOverPar(w, alice, 1)
	wild := w.Open(alice, classic, "Wild")
	says(t, wild, "Wild #883", "Par 4", "keys turn each clock")
	keys := strings.Fields(bottest.Keypad(t, wild).String())
	reordered := "keys:" + strings.Join(append(keys[1:], keys[0]), " ")
	refuses(w, w.Discord.Command(alice, "clocks solve", "board:"+wild.Content, reordered), "spoil the daily")
	privately(t, w.Run(bob, "clocks solve", "board:"+wild.Content, reordered), "spoil")

	end := w.Solve(alice, wild)
	says(t, end, "10 points", "Streak 1")
	w.Open(alice, classic, "Share")
	publicly(t, w.Open(alice, end, "Share"), "Wild #883 · Par 4 · Score 4")
	refuses(w, w.Discord.Press(alice, end, "Share"), "already")

	w.Advance(day)
	w.Check(w.Scheduler.Mend(t.Context()))
	post := w.Discord.Channel(5, 1)[0]
	says(t, post, "Classic: 1 played, and 0 made par", "Wild: 1 played, and 1 made par")
	says(t, w.Solve(alice, w.Open(alice, post, "Wild")), "Wild #884", "Streak 2")
	says(t, w.Run(alice, "clocks stats", "variant:wild"), "Wild", "20 points")
	says(t, w.Run(alice, "clocks stats", "variant:classic"), "· 9 points", "Streak 1")
	says(t, w.Run(alice, "clocks stats"), "29 points", "Streak 1", "Streak 2")
	says(t, w.Press(alice, w.Run(alice, "clocks leaderboard", "view:streak"), "Wild"), "2 days")
	says(t, w.Run(alice, "clocks leaderboard", "variant:wild", "view:week"), "20 points")
	says(t, w.Run(alice, "clocks leaderboard", "previous:true", "variant:classic"), "Yesterday · Clocks #883", "9 points")
	refuses(w, w.Discord.Command(alice, "clocks leaderboard", "view:all", "previous:true"), "no `previous`")

	past := w.Solve(alice, w.Run(alice, "clocks daily", "variant:wild", "puzzle:882"))
	says(t, w.Open(alice, past, "Next unsolved"), "Wild #1**", "· practice")
}

func TestAChangeOfZoneSkipsNeitherDaily(t *testing.T) {
	w := start(t)
	w.SetTime("2026-06-01T10:30:00Z")
	w.Run(alice, "clocks settings", "timezone:UTC-12")
	w.Advance(-day)
	w.Solve(alice, w.Run(alice, "clocks daily", "variant:wild"))
	w.Advance(day)
	opened := w.Do(w.Discord.Command(alice, "clocks settings", "timezone:UTC+14")).Messages
	if len(opened) != 5 {
		t.Fatalf("got %d messages", len(opened))
	}
	for i, name := range []string{"Clocks #882", "Clocks #883", "Wild #882", "Wild #883"} {
		says(t, w.Solve(alice, opened[i+1]), name, "10 points")
	}
}

func TestARowOfWideKeysIsTightenedToFitAPhone(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks play", "keys:ABDE ABC BCEF ADGH ABDEG DEGH A B C DEFH BEGH ABEH")
	hasButtons(t, m, "1 ABDE", "2 ABC", "3 BCEF", "4ADGH", "5ABDEG", "6DEGH", "7 A", "8 B", "9 C", "10defh", "11begh", "12abeh", "Undo", "Hint", "Give up")
}

func TestSolveExplainsInTheBoardsOwnNumbers(t *testing.T) {
	w := start(t)
	says(t, w.Run(alice, "clocks solve", sample, "explain:true"),
		"Top two rows: A, B. Skip key 2", "Bottom two rows: H. Press key **8**", "After that, corner I points sideways", "!down")
	says(t, w.Run(alice, "clocks solve", "board:3 3 3 12 12 12 12 12 12", "explain:true"),
		"After that, the board is 6 6 6 / 12 12 12 / 12 12 12", "A, B, C. Press key **2** twice")
	says(t, w.Run(alice, "clocks solve", wildBoard, wildKeys, "explain:true"), "C matches I, so leave out key **3**", "**2** needs 2 presses to make D match G.\nFrom here on")
}

func TestATangleHintRulesKeysOutByEyeRatherThanOnTrust(t *testing.T) {
	w := start(t)
	hint := w.Run(alice, "clocks hint", "keys:ABE ABCE ABCF ADEH ADEF BCE DGH BEGH CEFH DGHI EGHI GHI", "board:12 12 12 12 9 12 6 6 6")
	says(t, hint, "at 12 already", "!computer search")
}
