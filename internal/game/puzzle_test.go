package game

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
	"time"

	"clocksbot/solver"
)

func mustZone(t *testing.T, name string) Zone {
	t.Helper()
	z, err := LoadZone(name)
	if err != nil {
		t.Fatal(err)
	}
	return z
}

func mustTime(t *testing.T, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// If this fails, undo the change: every installation deals these boards, for ever.
func TestTheBoardOfEachDateIsFrozen(t *testing.T) {
	for puzzle, want := range map[Puzzle]string{
		1:    "Mon 2024-01-01 6 9 9 / 6 6 6 / 6 9 9",
		7:    "Sun 2024-01-07 3 6 3 / 6 12 3 / 9 12 6",
		1090: "Fri 2026-12-25 9 3 3 / 3 9 3 / 3 3 6",
	} {
		if got := puzzle.Date().Format("Mon 2006-01-02 ") + puzzle.Board().String(); got != want {
			t.Errorf("#%d is %q, want %q", puzzle, got, want)
		}
	}
	century := sha256.New()
	for puzzle := Puzzle(1); puzzle <= 36525; puzzle++ {
		fmt.Fprintln(century, puzzle.Board())
	}
	if got := fmt.Sprintf("%x", century.Sum(nil)); got != "449244ae0398a416d09deafcb090401188cc3ff226b48a83a4497526d5cd669e" {
		t.Errorf("the first hundred years hash to %s", got)
	}
}

func TestEachWeekdayHasItsParAndLaps(t *testing.T) {
	week := [7]struct{ par, minLaps, maxLaps int }{{4, 0, 0}, {5, 0, 0}, {6, 0, 0}, {6, 1, 1}, {7, 0, 1}, {8, 0, 3}, {9, 0, 4}}
	const fiveYears = 5*365 + 2
	lastDealt := map[solver.Board]Puzzle{}
	for puzzle := Puzzle(1); puzzle <= 36525; puzzle++ {
		b, want := puzzle.Board(), week[(puzzle-1)%7]
		if b.Par() != want.par || (solver.Keypad{}).Laps(b) < want.minLaps || (solver.Keypad{}).Laps(b) > want.maxLaps || b == solver.Sample {
			t.Fatalf("#%d is %v, of par %d with %d laps", puzzle, b, b.Par(), (solver.Keypad{}).Laps(b))
		}
		if last, dealt := lastDealt[b]; dealt && puzzle-last <= fiveYears {
			t.Fatalf("#%d repeats #%d", puzzle, last)
		}
		lastDealt[b] = puzzle
	}
}

func TestCurrentBoardsCoverEveryZone(t *testing.T) {
	got := currentBoards(mustTime(t, "2026-06-01T11:00:00Z"))
	if want := []solver.Board{Puzzle(882).Board(), Puzzle(883).Board(), Puzzle(884).Board()}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATimeOfDayComesOnceWhateverDaylightSavingDoes(t *testing.T) {
	for _, tc := range []struct {
		zone, date string
		at         TimeOfDay
		want       string
	}{
		{"America/New_York", "2026-03-08", 150, "2026-03-08T03:00:00-04:00"}, // 02:30 is skipped.
		{"America/New_York", "2026-11-01", 90, "2026-11-01T01:30:00-04:00"},  // 01:30 comes twice.
		{"America/New_York", "2026-11-01", 540, "2026-11-01T09:00:00-05:00"},
		{"America/Santiago", "2026-09-06", 0, "2026-09-06T01:00:00-03:00"},
		{"Europe/Berlin", "2026-10-25", 150, "2026-10-25T02:30:00+02:00"},
		{"Europe/Berlin", "2060-12-31", 1439, "2060-12-31T23:59:00+01:00"},
		{"Pacific/Kiritimati", "2026-06-01", 0, "2026-06-01T00:00:00+14:00"},
		{"UTC-12", "2026-06-01", 1439, "2026-06-01T23:59:00-12:00"},
	} {
		puzzle := puzzleOn(mustTime(t, tc.date+"T00:00:00Z").Date())
		if got := tc.at.On(puzzle, mustZone(t, tc.zone)); !got.Equal(mustTime(t, tc.want)) {
			t.Errorf("%v on %s in %s: got %v, want %s", tc.at, tc.date, tc.zone, got, tc.want)
		}
	}
}
