package game

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"clocksbot/solver"
)

var (
	noon       = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	alice, bob = Person{1, "alice"}, Person{2, "bob"}
)

// sampleGame is solved by 4 5 8 9.
func sampleGame(mode Mode) Game {
	return New(Origin{ID: 1, Owner: alice.ID, StartedAt: noon}, mode, solver.Sample)
}

func try(g Game, by Person, action Action, after time.Duration) (Game, error) {
	return g.Apply(Act{Action: action, By: by, Seen: g.State().Board, At: g.ActedAt.Add(after)})
}

func play(t *testing.T, g Game, by Person, actions string) Game {
	t.Helper()
	for _, action := range []byte(actions) {
		var err error
		if g, err = try(g, by, Action(action), TurnPause); err != nil {
			t.Fatalf("%c of %q: %v", action, actions, err)
		}
	}
	return g
}

func TestTheLogGivesScorePositionAndStatus(t *testing.T) {
	for _, tc := range []struct {
		name, actions string
		score, left   int
		status        Status
	}{
		{"par, in any order", "9854", 4, 0, Solved},
		{"a wasted press is three further away", "1", 1, 7, Playing},
		{"undo refunds nothing", "1u4589", 5, 0, Solved},
		{"undo goes back several presses", "451uu", 3, 3, Playing},
		{"restart refunds nothing", "45r", 2, 4, Playing},
		{"a hint adds one", "h4589", 5, 0, Solved},
		{"a second hint in one position is free", "hh", 1, 4, Playing},
		{"so is one in a position come back to", "h4uh", 2, 4, Playing},
		{"a hint in a new position is not", "h4h", 3, 3, Playing},
		{"four of one move go round", "1111", 4, 4, Playing},
		{"giving up", "4g", 1, 3, GaveUp},
		{"the step limit", strings.Repeat("1u", MaxSteps/2), MaxSteps / 2, 4, OutOfSteps},
		{"solved on the last step", strings.Repeat("1u", MaxSteps/2-2) + "4589", MaxSteps/2 + 2, 0, Solved},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := play(t, sampleGame(Practice), alice, tc.actions).State()
			if got.Score != tc.score || got.Board.Par() != tc.left || got.Status != tc.status {
				t.Errorf("got score %d, %d left, status %d; want %d, %d, %d", got.Score, got.Board.Par(), got.Status, tc.score, tc.left, tc.status)
			}
		})
	}
}

func TestEachStepHasAMark(t *testing.T) {
	got := play(t, sampleGame(Practice), alice, "41uhrg").Marks()
	if want := []Mark{MarkCloser, MarkWasted, MarkUndo, MarkHint, MarkRestart}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRefusedActsChangeNothing(t *testing.T) {
	for _, tc := range []struct {
		name   string
		mode   Mode
		before string
		by     Person
		action Action
		after  time.Duration
		want   error
	}{
		{"undo at the start", Practice, "", alice, Undo, 0, ErrNothingToUndo},
		{"undo stops at a restart", Practice, "45r", alice, Undo, 0, ErrNothingToUndo},
		{"after solving", Practice, "4589", alice, Undo, 0, ErrOver},
		{"after giving up", Practice, "g", alice, Press(4), 0, ErrOver},
		{"somebody else's game", Daily, "", bob, Press(4), 0, ErrNotYours},
		{"a guest restarts", Coop, "4", bob, Restart, IdleTakeover - 1, Refuse("refuse.not_in_charge")},
		{"a guest gives up", Coop, "4", bob, GiveUp, IdleTakeover - 1, Refuse("refuse.not_in_charge")},
	} {
		t.Run(tc.name, func(t *testing.T) {
			g := play(t, sampleGame(tc.mode), alice, tc.before)
			if got, err := try(g, tc.by, tc.action, tc.after); !errors.Is(err, tc.want) || got.Log != g.Log {
				t.Errorf("got log %q and %v, want %q and %v", got.Log, err, g.Log, tc.want)
			}
		})
	}
}

func TestCoopPlayersTakeTurnsOnceThereAreTwo(t *testing.T) {
	g, err := try(play(t, sampleGame(Coop), alice, "1"), alice, Undo, 0)
	if err != nil {
		t.Fatalf("alone: %v", err)
	}
	if g, err = try(g, bob, Press(4), 0); err != nil {
		t.Fatalf("the second player: %v", err)
	}
	if _, err := try(g, bob, Press(5), TurnPause-1); !errors.Is(err, Refuse("refuse.too_soon")) {
		t.Errorf("twice running: got %v", err)
	}
	g = play(t, play(t, g, bob, "58"), alice, "9")
	if got, want := g.Credits(), []Credit{{bob, 3, 0}, {alice, 1, 1}}; !slices.Equal(got, want) {
		t.Errorf("got credits %v, want %v", got, want)
	}
}

func TestADailyCountsOnlyIfItEndsBeforeItsDeadline(t *testing.T) {
	g := sampleGame(Daily)
	g.Deadline = noon.Add(time.Hour)
	g = play(t, g, alice, "458")
	for after, want := range map[time.Duration]bool{time.Minute: true, time.Hour: false} {
		ended, _ := try(g, alice, Press(9), after)
		if _, ranked := ended.Result(); ranked != want || ended.Counts(noon.AddDate(1, 0, 0)) != want {
			t.Errorf("ended after %v: ranked is %v", after, ranked)
		}
	}
}

func TestDealtBoardsFitTheirDifficulty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for d, want := range map[Difficulty][4]int{Easy: {3, 4, 0, 0}, Medium: {5, 6, 0, 0}, Hard: {6, 8, 1, 2}, Expert: {10, 27, 0, 99}} {
		for range 200 {
			b := Classic.Deal(d, random.IntN, noon).Board
			if b.Par() < want[0] || b.Par() > want[1] || (solver.Keypad{}).Laps(b) < want[2] || (solver.Keypad{}).Laps(b) > want[3] {
				t.Fatalf("%s dealt %v of par %d with %d laps", d, b, b.Par(), (solver.Keypad{}).Laps(b))
			}
		}
	}
}

func TestACurrentPuzzleIsNeverDealt(t *testing.T) {
	monday := Puzzle(883).Board() // It is an easy board.
	always := func(n int) int { return int(monday) % n }
	if b := Classic.Deal(Easy, always, noon.AddDate(0, 0, 3)).Board; b != monday {
		t.Fatalf("three days later, got %v, want %v", b, monday)
	}
	if b := Classic.Deal(Easy, always, noon).Board; b == monday {
		t.Errorf("on its day, got %v", b)
	}
}

func TestWhatABoardDoesToARun(t *testing.T) {
	for _, tc := range []struct {
		name, alice, bob string
		saves            int
		want             Run
	}{
		{"a clean board earns a save", "45", "89", 1, Run{Length: 1, Saves: 2}},
		{"but never a fourth", "45", "89", 3, Run{Length: 1, Saves: 3}},
		{"a hint spends one", "h45", "89", 1, Run{Length: 1}},
		{"so does a wrong press", "1u45", "89", 3, Run{Length: 1, Saves: 2}},
		{"the advice to undo is free", "1hu45", "89", 3, Run{Length: 1, Saves: 2}},
		{"a board solved alone does nothing", "4589", "", 1, Run{Saves: 1}},
		{"a wrong press does not make a second player", "1u", "4589", 3, Run{Saves: 2}},
		{"a wrong press with no saves", "1u45", "89", 0, Run{Over: true}},
		{"a hint with no saves", "h45", "89", 0, Run{Over: true}},
		{"a restart", "4r45", "89", 3, Run{Saves: 3, Over: true}},
		{"giving up", "4g", "", 3, Run{Saves: 3, Over: true}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			g := sampleGame(Coop)
			g.Run, tc.want.From = Run{From: Easy, Saves: tc.saves}, Easy
			if got := play(t, play(t, g, alice, tc.alice), bob, tc.bob).RunNow(); got != tc.want {
				t.Errorf("got %+v, want %+v", got, tc.want)
			}
		})
	}
}
