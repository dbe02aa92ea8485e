package commands_test

import (
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

var shownRating = regexp.MustCompile(`Rating (\d+)`)

func TestWinningRatedBoardsClimbsToTangleAndOntoTheLeaderboard(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks ladder")
	privately(t, m, "Rating 1100")
	var end discordtest.Message
	for boards := range 25 {
		if boards == game.RankedBoards-1 {
			says(t, w.Run(alice, "clocks leaderboard", "view:rating"), "!Alice", "10 ladder boards")
		}
		end = w.Solve(alice, m)
		says(t, end, "**Won**", "(+")
		m = w.Open(alice, end, "Next")
	}
	if keys := bottest.Keypad(t, m).Len(); keys != 12 {
		t.Errorf("after 25 wins there are %d keys:\n%s", keys, m.Text())
	}
	rating := shownRating.FindStringSubmatch(end.Text())[1]
	says(t, w.Run(bob, "clocks leaderboard", "view:rating"), "🥇 **Alice** · Rating "+rating)
	says(t, w.Run(alice, "clocks stats"), "Rating "+rating, "Won 25 of 25")
	expectRow(w, "rated_boards variant=wild laps=0 clues=2 rating_before=1100 won=1")
	w.Advance(30 * day)
	says(t, w.Run(bob, "clocks leaderboard", "view:rating"), "!Alice")
}

func TestNothingEscapesALoss(t *testing.T) {
	t.Parallel()
	for name, presses := range map[string]func(*testing.T, discordtest.Message) []string{
		"a wasted press": func(t *testing.T, m discordtest.Message) []string { return []string{bottest.Wasted(t, m)} },
		"a hint":         func(*testing.T, discordtest.Message) []string { return []string{"Take a hint"} },
		"giving up":      func(*testing.T, discordtest.Message) []string { return []string{"Give up", "Give up"} },
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			first := w.Run(alice, "clocks ladder")
			w.PurgeAfter(31 * day)
			elsewhere := inServer(alice, 1)
			second := w.Run(elsewhere, "clocks ladder")
			says(t, second, first.Content, "Rating 1100")
			refuses(w, w.Discord.Command(inDM(alice), "clocks solve", "board:"+first.Content, "keys:"+bottest.Keypad(t, first).String()), "spoil your ladder")

			if name == "a hint" {
				second = w.Run(elsewhere, "clocks hint")
			}
			lost := w.Press(elsewhere, second, presses(t, second)...)
			says(t, lost, "**Lost**", "(−")
			rating := shownRating.FindString(lost.Text())
			w.Restart()
			if name != "giving up" {
				undone := *w.Do(w.Discord.PressID(alice, first, toolOf(t, first, interaction.VerbUndo))).Update
				says(t, w.Solve(alice, undone), "Solved", "**Lost**", rating)
			}
			says(t, w.Open(alice, lost, "Next"), rating, "Score 0", "!Lost")
			if rows := storetest.Dump(t, w.Location)["rated_boards"]; len(rows) != 1 || rows[0]["won"] != "0" {
				t.Errorf("the verdicts are %v", rows)
			}
		})
	}
}

func TestALossIsStoredThoughItsAnswerNeverArrives(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks ladder")
	loseAnswer(w, w.Discord.Press(alice, m, bottest.Wasted(t, m)))
	w.Restart()
	expectRow(w, "rated_boards won=0")
	says(t, w.Run(alice, "clocks ladder"), "!Rating 1100")
}

func TestAskingTwiceAtOnceDealsOneRatedBoard(t *testing.T) {
	w := start(t)
	ask := func(n int64) *discordtest.Interaction { return w.Discord.Command(inServer(alice, n), "clocks ladder") }
	first := ask(0)
	replies := atOnce(w, first, ask(1), ask(2))
	if games := storetest.Dump(t, w.Location)["games"]; len(games) != 1 || !cmp.Equal(replies[0].Messages[0].Rows, replies[2].Messages[0].Rows) {
		t.Fatalf("the games are %v", games)
	}
	w.Solve(alice, replies[0].Messages[0])
	w.Do(first)
	says(t, w.Run(alice, "clocks ladder"), "Score 0")
}

func TestAGoodPressOnARatedBoardCannotBeTakenBack(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks ladder")
	m = w.Press(alice, m, bottest.Needed(t, m)[0])
	refuses(w, w.Discord.PressID(alice, m, toolOf(t, m, interaction.VerbUndo)), "would lose")
	refuses(w, w.Discord.PressID(alice, m, toolOf(t, m, interaction.VerbRestart)), "would lose")
	says(t, w.Solve(alice, m), "**Won**")
}

func TestNoSlipOnAToolLosesARatedBoard(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks ladder")
	if tools := m.Buttons()[9:]; len(tools) != 1 || tools[0].Label != "Give up" {
		t.Errorf("the tools are %+v", tools)
	}
	refuses(w, w.Discord.PressID(alice, m, toolOf(t, m, interaction.VerbUndo)), "nothing to undo", "!Hint")
	for range 2 {
		asking := *w.Do(w.Discord.PressID(alice, m, toolOf(t, m, interaction.VerbHint))).Update
		says(t, asking, "lose", "!💡", "!Lost")
		m = w.Press(alice, asking, "Cancel")
	}
	says(t, w.Run(alice, "clocks hint"), "lose", "!💡")
	says(t, w.Solve(alice, m), "**Won**")
}

func TestALostBoardIsPutAwayByTheNext(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks ladder")
	lost := w.Press(alice, m, bottest.Wasted(t, m))
	says(t, lost, "was wrong", "press **Next**", "!Undo", "!loses this board")
	says(t, w.Run(alice, "clocks resume"), lost.Content, "**Lost**")
	says(t, w.Run(alice, "clocks solve", "board:"+m.Content, "keys:"+bottest.Keypad(t, m).String()), "Shortest solution")

	elsewhere := inServer(alice, 1)
	next := w.Run(elsewhere, "clocks ladder")
	refuses(w, w.Discord.Command(alice, "clocks resume"), "no unfinished game")
	says(t, w.Run(elsewhere, "clocks resume"), next.Content)
	w.Solve(elsewhere, next)
	says(t, w.Press(alice, lost, "Undo"), "Undone") // Its own message still works.
	refuses(w, w.Discord.Command(alice, "clocks resume"), "no unfinished game")
	refuses(w, w.Discord.Command(alice, "clocks hint"), "no unfinished game")
}
