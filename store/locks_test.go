package store_test

import (
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
	"clocksbot/store"
)

func replicas(t *testing.T) [2]*store.Store {
	t.Helper()
	t.Parallel()
	location := storetest.Location(t)
	return [2]*store.Store{storetest.Open(t, location), storetest.Open(t, location)}
}

func TestRacersFinishAsTheRaceEndsAndPlayersDeleteTheirData(t *testing.T) {
	ctx, s := t.Context(), replicas(t)
	const racers = 100
	race, err := s[0].CreateRace(ctx, game.Deal{Board: solver.Solved.Apply(1, 1, 1)}.NewRace(game.Origin{ID: 1000, Owner: 1000, StartedAt: noon}, game.Easy), live.Address{})
	check(t, err)
	_, err = s[0].UpdateRace(ctx, race.ID, func(r game.Race) (_ game.Race, err error) {
		for id := 1; id <= racers && err == nil; id++ {
			r, err = r.Join(game.Origin{ID: game.ID(id), Owner: game.UserID(id), StartedAt: noon}, "")
		}
		return r, err
	})
	check(t, err)

	var all errgroup.Group
	for id := 1; id <= racers; id++ {
		all.Go(func() error {
			_, err := s[id%2].UpdateGame(ctx, game.ID(id), 1, func(g game.Game) (game.Game, error) {
				return g.Apply(game.Act{Action: game.Press(1), By: game.Person{ID: g.Owner}, At: noon})
			})
			if id%10 == 0 && errors.Is(err, game.ErrGameGone) {
				return nil
			}
			return err
		})
		if id%10 == 0 {
			all.Go(func() error { return s[1].DeletePlayer(ctx, game.UserID(id), time.Now()) })
		}
		if id == racers/4 {
			all.Go(func() error {
				_, err := s[0].UpdateRace(ctx, race.ID, func(r game.Race) (game.Race, error) { return r.End(r.Owner, false, noon) })
				return err
			})
		}
	}
	check(t, all.Wait())
	race, err = s[1].Race(ctx, race.ID)
	if placings := race.Standings(noon); err != nil || len(placings) != 90 || placings[89].Rank == 0 || race.Phase(noon) != game.Closed {
		t.Errorf("%d racers are left in phase %d, %v", len(placings), race.Phase(noon), err)
	}
}

// This test needs no timer: it checks that the others are answered before the frozen transaction ends.
func TestAFrozenReplicaHoldsUpOnlyItsOwnGame(t *testing.T) {
	if storetest.PostgresURL() == "" {
		t.Skip("replicas need PostgreSQL")
	}
	s := replicas(t)
	held, other := createGame(t, s[0], 1), createGame(t, s[0], 2)
	frozen, thaw := make(chan struct{}), make(chan struct{})
	var stuck sync.WaitGroup
	stuck.Go(func() {
		_, err := s[0].UpdateGame(t.Context(), held.ID, 1, func(g game.Game) (game.Game, error) {
			close(frozen)
			<-thaw
			return g.Apply(game.Act{Action: game.GiveUp, By: alice, At: noon})
		})
		if !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("the frozen transaction ended with %v", err)
		}
	})
	<-frozen
	waiters := make(chan error, 40)
	for interaction := range game.ID(cap(waiters)) {
		go func() {
			_, err := press(t.Context(), s[1], held.ID, interaction+2)
			waiters <- err
		}()
	}
	for interaction := range game.ID(5) {
		_, err := press(t.Context(), s[1], other.ID, interaction)
		check(t, err)
	}
	if len(waiters) > 0 {
		t.Error("another game waited for the frozen one")
	}
	for range cap(waiters) { // The server ends the frozen transaction.
		check(t, <-waiters)
	}
	close(thaw)
	stuck.Wait()
}

func TestTheNextBoardDoesNotKeepAnOwnerWhoIsDeletingTheirData(t *testing.T) {
	ctx, s := t.Context(), replicas(t)
	for id := game.ID(1); id <= 30; id++ {
		owner := game.Person{ID: game.UserID(id)}
		g, err := s[0].CreateGame(ctx, game.New(game.Origin{ID: id, Owner: owner.ID, Guild: 1, StartedAt: noon}, game.Coop, solver.Sample))
		check(t, err)
		_, err = s[0].UpdateGame(ctx, id, 1, func(g game.Game) (game.Game, error) {
			return g.Apply(game.Act{Action: game.GiveUp, By: owner, Seen: g.Start, At: noon})
		})
		check(t, err)

		var all errgroup.Group
		all.Go(func() error { return s[0].DeletePlayer(ctx, owner.ID, noon) })
		for n := range 12 {
			all.Go(func() error {
				_, err := s[n%2].CreateNextBoard(ctx, id, func(g game.Game) (game.Game, error) { return g.NextBoard(rand.IntN, noon) })
				return err
			})
		}
		check(t, all.Wait())
		if next, err := s[1].Game(ctx, g.NextID()); err != nil || next.Owner != 0 {
			t.Fatalf("the next board belongs to %d, %v", next.Owner, err)
		}
	}
}
