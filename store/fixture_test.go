package store_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
)

var errShared = game.Refuse("refuse.already_shared")

// released returns a scratch copy of a data file in testdata. Those files are
// what released versions wrote, and are never changed.
func released(t *testing.T, name string) string {
	t.Helper()
	path := storetest.File(t)
	check(t, os.WriteFile(path, readFile(t, filepath.Join("testdata", name)), 0o600))
	return path
}

// releasedFormats names the data files in testdata.
func releasedFormats(t *testing.T) (names []string) {
	t.Helper()
	files, err := os.ReadDir("testdata")
	check(t, err)
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

// fixture returns a small data file of the present format, with rows in every table that a real bot's backup holds.
func fixture(t *testing.T) string {
	t.Helper()
	path := released(t, "format21.db")
	check(t, storetest.Open(t, path).Close())
	return path
}

func TestAFileOfFormatOneOpensWhole(t *testing.T) {
	t.Parallel()
	const (
		guild      = 700000000000000001
		channel    = 800000000000000001
		alice, bob = 600000000000000001, 600000000000000002
	)
	ctx, written := t.Context(), time.Date(2026, 6, 9, 12, 1, 0, 0, time.UTC)
	path := released(t, "format1.db")
	before := storetest.Dump(t, path)
	s := storetest.Open(t, path)
	after := storetest.Dump(t, path)
	delete(before, "leases") // They belong to processes that have ended.
	after["totals"] = slices.DeleteFunc(after["totals"], func(row storetest.Row) bool { return row["variant"] == string(game.Both) })
	for table, rows := range before {
		if len(rows) == 0 || len(after[table]) != len(rows) {
			t.Errorf("%s had %d rows and has %d", table, len(rows), len(after[table]))
		}
	}
	expect := func(what string, same bool, err error) {
		t.Helper()
		if !same || err != nil {
			t.Errorf("%s is not as it was written: %v", what, err)
		}
	}

	player, err := s.Player(ctx, game.Classic, alice, written)
	summary := game.Summary{Played: 8, Solved: 8, Crowns: 7, Points: 79, Streak: 8, BestStreak: 8, Freezes: 1, Over: [5]int{1}, Through: 890}
	copy(summary.Recent[20:], append([]game.Day{game.DaySolved}, slices.Repeat([]game.Day{game.DayCrowned}, 7)...))
	expect("Alice", player.Summary == summary && player.Zone.Name() == "Europe/Berlin" && player.Pending == 891, err)
	player, err = s.Player(ctx, game.Classic, bob, written)
	expect("Bob", player.Unlisted && player.Summary.Played == 1 && player.Summary.Solved == 0, err)
	standings, err := s.Standings(ctx, game.Ranking{Guild: guild, View: game.ViewMonth, Day: 891}, written)
	check(t, err)
	entries := standings.Entries(0, len(standings))
	err = s.Name(ctx, guild, entries)
	expect("the leaderboard", slices.Equal(entries, []game.Entry{{Person: game.Person{ID: alice, Name: "Alice"}, Rank: 1, Total: 79, Crowns: 7}}), err)

	server, err := s.Server(ctx, guild)
	expect("the server", server.Zone.Name() == "Asia/Tokyo" && server.Channel == 5 && server.Post.Time.String() == "09:00" &&
		server.Post.Last == 891 && server.Post.NextAt.Equal(time.Date(2026, 6, 10, 0, 0, 0, 0, time.UTC)), err)
	development, err := s.DevelopmentServer(ctx, 900000000000000001)
	expect("the development server", development == guild, err)

	daily, err := s.DailyGame(ctx, game.Classic, alice, 891)
	expect("the open daily", daily.Log == "h" && daily.Start == game.Puzzle(891).Board() && daily.Counts(written), err)
	shared, err := s.DailyGame(ctx, game.Classic, alice, 883)
	expect("the share", s.ClaimShare(ctx, shared, channel, 1, errShared) != nil, err)
	coop, err := s.LatestGame(ctx, bob, channel, written)
	expect("the co-op game", coop.Log == "41u" && cmp.Equal(coop.Credits(), []game.Credit{
		{Person: game.Person{ID: alice, Name: "Alice"}, Helpful: 1}, {Person: game.Person{ID: bob, Name: "鲍勃"}, Wasted: 1},
	}), err)
	due, err := s.DueMessages(ctx, written)
	check(t, err)
	card, _, err := s.ClaimMessage(ctx, due[0], written, written)
	check(t, err)
	race, err := s.Race(ctx, due[0].ID)
	expect("the race", card.Token != "" && race.Phase(written) == game.Joining && race.Standings(written)[0].Rank == 1 && len(race.Racers) == 2, err)
	var export bytes.Buffer
	err = s.WriteExport(ctx, &export, alice)
	expect("the export", json.Valid(export.Bytes()), err)
}

func TestAFileOfFormatFourOpensWhole(t *testing.T) {
	t.Parallel()
	const channel, alice, bob, carol = 800000000000000001, 600000000000000001, 600000000000000002, 600000000000000003
	ctx, written := t.Context(), time.Date(2026, 6, 1, 12, 1, 0, 0, time.UTC)
	s := storetest.Open(t, released(t, "format4.db"))

	wild, err := s.Player(ctx, game.Wild, alice, written)
	check(t, err)
	daily, err := s.DailyGame(ctx, game.Wild, alice, 883)
	check(t, err)
	if wild.Summary.Points != 10 || daily.Keypad.String() != game.Wild.Daily(883).Keypad.String() || s.ClaimShare(ctx, daily, channel, 1, errShared) == nil {
		t.Errorf("the Wild daily is %+v, of %+v", daily, wild)
	}
	rating, open, err := s.Rating(ctx, alice)
	if err != nil || rating.Wins != 1 || rating.Points() <= 1100 || open == 0 {
		t.Errorf("the rating is %+v with board %d open, %v", rating, open, err)
	}
	sprint, err := s.LatestGame(ctx, bob, channel, written)
	if text, _ := s.PrefersText(ctx, bob); err != nil || sprint.State().Cleared != 1 || sprint.Status(written) != game.Playing || !text {
		t.Errorf("the sprint is %+v, %v", sprint, err)
	}
	tangle, err := s.LatestGame(ctx, carol, channel, written)
	if err != nil || tangle.Log != "C" || tangle.Keypad.Len() != 12 {
		t.Errorf("the Tangle game is %+v, %v", tangle, err)
	}
}

func TestAFileOfFormatFifteenOpensWhole(t *testing.T) {
	t.Parallel()
	const guild, alice, role, monday = 700000000000000001, 600000000000000001, 41, 890
	ctx := t.Context()
	s := storetest.Open(t, released(t, "format15.db"))

	daily, err := s.DailyGame(ctx, game.Wild, alice, monday)
	if err != nil || daily.Crossed != solver.SetOf(2)|solver.SetOf(5) {
		t.Errorf("the Wild daily is %+v, %v", daily, err)
	}
	champions, decided, err := s.Champions(ctx, news.ContestBefore(guild, game.ViewWeek, monday))
	if err != nil || !decided || champions.Points != 39 || len(champions.Entries) != 1 || champions.Entries[0].ID != alice {
		t.Errorf("the champions are %+v, %v", champions, err)
	}
	server, err := s.Server(ctx, guild)
	if err != nil || !server.OpensThread || server.Sent.Day != monday || server.Sent.Message == 0 || server.Role.ID != role {
		t.Errorf("the server's news is %+v, %v", server, err)
	}
}

func TestAFileOfFormatTwentyOneOpensWhole(t *testing.T) {
	t.Parallel()
	const (
		guild, carol                = 700000000000000001, 600000000000000003
		challenge, asked, secondRun = 1513875661704396815, 1513875663801548823, -657560540227375034
	)
	ctx := t.Context()
	s := storetest.Open(t, released(t, "format21.db"))

	if best, err := s.BestTime(ctx, game.Classic, carol); err != nil || best != 83 {
		t.Errorf("the best time is %d, %v", best, err)
	}
	if race, err := s.Race(ctx, challenge); err != nil || !race.IsChallenge || len(race.Racers) != 2 {
		t.Errorf("the challenge is %+v, %v", race, err)
	}
	if g, err := s.Game(ctx, asked); err != nil || !g.Asked || g.Owner != carol {
		t.Errorf("the game that asks for help is %+v, %v", g, err)
	}
	if g, err := s.Game(ctx, secondRun); err != nil || g.RunNow() != (game.Run{From: game.Easy, Length: 1}) {
		t.Errorf("the run's second board is %+v, %v", g, err)
	}
	if record, err := s.Record(ctx, guild, game.Classic); err != nil || record.Length != 1 {
		t.Errorf("the record is %+v, %v", record, err)
	}
}
