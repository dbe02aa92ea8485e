package commands_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// pagesOf opens Why? and presses Next until it is disabled.
func pagesOf(w *bottest.World, u discordtest.User, end discordtest.Message) []discordtest.Message {
	w.T.Helper()
	return pagesFrom(w, u, w.Open(u, end, "Why?"))
}

func pagesFrom(w *bottest.World, u discordtest.User, first discordtest.Message) []discordtest.Message {
	w.T.Helper()
	pages := []discordtest.Message{first}
	for {
		page := pages[len(pages)-1]
		if next, _ := page.Button("Next"); next.Disabled {
			return pages
		}
		pages = append(pages, w.Press(u, page, "Next"))
	}
}

// refusesReview checks every button that would show or replay the board of a game.
func refusesReview(t *testing.T, w *bottest.World, u discordtest.User, game discordtest.Message, cause string) {
	t.Helper()
	for _, id := range []string{toolOf(t, game, interaction.VerbWhy), toolOf(t, game, interaction.VerbWhyPage), toolOf(t, game, interaction.VerbRetry)} {
		refuses(w, w.Discord.PressID(u, game, id), cause)
	}
}

func TestWhyWalksFromTheStartToTheSolvedBoardAndNamesTheFirstWrongPress(t *testing.T) {
	w := start(t)
	for _, variant := range []string{"classic", "wild", "tangle"} {
		game := w.Run(alice, "clocks play", "variant:"+variant, "difficulty:hard")
		m := w.Press(alice, game, bottest.Needed(t, game)[0])
		wrong := bottest.Wasted(t, m)
		pages := pagesOf(w, alice, w.Press(alice, m, wrong, "Give up", "Give up"))
		last, blamed := pages[len(pages)-1], 0
		for _, page := range pages {
			privately(t, page)
			blamed += strings.Count(page.Text(), fmt.Sprintf("**%s** (your press no. 2)", wrong))
		}
		if blamed != 1 || pages[0].Content != game.Content || bottest.Board(t, last) != solver.Solved {
			t.Errorf("%s: %d pages name the wrong press, from\n%s\nto\n%s", variant, blamed, pages[0].Text(), last.Text())
		}
		says(t, w.Press(alice, last, "Back"), pages[len(pages)-2].Text())

		again := w.Open(alice, last, "Retry")
		privately(t, again, game.Content, "Score 0")
		says(t, w.Press(alice, again, bottest.Needed(t, game)...), "Solved at par")
	}
}

func TestRetryOfADailyEarnsNothing(t *testing.T) {
	w := start(t)
	says(t, w.Solve(alice, w.Open(alice, solveDailyOverPar(w, alice, 2), "Retry")), "Solved at par", "!points")
	says(t, w.Run(alice, "clocks stats"), "8 points", "Played 1")
}

func TestWhyWaitsUntilARaceHasClosed(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race", "variant:wild")
	first, second := w.Open(alice, card, "Join"), w.Open(bob, card, "Join")
	refusesReview(t, w, alice, first, "not over")
	end := w.Press(alice, first, "Give up", "Give up")
	says(t, end, "!shortest")
	refusesReview(t, w, alice, first, "still play this board")
	refusesReview(t, w, bob, first, "somebody else's")
	w.Press(alice, card, "End joining")
	refusesReview(t, w, alice, first, "still play this board")
	w.Solve(bob, second)
	w.Advance(time.Second)
	privately(t, w.Open(alice, end, "Why?"), first.Content, "shortest solution")
}

func TestWhyWaitsUntilARatedBoardIsDecided(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks ladder")
	refusesReview(t, w, alice, m, "not over")
	pressed := w.Press(alice, m, bottest.Needed(t, m)[0])
	refusesReview(t, w, alice, m, "not over")
	lost := w.Press(alice, pressed, bottest.Wasted(t, pressed))
	privately(t, w.Open(alice, lost, "Why?"), m.Content, "shortest solution")
}

func TestWhyOfAnEarlierGameDoesNotSpoilTheSameBoardInADaily(t *testing.T) {
	w := start(t)
	practice := w.Run(alice, "clocks play", "board:"+w.Run(bob, "clocks daily").Content)
	w.Press(alice, practice, "Give up", "Give up")
	w.Run(alice, "clocks daily")
	refusesReview(t, w, alice, practice, "spoil")
}

func TestHintsAndWhyAllowForSeveralShortestSolutions(t *testing.T) {
	w := start(t)
	board, keys := "board:9 6 12 12 9 3 3 3 6", "keys:ABCD ABCE ABC ABEH BDEF BEF DEG DEF BCFI DGH GHI CFI"
	says(t, w.Press(alice, w.Run(alice, "clocks play", board, keys), "Hint"), "several shortest solutions", "!don't need", "!cross out")

	end := w.Press(alice, w.Run(alice, "clocks play", board, keys), "4", "7", "11", "11", "5", "8", "8")
	pages := pagesOf(w, alice, end)
	says(t, pages[0], "One of the shortest solutions is keys 4, 5, 7, 8, 8, 11 and 11")
	for _, page := range pages {
		says(t, page, "!cross", "!wrong")
	}
}
