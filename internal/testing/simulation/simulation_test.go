package simulation

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

const (
	// firstDay is a Monday. The two weeks after it hold a new month and the end of summer time in Europe and America.
	firstDay  = "2026-10-19T00:00:00Z"
	usualDays = 15
	shortDays = 2

	day = 24 * time.Hour
)

var (
	seedFlag = flag.Uint64("seed", 1, "the seed of the simulation")
	daysFlag = flag.Int("days", 0, "how many days to simulate (default 15 of play and 30 of timed work, or fewer with -short)")
)

func TestWeeksOfPlayAddUp(t *testing.T) {
	t.Parallel()
	days := usualDays
	if testing.Short() {
		days = shortDays
	}
	s := newSimulation(t, *seedFlag)
	for range cmp.Or(*daysFlag, days) {
		s.liveOneDay()
		s.recount()
		if t.Failed() {
			t.Fatalf("seed %d failed on day %d", *seedFlag, s.days)
		}
	}
	s.checkCoverage()
	if s.counts.AheadByTime == 0 {
		t.Error("time never decided a place, so the ranks were not tested")
	}
	t.Logf("seed %d, %d days: %+v", *seedFlag, s.days, s.counts)
}

func TestOneSeedAlwaysPlaysTheSameGames(t *testing.T) {
	if testing.Short() {
		t.Skip("this needs two more runs")
	}
	t.Parallel()
	games := func() []storetest.Row {
		s := newSimulation(t, *seedFlag)
		s.planDay()
		s.runUntil(s.midnight.Add(6 * time.Hour))
		return s.query(`SELECT * FROM games ORDER BY id`)
	}
	first := games()
	if diff := gocmp.Diff(first, games()); diff != "" || len(first) == 0 {
		t.Errorf("the first run played %d games, and the second differs by:\n%s", len(first), diff)
	}
}

// A simulation is a bot, its players, and all that they have seen and plan to do. It does one thing at a time.
type simulation struct {
	*bottest.World
	dice
	query func(string) []storetest.Row

	players []*player
	places  []*place

	days        int // that are over
	midnight    time.Time
	agenda      []event
	refreshedAt time.Time

	shown    shown
	accepted map[string]int // how often each command and each verb was accepted
	// racedByLeaver holds the races that a player joined who sometimes deletes their data.
	racedByLeaver map[int64]bool
	counts        struct{ Interactions, Records, Refused, Lost, Redelivered, Simultaneous, Restarts, Deletes, AheadByTime int }
}

func newSimulation(t *testing.T, seed uint64) *simulation {
	t.Helper()
	s := &simulation{
		World: bottest.New(t), dice: dice{rand.New(rand.NewPCG(seed, 0))},
		shown: newShown(), accepted: map[string]int{}, racedByLeaver: map[int64]bool{},
	}
	db := storetest.Connect(t, s.Location)
	db.SetMaxIdleConns(1)
	s.query = func(query string) []storetest.Row { return storetest.Query(t, db, query) }
	s.SetTime(firstDay)
	s.midnight = s.Now()
	s.KeepLog()
	s.Discord.KeepDrawings()
	s.populate()
	s.settleIn()
	return s
}

func (s *simulation) liveOneDay() {
	s.planDay()
	s.midnight = s.midnight.Add(day)
	s.runUntil(s.midnight)
	s.refresh()
	s.days++
	for _, violation := range s.Discord.TakeViolations() {
		s.T.Error("Discord:", violation)
	}
}
