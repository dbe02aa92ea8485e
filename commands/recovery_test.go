package commands_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/render"
	"clocksbot/solver"
)

// twice needs two presses of 1, and one of 5.
const twice = "board:6 3 12 3 3 9 12 9 12"

func TestTheRepeatOfAnUnshownPressCountsOnce(t *testing.T) {
	w := start(t)
	daily := w.Run(alice, "clocks daily")
	key := bottest.Needed(t, daily)[0]
	loseAnswer(w, w.Discord.Press(alice, daily, key))
	loseAnswer(w, w.Discord.Press(alice, daily, key))
	w.Restart()
	repeat := w.Discord.Press(alice, daily, key)
	says(t, *w.Do(repeat).Update, "Score 1")
	w.Do(repeat)
	says(t, w.Solve(alice, w.Discord.Current(daily)), "Solved at par", "10 points")

	w.SetTime("2026-06-01T13:00:00Z")
	sprint := w.Run(alice, "clocks sprint")
	loseAnswer(w, w.Discord.Press(alice, sprint, bottest.Wasted(t, sprint)))
	says(t, w.Press(alice, sprint, bottest.Wasted(t, sprint)), countdown(t, "2026-06-01T13:02:50Z"))
}

func TestAPressThatWasShownBehindAnErrorMayBeMadeAgain(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks play", twice)
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		rw.WriteHeader(http.StatusNotFound)
	})
	w.Do(w.Discord.Press(alice, m, "1"))
	w.Discord.Intercept(nil)
	says(t, w.Press(alice, w.Discord.Current(m), "1", "5"), "Solved at par")
}

func TestAWrongSprintPressThatWasNeverShownCostsTimeOnce(t *testing.T) {
	w := start(t)
	sprint := w.Run(alice, "clocks sprint")
	wrong := bottest.Wasted(t, sprint)
	first := w.Discord.Press(alice, sprint, wrong)
	w.Advance(4 * time.Second)
	again := w.Discord.Press(alice, sprint, wrong)
	w.Do(first)
	shown := *w.Do(again).Update
	says(t, shown, countdown(t, "2026-06-01T12:02:50Z"))

	w.Advance(4 * time.Second)
	says(t, w.Press(alice, shown, wrong), countdown(t, "2026-06-01T12:02:40Z"))
}

func TestAPressThatHasBeenShownSinceMayBeMadeAgain(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks play", twice)
	loseAnswer(w, w.Discord.Press(alice, m, "1"))
	resumed := w.Run(alice, "clocks resume")
	w.Advance(time.Minute)
	says(t, w.Press(alice, resumed, "1", "5"), "Solved at par")
}

// After a reconnection they all arrive at once, in any order, before any answer is known to be lost.
func TestPressesRepeatedDuringAnOutageCountOnce(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks play", twice)
	var tries []*discordtest.Interaction
	for _, key := range []string{"1", "5", "1", "1"} {
		tries = append(tries, w.Discord.Press(alice, m, key))
		w.Advance(4 * time.Second)
	}
	atOnce(w, tries...)
	w.Refresh()
	says(t, w.Discord.Current(m), "Score 2", "1 to go")
}

func TestAPlayerRecoversFromAClockThatWasAhead(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	w.Advance(3 * day)
	says(t, solveDaily(w, alice), "Clocks #886")
	w.Advance(37 * day)
	w.Run(alice, "clocks daily")
	w.Run(alice, "clocks daily", "puzzle:920")
	w.Advance(-39 * day)

	says(t, w.Run(alice, "clocks stats"), "Streak 1", "Played 1")
	says(t, solveDaily(w, alice), "Clocks #884", "Streak 2")
	w.Advance(day)
	says(t, solveDaily(w, alice), "Clocks #885")
	w.Advance(day)
	says(t, w.Run(alice, "clocks daily"), "Clocks #886", "Solved at par", "Streak 4")
	w.Advance(day)
	says(t, solveDaily(w, alice), "Clocks #887", "Streak 5")
}

func TestARaceShowsNoNegativeTimeAfterTheClockIsSetBack(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race")
	own := w.Open(bob, card, "Join")
	w.Refresh()
	w.Advance(-10 * time.Minute)
	w.Solve(bob, own)
	says(t, cardAfter(w, card, time.Second), "**Bob**", "0:00.0", "!:-")
}

func TestAButtonFromAnotherServerDoesNothing(t *testing.T) {
	w := start(t)
	coop, race := w.Run(alice, "clocks coop", sample), w.Run(alice, "clocks race")
	asking := w.Press(alice, coop, "Give up")
	for _, stranger := range []discordtest.User{inServer(alice, 1), inDM(alice)} {
		w.Run(stranger, "clocks help")
		refuses(w, w.Discord.Press(stranger, coop, "4"), "somebody else's")
		for _, label := range []string{"Restart", "Give up", "Cancel"} {
			refuses(w, w.Discord.Press(stranger, asking, label), "somebody else's")
		}
		refuses(w, w.Discord.Press(stranger, coop, "Give up"), "somebody else's")
		refuses(w, w.Discord.Press(stranger, race, "Join"), "That race")
		refuses(w, w.Discord.Press(stranger, race, "End joining"), "That race")
	}
}

func TestExportsArePaced(t *testing.T) {
	w := start(t)
	menu := w.Run(alice, "clocks privacy")
	for range 3 {
		says(t, w.Open(alice, menu, "Export"), "everything")
	}
	says(t, w.Open(alice, menu, "Export"), "too fast")
	w.Advance(10 * time.Second)
	says(t, w.Open(alice, menu, "Export"), "everything")
}

func TestPrintersDrawWhatTheyAreGivenHoweverLittle(t *testing.T) {
	t.Parallel()
	catalog, err := render.NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	p := catalog.In("en")
	messages := []interaction.Message{p.Answer(render.AnswerView{Query: game.Query{Notation: solver.Hours, Wants: game.WantsHint}}), p.Leaderboard(render.LeaderboardView{View: game.ViewAll})}
	for _, kind := range game.Kinds() {
		g := game.New(game.Origin{}, kind.Mode, solver.Sample)
		g.Deadline = time.Now().Add(time.Hour)
		for _, g.Log = range []game.Log{"", "g", "4589"} {
			messages = append(messages, p.Game(render.GameView{Game: g}))
		}
	}
	for _, m := range messages {
		if m.Embeds[0].Description == "" {
			t.Errorf("%+v says nothing", m)
		}
	}
}
