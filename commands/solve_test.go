package commands_test

import (
	"encoding/json"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/solver"
)

func TestSolveShowsTheBoardItsParAndTheJudgesLine(t *testing.T) {
	w := start(t)
	publicly(t, w.Run(alice, "clocks solve", sample), "🕘🕘🕛\n🕕🕕🕕\n🕕🕒🕕", "Par 4", "`4 5 8 9`", "Read as hours")
	privately(t, w.Run(alice, "clocks solve", "board:330 222 212", "private:true"), "`4 5 8 9`", "Read as turns")
	publicly(t, w.Run(alice, "clocks solve", "board:000000000"), "Par 0", "solved already")
	publicly(t, w.Run(alice, "clocks solve", "board:333333333", "notation:hours"), "🕒🕒🕒")
	publicly(t, w.Run(alice, "clocks solve", "board:333333333", "notation:turns"), "🕘🕘🕘")
}

func TestStepsWalkThroughEvenTheHardestBoard(t *testing.T) {
	w := start(t)
	w.Run(alice, "clocks settings", "style:text")
	walk := w.Run(alice, "clocks solve", "board:9 12 9 12 3 12 9 12 9", "steps:true")
	publicly(t, walk, "Par 27", "1 ABDE     1 ABDE     1 ABDE\n12  3  9    3  6  9    6  9  9", "12 12 12\n```")
}

func TestABadBoardIsRefusedWithItsCause(t *testing.T) {
	w := start(t)
	for board, cause := range map[string]string{
		"9 9 12 6 6 6 6 3":           "found 8",
		"9 9 12 6 6 6 6 3 6 6":       "found 10",
		"9 9 12 6 6 6 6 3 7":         "“7” is not a clock position",
		"9 9 12 6 6 6 6 1 2":         "mixes",
		"333333333":                  "hours or turns",
		"hello":                      "no board",
		strings.Repeat("3 ", 2001):   "4,000 characters",
		"@everyone 9 9 [a](b) || `_": "found 2",
	} {
		for _, command := range []string{"clocks solve", "clocks hint", "clocks play", "clocks coop"} {
			refuses(w, w.Discord.Command(alice, command, "board:"+board), cause)
		}
	}
	refuses(w, w.Discord.Command(alice, "clocks solve", sample, "notation:turns"), "not a clock position in turns")
	refuses(w, w.Discord.Command(alice, "clocks solve", sample, "notation:roman"), "not one of the choices")
	refuses(w, w.Discord.Command(alice, "clocks solve"), "“board” is required")
	refuses(w, w.Discord.Command(alice, "clocks play", "board:000000000"), "solved already")
	refuses(w, w.Discord.Command(alice, "clocks play", sample, "difficulty:hard"), "not both")
}

func TestCheckJudgesMoves(t *testing.T) {
	w := start(t)
	for moves, verdict := range map[string][]string{
		"4 5 8 9":  {"They solve", "are the shortest", "They go from low", "!❌"},
		"5849":     {"They solve", "are the shortest", "don't go from low"},
		"11114589": {"They solve", "8 moves, and par is 4", "They go from low"},
		"4,5,8":    {"don't solve", "1 more move", "D 12   E  9   F  9"},
	} {
		privately(t, w.Run(alice, "clocks check", sample, "moves:"+moves), append(verdict, "Expected line: ||`4 5 8 9`||")...)
	}
	refuses(w, w.Discord.Command(alice, "clocks check", sample, "moves:4 0 8"), "“0” is not a move")
}

func TestHintNamesOneMoveInTheBoardsOwnNumbers(t *testing.T) {
	w := start(t)
	for board, want := range map[string][]string{
		"9 12 12 9 12 12 6 9 9": {"**4 ADG**", "B is at 12 already, so you don't need keys 1 and 2", "**4** can still turn A", "!4 8"},
		"9 6 9 6 6 9 9 6 12":    {"**7 DEGH**", "I is at 12 already, so you don't need key 8", "H needs more turns than F. Only key **7**"},
		"9 12 9 12 3 12 9 12 9": {"**2 ABC**", "Top two rows: 3 hands (A, C, E)", "Press it once"},
		"6 3 12 3 12 6 12 6 9":  {"Both counts are even", "is left to turn it"},
	} {
		privately(t, w.Run(alice, "clocks hint", "board:"+board), want...)
	}
}

func TestTheBotReadsEveryBoardThatItPrints(t *testing.T) {
	w := start(t)
	game := w.Run(alice, "clocks play", sample)
	grid := strings.Split(game.Embeds[0].Description, "```")[1]
	for _, printed := range []string{game.Content, grid, "```" + grid + "```", solver.Sample.String()} {
		says(t, w.Run(alice, "clocks solve", "board:"+printed), "`4 5 8 9`")
	}
}

func TestTheMenuSolvesTheBoardInAMessage(t *testing.T) {
	w := start(t)
	for _, message := range []string{
		`{"content":"<@123456789> how about 9 9 12 / 6 6 6 / 6 3 6 ? https://example.com/1166"}`,
		`{"content":"look","embeds":[{"description":"330\n222\n212"}]}`,
		`{"content":"","message_snapshots":[{"message":{"content":"330222212"}}]}`,
		`{"flags":32768,"components":[{"type":17,"components":[{"type":14},{"type":10,"content":"330222212"}]}]}`,
	} {
		privately(t, w.Do(w.Discord.Menu(alice, "Solve clocks", message)).Messages[0], "`4 5 8 9`")
	}
	refuses(w, w.Discord.Menu(alice, "Solve clocks", `{"content":"good morning"}`), "no board")
	refuses(w, w.Discord.Menu(alice, "Solve clocks", `{"content":"9 9 12"}`), "found 3")
}

func TestTheSolverDoesNotSpoilAnOpenDaily(t *testing.T) {
	w := start(t)
	opened := w.Run(alice, "clocks daily")
	moved := w.Press(alice, opened, bottest.Needed(t, opened)[0])
	for _, board := range []string{opened.Content, moved.Content} {
		for _, command := range []string{"clocks solve", "clocks hint", "clocks play", "clocks coop"} {
			refuses(w, w.Discord.Command(alice, command, "board:"+board), "spoil the daily", "finish it")
		}
		refuses(w, w.Discord.Command(alice, "clocks check", "board:"+board, "moves:1"), "spoil the daily")
		message, _ := json.Marshal(map[string]string{"content": board})
		refuses(w, w.Discord.Menu(inDM(alice), "Solve clocks", string(message)), "spoil the daily")
	}

	privately(t, w.Run(bob, "clocks solve", "board:"+opened.Content), "Par 4", "spoil")
	refuses(w, w.Discord.Command(bob, "clocks coop", "board:"+opened.Content), "would spoil it")

	w.Solve(alice, moved)
	privately(t, w.Run(alice, "clocks solve", "board:"+opened.Content), "Par 4")
	w.Advance(day)
	publicly(t, w.Run(alice, "clocks solve", "board:"+opened.Content), "Par 4")
}
