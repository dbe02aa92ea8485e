package store_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// oldPrefixes begin the names of each daily's tables up to format 15.
var oldPrefixes = map[game.Variant]string{game.Classic: "", game.Wild: "wild_"}

type tables = map[string][]storetest.Row

func number(t *testing.T, row storetest.Row, column string) int {
	t.Helper()
	n, err := strconv.Atoi(row[column])
	check(t, err)
	return n
}

// unmigrated returns a store of the kind under test that holds a data file's rows in that file's format.
func unmigrated(t *testing.T, file string) string {
	t.Helper()
	location := storetest.Location(t)
	check(t, store.CopyUnmigrated(t.Context(), file, location))
	return location
}

func TestStatsAndLeaderboardsAreWhatTheOldTablesHeld(t *testing.T) {
	t.Parallel()
	for name, written := range map[string]time.Time{"format1.db": noon.AddDate(0, 0, 8), "format9.db": noon, "format15.db": noon.AddDate(0, 0, 7)} {
		t.Run(name, func(t *testing.T) {
			ctx, old := t.Context(), storetest.Dump(t, released(t, name))
			upgraded, backup, copied, restored := unmigrated(t, released(t, name)), storetest.File(t), storetest.Location(t), storetest.File(t)
			check(t, store.Backup(ctx, upgraded, backup, nil))
			check(t, store.Copy(ctx, backup, copied, nil))
			_, err := store.Restore(ctx, backup, restored, written)
			check(t, err)

			for _, location := range []string{upgraded, copied, restored} {
				s := storetest.Open(t, location)
				for variant := range oldPrefixes {
					expectOldStats(t, s, old, variant, written)
					expectOldLeaderboards(t, s, old, variant, written)
				}
				if shares := storetest.Dump(t, location)["shares"]; len(shares) != len(old["shares"])+len(old["game_shares"]) {
					t.Errorf("the shares are %v", shares)
				}
			}
			for _, file := range []string{backup, restored} {
				players, results, err := store.Count(ctx, file)
				if err != nil || int(players) != len(old["players"]) || int(results) != len(old["results"])+len(old["wild_results"]) {
					t.Errorf("counted %d players and %d results, %v", players, results, err)
				}
			}
		})
	}
}

func expectOldStats(t *testing.T, s *store.Store, old tables, variant game.Variant, now time.Time) {
	t.Helper()
	for _, row := range old[oldPrefixes[variant]+"players"] {
		p, err := s.Player(t.Context(), variant, game.UserID(number(t, row, "user_id")), now)
		check(t, err)
		sum, recent := p.Summary, ""
		for _, day := range sum.Recent {
			recent += string("-fxsc"[day])
		}
		flag := map[bool]int{true: 1}
		for column, got := range map[string]any{
			"zone": p.Zone.Name(), "unlisted": flag[p.Unlisted], "text_look": flag[p.TextLook], "opened": int(p.Opened), "earliest": int(p.Floor),
			"played": sum.Played, "solved": sum.Solved, "crowns": sum.Crowns, "points": sum.Points, "through": int(sum.Through),
			"streak": sum.Streak, "best_streak": sum.BestStreak, "freezes": sum.Freezes, "recent": recent,
			"over_1": sum.Over[0], "over_2": sum.Over[1], "over_3": sum.Over[2], "over_4": sum.Over[3], "over_more": sum.Over[4],
		} {
			if want, stored := row[column]; stored && fmt.Sprint(got) != want {
				t.Errorf("%s %s of %d is %v, and was %s", variant.Name(), column, p.ID, got, want)
			}
		}
	}
}

func expectOldLeaderboards(t *testing.T, s *store.Store, old tables, variant game.Variant, now time.Time) {
	t.Helper()
	want := map[game.Ranking][]game.Score{}
	note := func(row storetest.Row, view game.View, day, total, crowns int) {
		unlisted := slices.ContainsFunc(old["players"], func(p storetest.Row) bool { return p["user_id"] == row["user_id"] && p["unlisted"] == "1" })
		for _, m := range old["members"] {
			if m["user_id"] == row["user_id"] && m["hidden"] != "1" && !unlisted && total > 0 {
				r := game.Ranking{Guild: game.GuildID(number(t, m, "guild_id")), Variant: variant, View: view, Day: game.Puzzle(day)}
				want[r] = append(want[r], game.Score{Player: game.UserID(number(t, m, "user_id")), Total: int32(total), Crowns: int32(crowns)})
			}
		}
	}
	for _, row := range old[oldPrefixes[variant]+"totals"] {
		note(row, game.View(row["period"]), number(t, row, "since"), number(t, row, "points"), number(t, row, "crowns"))
	}
	for _, row := range old[oldPrefixes[variant]+"players"] {
		note(row, game.ViewStreak, 0, number(t, row, "streak"), 0)
	}
	if variant == game.Classic && len(want) < 5 {
		t.Errorf("the old tables give only %v", want)
	}
	for ranking, scores := range want {
		got, err := s.Standings(t.Context(), ranking, now)
		check(t, err)
		if diff := cmp.Diff(game.Rank(scores), got); diff != "" {
			t.Errorf("%+v: %s", ranking, diff)
		}
	}
}

// damaged opens a store of format 15 after a change that an older version could have made to it.
func damaged(t *testing.T, statement string) *store.Store {
	t.Helper()
	file := released(t, "format15.db")
	storetest.Exec(t, storetest.Connect(t, file), "PRAGMA foreign_keys = ON; "+statement)
	return storetest.Open(t, unmigrated(t, file))
}

const releasedAlice = 600000000000000001

func TestAnUpgradeLetsADailyWhoseGameIsGoneBeOpenedAgain(t *testing.T) {
	t.Parallel()
	const monday = 890
	now := noon.AddDate(0, 0, 7)
	for variant, prefix := range oldPrefixes {
		s := damaged(t, fmt.Sprintf(`UPDATE %splayers SET opened = %d; DELETE FROM games WHERE ended = 0`, prefix, monday))
		p, opened, err := s.UpdatePlayer(t.Context(), []game.Variant{variant}, releasedAlice, now, func(p game.Player) (game.Player, []game.Game, error) {
			p, games := p.OpenToday(game.Origin{ID: 1, Owner: p.ID, StartedAt: now})
			return p, games, nil
		})
		if err != nil || len(opened) != 1 || opened[0].Puzzle != monday || p.Standing(now).Streak != 1 {
			t.Errorf("%s: opened %+v for %+v, %v", variant.Name(), opened, p, err)
		}
	}
}

func TestAnUpgradeFreesAJammedLadder(t *testing.T) {
	t.Parallel()
	for damage, want := range map[string]struct {
		boards int
		open   bool
	}{
		"DELETE FROM games":                     {1, false},
		"UPDATE games SET log = 'g', ended = 1": {2, false},
		"UPDATE games SET log = 'h'":            {2, false},
		"UPDATE games SET ended = 1":            {1, false},
		"UPDATE games SET log = '1'":            {1, true},
	} {
		s := damaged(t, damage+" WHERE id IN (SELECT open_game_id FROM ratings)")
		rating, open, err := s.Rating(t.Context(), releasedAlice)
		if err != nil || rating.Boards != want.boards || rating.Wins != 1 || (open != 0) != want.open {
			t.Errorf("after %s, the rating is %+v with board %d open, %v", damage, rating, open, err)
		}
	}
}

func TestAnUpgradeKeepsAReminderThatHadNoZoneInUTC(t *testing.T) {
	t.Parallel()
	location := unmigrated(t, released(t, "format15.db"))
	db := storetest.Connect(t, location)
	storetest.Exec(t, db, `INSERT INTO players (user_id) VALUES (71), (72)`)
	storetest.Exec(t, db, `
		INSERT INTO reminders (user_id, channel_id, time_of_day, locale, due_at, claimed, ignored, stopped) VALUES (71, 1, 1200, 'en-US', 1, 0, 0, '')`)
	s := storetest.Open(t, location)
	for id, want := range map[game.UserID]string{71: "UTC", 72: ""} {
		if p, err := s.Player(t.Context(), game.Classic, id, noon); err != nil || p.Zone.Name() != want {
			t.Errorf("player %d has the zone %q, %v", id, p.Zone.Name(), err)
		}
	}
}
