package schedule_test

import (
	"context"
	"runtime"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/solver"
	"clocksbot/store"
)

const liveMessages = 5000

// BenchmarkIdle runs every timed job at its real pace for five seconds, with 5,000 live messages, 2,500 scheduled
// servers and nothing due. It reports this process's share of one core, which leaves out a PostgreSQL server's.
// The time that one round of Refresh takes includes the server's.
func BenchmarkIdle(b *testing.B) {
	for _, load := range []struct {
		name string
		add  func(context.Context, *store.Store, game.Origin) error
	}{{"JoiningRaces", addRace(false)}, {"ClosingRaces", addRace(true)}, {"Challenges", addChallenge}, {"Sprints", addSprint}} {
		b.Run(load.name, func(b *testing.B) {
			w := bottest.New(b)
			w.UploadEmojis()
			scheduleServers(w, manyServers, game.Zone{}, news.UsualTime)
			var seeding errgroup.Group
			seeding.SetLimit(64)
			for n := range liveMessages {
				origin := game.Origin{ID: game.ID(n + 1), Owner: game.UserID(n + 1), Locale: "en-US", StartedAt: w.Now()}
				seeding.Go(func() error { return load.add(b.Context(), w.Store, origin) })
			}
			w.Check(seeding.Wait())
			w.Check(w.Scheduler.Purge(b.Context())) // It is then not due for a day.
			const rounds = 50
			for range rounds { // Each closing race is looked at once.
				w.Refresh()
			}
			began := time.Now()
			for range rounds {
				w.Refresh()
			}
			round := time.Since(began) / rounds
			runtime.GC()

			before := processorTime(b)
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), 5*time.Second)
				w.Scheduler.Run(ctx)
				cancel()
			}
			b.ReportMetric(100*float64(processorTime(b)-before)/float64(b.Elapsed()), "%core")
			b.ReportMetric(float64(round.Microseconds()), "µs/refresh")
			if due, err := w.Store.DueMessages(b.Context(), w.Now().Add(day)); len(due) != liveMessages {
				b.Errorf("%d messages were live, %v", len(due), err)
			}
		})
	}
}

// addRace adds a race in which one racer is playing, and whose card is up to date.
func addRace(joiningEnded bool) func(context.Context, *store.Store, game.Origin) error {
	return func(ctx context.Context, s *store.Store, origin game.Origin) error {
		card := live.Address{Token: "token"}
		if _, err := s.CreateRace(ctx, game.Deal{Board: solver.Sample}.NewRace(origin, game.Easy), card); err != nil {
			return err
		}
		r, err := s.UpdateRace(ctx, origin.ID, func(r game.Race) (game.Race, error) {
			r, err := r.Join(origin, "")
			if err != nil || !joiningEnded {
				return r, err
			}
			return r.End(origin.Owner, false, origin.StartedAt)
		})
		if err != nil {
			return err
		}
		return s.MessageShown(ctx, live.OfRace(r, origin.StartedAt), card)
	}
}

// addChallenge adds an open challenge with its author's entry.
func addChallenge(ctx context.Context, s *store.Store, origin game.Origin) error {
	solved := game.New(origin, game.Practice, solver.Sample)
	for _, move := range solver.Solve(solver.Sample).Moves() {
		solved.Log += game.Log(game.Press(move))
	}
	_, err := s.CreateRace(ctx, solved.Challenge(origin), live.Address{Token: "token"})
	return err
}

func addSprint(ctx context.Context, s *store.Store, origin game.Origin) error {
	sprint := game.New(origin, game.Sprint, solver.Sample)
	sprint.Further = []solver.Board{solver.Sample}
	g, err := s.CreateGame(ctx, sprint)
	if err != nil {
		return err
	}
	return s.MessageShown(ctx, live.OfGame(g, origin.Locale, origin.StartedAt), live.Address{Token: "token"})
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
