package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
	"clocksbot/store"
)

var (
	noon  = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	alice = game.Person{ID: 1, Name: "Alice"}
)

func createGame(t *testing.T, s *store.Store, id game.ID) game.Game {
	t.Helper()
	g, err := s.CreateGame(t.Context(), game.New(game.Origin{ID: id, Owner: alice.ID, StartedAt: noon}, game.Practice, solver.Sample))
	check(t, err)
	return g
}

func press(ctx context.Context, s *store.Store, id, interaction game.ID) (game.Game, error) {
	return s.UpdateGame(ctx, id, interaction, func(g game.Game) (game.Game, error) {
		return g.Apply(game.Act{Action: game.Press(1), By: alice, At: noon})
	})
}

func TestTwoProcessesLoseNoPressAndDoubleNone(t *testing.T) {
	t.Parallel()
	location := storetest.Location(t)
	stores := []*store.Store{storetest.Open(t, location), storetest.Open(t, location)}
	g := createGame(t, stores[0], 1)
	var pressing errgroup.Group
	for interaction := range game.ID(100) {
		for _, s := range stores {
			pressing.Go(func() error {
				_, err := press(t.Context(), s, g.ID, interaction)
				return err
			})
		}
	}
	check(t, pressing.Wait())
	if stored, err := stores[1].Game(t.Context(), g.ID); len(stored.Log) != 100 || err != nil {
		t.Errorf("got %d steps, %v", len(stored.Log), err)
	}
}

func TestAWriteThatFailsHalfwayHarmsNoOther(t *testing.T) {
	t.Parallel()
	location := storetest.Location(t)
	s := storetest.Open(t, location)
	good, doomed := createGame(t, s, 1), createGame(t, s, 2)
	storetest.Exec(t, storetest.Connect(t, location), "DROP TABLE results")

	var writing errgroup.Group
	for interaction := range game.ID(50) {
		writing.Go(func() error {
			_, err := press(t.Context(), s, good.ID, interaction)
			return err
		})
		writing.Go(func() error { // Its step is saved, and then its result cannot be.
			_, err := s.UpdateGame(t.Context(), doomed.ID, interaction, func(g game.Game) (game.Game, error) {
				if interaction%2 == 0 {
					panic("a bug in a rule")
				}
				g.Mode, g.Deadline = game.Daily, noon.Add(time.Hour)
				return g.Apply(game.Act{Action: game.GiveUp, By: alice, At: noon})
			})
			if err == nil {
				return errors.New("a doomed write succeeded")
			}
			return nil
		})
	}
	check(t, writing.Wait())
	if tables := storetest.Dump(t, location); len(tables["steps"]) != 50 || tables["games"][0]["ended"]+tables["games"][1]["ended"] != "00" || s.Failures() != 25 {
		t.Errorf("got %d steps, %d failures, and %v", len(tables["steps"]), s.Failures(), tables["games"])
	}
}

func TestALeaseHasOneHolderUntilItLapses(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, storetest.Location(t))
	for _, tc := range []struct {
		holder string
		second time.Duration
		want   bool
	}{{"a", 0, true}, {"b", 5, false}, {"a", 5, true}, {"b", 14, false}, {"b", 15, true}, {"a", 16, false}} {
		now := noon.Add(tc.second * time.Second)
		if held, err := s.Lease(t.Context(), "job", tc.holder, now, now.Add(10*time.Second)); held != tc.want || err != nil {
			t.Errorf("%+v: got %v, %v", tc, held, err)
		}
	}
}

func TestAGameThatCannotBeSavedIsNotDroppedSilently(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, storetest.Location(t))
	origin := game.Origin{ID: 1, Owner: alice.ID, StartedAt: noon}
	_, _, err := s.UpdatePlayer(t.Context(), []game.Variant{game.Classic}, alice.ID, noon, func(p game.Player) (game.Player, []game.Game, error) {
		return p, []game.Game{game.Classic.NewArchive(origin, 1), game.Classic.NewArchive(origin, 2)}, nil
	})
	if err == nil {
		t.Error("two games were saved under one id")
	}
}
