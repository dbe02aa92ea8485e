package commands_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/internal/interaction"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
)

func TestCoopCreditsEachPlayer(t *testing.T) {
	w := start(t)
	board := w.Run(alice, "clocks coop", sample)
	publicly(t, board, "Co-op", "Anyone can press")
	board = w.Press(alice, board, "4", "5")
	board = w.Press(bob, board, "1")
	says(t, board, "❌ Key **1** was wrong")
	refuses(w, w.Discord.Press(bob, board, "8"), "Give the others a turn")
	board = w.Press(carol, board, "Undo")
	refuses(w, w.Discord.Press(carol, board, "Undo"), "only takes back a wrong press")
	board = w.Press(bob, board, "Hint")
	says(t, board, "**Bob** took a hint", "💡")
	w.Advance(game.TurnPause)
	end := w.Press(alice, w.Press(bob, board, "8"), "9")
	publicly(t, end, "Score 6", "**Alice** 3/3, **Bob** 1/2, **Carol** 0/0")
	says(t, end, "!Run")
	privately(t, w.Open(carol, end, "Why?"), "shortest solution")
	publicly(t, w.Press(bob, end, "Next board"), "Co-op", "Score 0", "Run 0")
}

func TestTheSamePressOnTheSamePictureCountsOnce(t *testing.T) {
	w := start(t)
	picture := w.Run(alice, "clocks coop", sample)
	w.Press(alice, picture, "4")
	late := w.Do(w.Discord.Press(bob, picture, "4"))
	privately(t, late.Messages[0], "Somebody was faster", "did not count")
	publicly(t, *late.Update, "Score 1", "3 to go")
}

func TestHintGoesToTheGameThatItWasAskedOf(t *testing.T) {
	w := start(t)
	daily, coop := w.Run(alice, "clocks daily"), w.Run(bob, "clocks coop", sample)
	says(t, w.Press(alice, daily, "Hint"), daily.Content, "Score 1")
	says(t, w.Press(alice, coop, "Hint"), coop.Content, "Score 1", "**8**")

	w.Press(alice, coop, "4")
	publicly(t, w.Run(alice, "clocks hint"), "Co-op", "Score 3", "💡")
	w.Press(alice, daily, bottest.Needed(t, daily)[0])
	privately(t, w.Run(alice, "clocks hint"), "Clocks #883", "Score 3")
}

func TestRestartAndGiveUpAreForThoseInCharge(t *testing.T) {
	w := start(t)
	board := w.Press(bob, w.Run(alice, "clocks coop", sample), "4")
	asking := w.Press(alice, board, "Give up")
	refuses(w, w.Discord.Press(bob, asking, "Give up"), "who started")
	for label, on := range map[string]discordtest.Message{"Restart": asking, "Give up": board} {
		refuses(w, w.Discord.Press(bob, on, label), "who started", "moderator", "ten minutes")
	}
	board = w.Press(admin, asking, "Restart")
	says(t, board, "**Admin** restarted")
	w.Advance(10 * time.Minute)
	says(t, w.Press(bob, board, "Give up", "Give up"), "Gave up")
}

func TestNoGameCanBlockItsChannel(t *testing.T) {
	w := start(t)
	deleted := w.Press(bob, w.Run(alice, "clocks coop", sample), "4")
	w.Discord.Delete(deleted)
	publicly(t, w.Run(bob, "clocks resume"), "3 to go")

	w.Discord.Intercept(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusNotFound) })
	unseen := w.Discord.Command(carol, "clocks coop", "difficulty:expert")
	w.Do(unseen)
	unseen.Forgive()
	w.Discord.Intercept(nil)
	publicly(t, w.Run(carol, "clocks resume"), "expert")
	says(t, w.Solve(bob, w.Run(bob, "clocks coop")), "Solved at par")
}

func TestFiftyPlayersPressAtOnce(t *testing.T) {
	w := start(t)
	users := crowd(sized(50, 8))
	picture := w.Run(alice, "clocks coop", "difficulty:expert")
	par := bottest.Board(t, picture).Par()
	for round := 1; round <= par; round++ {
		needed, counted := bottest.Needed(t, picture), 0
		for _, reply := range atOnce(w, forEach(users, func(u discordtest.User) *discordtest.Interaction {
			return w.Discord.Press(u, picture, needed[int(u.ID)%len(needed)])
		})...) {
			if len(reply.Messages) == 0 {
				counted++
			}
		}
		w.Refresh()
		picture = w.Discord.Current(picture)
		says(t, picture, fmt.Sprintf("Par %d · Score %d", par, round))

		tables := storetest.Dump(t, w.Location)
		row := tables["games"][0]
		opening, err := strconv.Atoi(row["board"])
		w.Check(err)
		replayed := game.Game{Start: solver.Board(opening), Log: game.Log(row["log"])}.State().Board
		if counted != 1 || len(tables["steps"]) != round || replayed != bottest.Board(t, picture) || (row["ended"] == "1") != (round == par) {
			t.Fatalf("round %d: %d presses counted, and %v is shown as\n%s", round, counted, row, picture.Text())
		}
		w.Advance(game.TurnPause)
	}
	if strings.Count(picture.Text(), "Solved at par") != 1 {
		t.Errorf("the game did not end:\n%s", picture.Text())
	}
}

// Discord takes a fifth of a second over each round of presses and each edit, and
// holds every other answer back until the next round's have landed.
func TestACrowdedBoardIsEditedOnceASecondAndEndsOnTheNewest(t *testing.T) {
	w := start(t)
	const latency = 200 * time.Millisecond
	perRound := sized(10, 2)
	users := crowd(200)
	board := w.Run(alice, "clocks coop", "board:9 12 9 12 3 12 9 12 9")
	elsewhere := w.Run(inServer(bob, 1), "clocks play", sample)
	onNewest := func(key solver.Move) string {
		g, err := w.Store.LatestGame(t.Context(), game.UserID(alice.ID), bottest.Channel, w.Now())
		w.Check(err)
		return interaction.Click{Verb: interaction.VerbMove, Target: g.ID, Move: key, Seen: g.Seen()}.ID()
	}

	var gates sync.Map // from the id of an interaction to the channel that lets its answer through
	arrived := make(chan struct{})
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPatch {
			w.Advance(latency)
		} else if gate, held := gates.LoadAndDelete(strings.Split(r.URL.Path, "/")[4]); held {
			arrived <- struct{}{}
			<-gate.(chan struct{})
		}
		next.ServeHTTP(rw, r)
	})
	landHeld := func() {}
	for round, began := 0, w.Now(); w.Now().Sub(began) < 8*time.Second; round++ {
		key := onNewest(1)
		w.Advance(latency / 2)
		presses := forEach(users[round*perRound%len(users):][:perRound], func(u discordtest.User) *discordtest.Interaction {
			return w.Discord.PressID(u, board, key)
		})
		held, gate := presses[:perRound/2], make(chan struct{})
		for _, i := range held {
			gates.Store(i.ID, gate)
			i.Send()
			<-arrived
		}
		atOnce(w, presses[perRound/2:]...)
		landHeld()
		landHeld = func() {
			close(gate)
			for _, i := range held {
				w.Finish(i)
			}
		}
		w.Press(inServer(bob, 1), elsewhere, "1") // Together with the wait above, this adds up to the time of one round.
		w.Refresh()
	}
	w.Do(w.Discord.PressID(carol, board, onNewest(2)))
	landHeld()
	for range 3 {
		w.Advance(time.Second)
		w.Refresh()
	}

	last := w.Discord.Current(board)
	if newest := w.Run(alice, "clocks resume"); last.Text() != newest.Text() {
		t.Errorf("the message ended on\n%s\nand the game on\n%s", last.Text(), newest.Text())
	}
	if edits := len(last.EditedAt); edits < 6 || edits > 9 {
		t.Errorf("8 s drew %d edits", edits)
	}
}

func TestAGroupTakesTurns(t *testing.T) {
	w := start(t)
	board := w.Press(bob, w.Press(alice, w.Run(alice, "clocks coop", sample), "4"), "5")
	says(t, board, "Anyone but **Bob** is next")
	board = w.Press(alice, board, "Hint")
	w.Advance(14 * time.Second)
	refuses(w, w.Discord.Press(bob, board, "8"), "Give the others a turn")
	w.Advance(time.Second)
	says(t, w.Press(bob, board, "8"), "1 to go")
}

func TestARefusedHintShowsNothing(t *testing.T) {
	w := start(t)
	picture := w.Run(alice, "clocks coop", sample)
	w.Press(alice, picture, "4")
	late := w.Do(w.Discord.Press(bob, picture, "Hint"))
	privately(t, late.Messages[0], "Somebody was faster")
	says(t, *late.Update, "Score 1", "!💡")
	for _, key := range late.Update.Buttons()[:9] {
		if key.Style != late.Update.Buttons()[0].Style {
			t.Errorf("%s stands out", key.Label)
		}
	}
}

func TestResumeAndHintMoveACoopGame(t *testing.T) {
	t.Parallel()
	for command, score := range map[string]string{"clocks resume": "Score 1", "clocks hint": "Score 2"} {
		t.Run(command, func(t *testing.T) {
			w := start(t)
			old := w.Press(bob, w.Run(alice, "clocks coop", sample), "4")
			moved := w.Run(bob, command)
			publicly(t, moved, score, "3 to go")
			w.Advance(time.Second)
			w.Refresh()
			says(t, w.Discord.Current(old), "has moved", "!to go")
			hasButtons(t, w.Discord.Current(old))
			says(t, w.Press(alice, moved, "5"), "2 to go")
		})
	}
}

func TestAMessageThatCannotBeEditedSaysAtItsNextPressThatTheGameHasMoved(t *testing.T) {
	w := start(t)
	old := w.Run(alice, "clocks coop", sample)
	w.Advance(time.Hour)
	moved := w.Run(alice, "clocks resume")
	says(t, w.Press(bob, old, "4"), "has moved")
	says(t, w.Press(bob, moved, "5"), "Score 1", "3 to go")
}

func TestEveryoneSharesTheCrossOutMenu(t *testing.T) {
	w := start(t)
	board := crossOut(w, bob, w.Run(alice, "clocks coop", "variant:wild"), "1", "2")
	hasCrossed(t, board, "12")
	hasCrossed(t, crossOut(w, carol, board, "2", "7"), "27")
	resumed := w.Run(alice, "clocks resume")
	hasCrossed(t, resumed, "27")
	says(t, resumed, "Score 0", "3 saves")
}

func withExternalApps(u discordtest.User) discordtest.User {
	u.Permissions |= int64(interaction.UseExternalApps)
	return u
}

func TestAGameForOthersIsRefusedWhereNobodyWouldSeeIt(t *testing.T) {
	w := start(t)
	u := visiting(alice)
	asking := w.Press(u, w.Run(u, "clocks play", sample), "Give up")
	solved := w.Solve(u, w.Run(u, "clocks play"))
	for label, on := range map[string]discordtest.Message{"Ask the channel": asking, "Challenge": solved} {
		refuses(w, w.Discord.Press(u, on, label), "Use External Apps")
		publicly(t, w.Open(withExternalApps(u), on, label), "Alice")
	}
	for _, command := range []string{"clocks coop", "clocks race", "clocks challenge"} {
		refuses(w, w.Discord.Command(u, command), "Use External Apps")
		publicly(t, w.Run(withExternalApps(u), command))
		publicly(t, w.Run(inGroupDM(bob, 0), command))
	}
}

func TestAReleasedCoopGameGoesOn(t *testing.T) {
	w := onFormatFifteen(t)
	on := w.Run(carol, "clocks privacy") // Any message will do to press on.
	board := *w.Do(w.Discord.PressID(carol, on, "move:"+sampleCoop+":8:"+sampleCoopSeen)).Update
	end := w.Press(bob, board, "9")
	says(t, end, "Solved at par", "!Run")
	says(t, w.Press(carol, end, "Next board"), "Run 0", "3 saves")

	again := w.Do(w.Discord.PressID(alice, end, "coop:hard")).Messages[0]
	publicly(t, again, "Co-op", "hard", "Run 0")
	says(t, solveInTurns(w, again), "Run 1")
}
