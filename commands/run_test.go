package commands_test

import (
	"slices"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// solveInTurns has Alice and Bob solve a co-op board at par.
func solveInTurns(w *bottest.World, board discordtest.Message) discordtest.Message {
	w.T.Helper()
	for turn, key := range bottest.Needed(w.T, board) {
		board = w.Press([]discordtest.User{alice, bob}[turn%2], board, key)
	}
	return board
}

// dealNext presses Next board, and waits until a tap on Hint is no longer taken for a slip.
func dealNext(w *bottest.World, end discordtest.Message) discordtest.Message {
	w.T.Helper()
	defer w.Advance(2 * time.Second)
	return w.Press(carol, end, "Next board")
}

func TestARunGetsHarderSpendsItsSavesAndIsBroken(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks coop")
	says(t, m, "easy", "Run 0 · Record 0", "3 saves", "costs a save")
	m = solveInTurns(w, m)
	says(t, m, "Run 1 · Record 1", "3 saves", "new record")

	m = w.Press(carol, dealNext(w, m), "Hint")
	says(t, m, "easy", "2 saves")
	m = solveInTurns(w, m)
	says(t, m, "Run 2 · Record 2", "2 saves")

	for _, want := range [][]string{{"medium", "Run 3"}, {"medium", "Run 4"}, {"hard", "Run 5"}} {
		m = solveInTurns(w, dealNext(w, m))
		says(t, m, append(want, "3 saves")...)
	}

	m = dealNext(w, m)
	for _, left := range []string{"2 saves", "1 save", "0 saves"} {
		m = w.Press(carol, m, bottest.Wasted(t, m), "Undo")
		says(t, m, "Run 5", left)
		w.Advance(game.TurnPause)
	}
	m = w.Press(bob, m, "Hint")
	says(t, m, "No saves are left", "!💡")
	says(t, w.Press(bob, m, "Cancel"), "Score 3", "ends the run", "!run is over")
	m = w.Press(bob, w.Discord.Current(m), "Hint", "Take a hint")
	says(t, m, "💡", "run is over")

	m = solveInTurns(w, m)
	says(t, m, "Run 5 · Record 5", "run is over", "!new record")
	says(t, dealNext(w, m), "easy", "Run 0 · Record 5", "3 saves")
}

func TestARecordBelongsToItsServerAndVariantAndIsInTheNextPost(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am")
	solveInTurns(w, dealNext(w, solveInTurns(w, w.Run(alice, "clocks coop"))))
	says(t, solveInTurns(w, w.Run(alice, "clocks coop")), "Run 1 · Record 2", "!new record")
	says(t, w.Run(alice, "clocks coop", "variant:wild"), "Record 0")
	says(t, w.Run(inServer(alice, 1), "clocks coop"), "Record 0")

	for earlier, want := range []string{"New co-op record: 2 boards in Classic", "!co-op record"} {
		w.Advance(day)
		w.Check(w.Scheduler.Mend(t.Context()))
		says(t, w.Discord.Channel(5, earlier+1)[earlier], want)
	}
}

func TestOnePlayerCannotMakeARunAlone(t *testing.T) {
	w := start(t)
	m := w.Solve(alice, w.Run(alice, "clocks coop"))
	says(t, m, "Run 0 · Record 0", "does not add to the run")

	m = dealNext(w, m)
	m = w.Press(bob, m, bottest.Wasted(t, m), "Undo", "Hint")
	for _, key := range bottest.Needed(t, m) {
		m = w.Press(alice, m, key)
		w.Advance(game.TurnPause)
	}
	says(t, m, "Run 0 · Record 0", "does not add to the run", "1 save")
	if records := storetest.Dump(t, w.Location)["records"]; len(records) > 0 {
		t.Errorf("the store holds the records %v", records)
	}
}

func TestTwelvePressesOfNextBoardDealOne(t *testing.T) {
	onOneBotAndOnTwo(t, func(t *testing.T, w *bottest.World, send sender) {
		end := solveInTurns(w, w.Run(alice, "clocks coop"))
		replies := send(forEach(crowd(12), func(u discordtest.User) *discordtest.Interaction {
			return w.Discord.Press(u, end, "Next board")
		})...)
		for _, reply := range replies {
			if reply.Update == nil || len(reply.Messages) > 0 {
				t.Fatalf("want only an update, got %+v", reply)
			}
			says(t, *reply.Update, w.Discord.Current(end).Content, "Run 1", "Score 0")
		}
		if games := storetest.Dump(t, w.Location)["games"]; len(games) != 2 {
			t.Errorf("the store holds %d games", len(games))
		}
	})
}

func TestTwelvePressesOfAKeyCountOnceInARun(t *testing.T) {
	onOneBotAndOnTwo(t, func(t *testing.T, w *bottest.World, send sender) {
		m := w.Run(alice, "clocks coop")
		pressTogether := func(users []discordtest.User, key string) {
			replies := send(forEach(users, func(u discordtest.User) *discordtest.Interaction { return w.Discord.Press(u, m, key) })...)
			if counted := slices.DeleteFunc(replies, func(r discordtest.Reply) bool { return len(r.Messages) > 0 }); len(counted) != 1 {
				t.Fatalf("%d presses of %s counted", len(counted), key)
			}
			m = cardAfter(w, m, game.TurnPause)
		}
		pressTogether(crowd(12), bottest.Wasted(t, m))
		says(t, m, "Score 1", "2 saves")

		m = w.Press(alice, m, "Undo")
		keys := bottest.Needed(t, m)
		for _, key := range keys[:len(keys)-1] {
			pressTogether([]discordtest.User{alice}, key)
		}
		pressTogether(crowd(12), keys[len(keys)-1])
		says(t, m, "Run 1 · Record 1", "2 saves", "new record")
	})
}

func TestARunSurvivesCrashesAndExpiredTokens(t *testing.T) {
	w := start(t)
	end := solveInTurns(w, w.Run(alice, "clocks coop"))
	crashDuring(w, w.Discord.Press(carol, end, "Next board"))
	m := dealNext(w, end)
	says(t, m, "Run 1", "Score 0", "3 saves")

	crashDuring(w, w.Discord.Press(bob, m, "Hint"))
	says(t, cardAfter(w, m, time.Hour), "3 saves") // Its token has expired.
	m = *w.Do(w.Discord.Press(bob, m, bottest.Needed(t, m)[0])).Update
	says(t, m, "Score 2", "2 saves")

	keys := bottest.Needed(t, m)
	for _, key := range keys[:len(keys)-1] {
		m = w.Press(alice, m, key)
		w.Advance(game.TurnPause)
	}
	crashDuring(w, w.Discord.Press(carol, m, keys[len(keys)-1]))
	w.Advance(time.Hour)
	end = *w.Do(w.Discord.Press(carol, m, keys[len(keys)-1])).Update
	says(t, end, "Run 2 · Record 2", "2 saves")
	says(t, dealNext(w, end), "medium", "Run 2 · Record 2", "2 saves")
	if games := storetest.Dump(t, w.Location)["games"]; len(games) != 3 {
		t.Errorf("the store holds %d games", len(games))
	}
}

func TestAnEndingThatMissedItsNextBoardSaysThatTheGameHasMoved(t *testing.T) {
	w := start(t)
	end := solveInTurns(w, w.Run(alice, "clocks coop"))
	crashDuring(w, w.Discord.Press(alice, end, "Next board"))
	moved := w.Run(alice, "clocks resume")
	says(t, w.Press(bob, end, "Next board"), "has moved")
	says(t, solveInTurns(w, moved), "Run 2")
}

func TestTheSolverRefusesARunsBoardOnlyInItsServer(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks coop", "difficulty:medium")
	board := "board:" + m.Content
	for _, command := range []string{"clocks solve", "clocks hint", "clocks play"} {
		refuses(w, w.Discord.Command(bob, command, board), "co-op run")
	}
	publicly(t, w.Run(inServer(bob, 1), "clocks solve", board), "Shortest solution")
	solveInTurns(w, m)
	publicly(t, w.Run(bob, "clocks solve", board), "Shortest solution")
}

func TestTypedKeysAreNeverPartOfARun(t *testing.T) {
	w := start(t)
	end := solveInTurns(w, w.Run(alice, "clocks coop", wildKeys))
	says(t, end, "Solved at par", "!Run")
	next := dealNext(w, end)
	says(t, next, "Score 0", "!Run")
	if got, want := bottest.Keypad(t, next).String(), bottest.Keypad(t, end).String(); got != want {
		t.Errorf("the next board has the keys %s, want %s", got, want)
	}
}
