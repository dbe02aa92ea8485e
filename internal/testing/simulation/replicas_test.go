package simulation

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/app/schedule"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// Each Monday one of two replicas is killed a step later in its work than the last, until one finishes first.
func TestAReplicaMayBeKilledAtAnyPoint(t *testing.T) {
	t.Parallel()
	for name, deathAt := range map[string]func(step int) death{
		"at a write":   func(step int) death { return death{writes: step, requests: plenty} },
		"at a request": func(step int) death { return death{writes: plenty, requests: step / 2, applied: step%2 == 1} },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPair(t)
			step := 0
			for p.liveOneMonday(step, deathAt(step)) {
				if t.Failed() {
					t.Fatalf("replica %d died at %+v", step%2, deathAt(step))
				}
				step++
			}
			if step < 20 {
				t.Errorf("a Monday's work had only %d steps", step)
			}
			t.Logf("killed at %d points", step)
		})
	}
}

const plenty = 1 << 30

// A death comes once a replica has written so many rows, or made so many requests.
type death struct {
	writes, requests int
	applied          bool // the request during which it dies takes effect
}

// A pair is a town whose timed work is done by two schedulers, each with its own connection to the store.
type pair struct {
	*town
	replicas    [2]*schedule.Scheduler
	allowWrites func(rows int) error
}

func newPair(t *testing.T) *pair {
	t.Helper()
	p := &pair{town: newTown(bottest.NewOn(t, storetest.Location(t)), 1)}
	for n := range p.replicas {
		p.startReplica(n, storetest.Open(t, p.Location))
	}
	p.allowWrites = storetest.LimitWrites(t, p.Location, "duties", "servers", "reminders", "role_grants", "contests", "members", "leases")
	return p
}

func (p *pair) startReplica(n int, data *store.Store) {
	config := p.Scheduler.Config
	config.Store = data
	p.replicas[n] = schedule.New(config)
}

// liveOneMonday has a new champion crowned, and reports whether a replica was killed.
func (p *pair) liveOneMonday(step int, d death) (killed bool) {
	monday := p.today() + 7 - (p.today()-1)%7
	midnight := dateOfPuzzleOne.Add(time.Duration(monday-1) * day)
	p.Advance(midnight.Add(-time.Hour).Sub(p.Now()))
	champion := p.people[step%2]
	p.solve(champion, 0)
	p.Do(p.askForReminder(champion))
	p.mendTogether()

	p.Advance(midnight.Add(remindAt).Sub(p.Now()))
	p.noteLeaders()
	victim := step % 2
	killed = p.mendUntilDeath(p.replicas[victim], d)

	p.Advance(4 * time.Minute) // Discord forgets the nonces.
	p.Check(p.replicas[1-victim].Mend(p.T.Context()))
	p.startReplica(victim, p.replicas[victim].Store)
	p.Advance(3 * time.Hour) // The other server's post falls due.
	p.noteLeaders()
	p.mendTogether()

	p.checkDiscord()
	if sent := remindersOn(p.Discord, champion, monday); sent != 1 {
		p.T.Errorf("%s had %d reminders", champion.Name, sent)
	}
	return killed
}

func (p *pair) mendTogether() {
	var both errgroup.Group
	for _, replica := range p.replicas {
		both.Go(func() error { return replica.Mend(p.T.Context()) })
	}
	p.Check(both.Wait())
}

// mendUntilDeath lets nothing that a replica does after its death reach Discord or the store.
func (p *pair) mendUntilDeath(replica *schedule.Scheduler, d death) (killed bool) {
	failures := replica.Store.Failures()
	var requests atomic.Int64
	isDead := func() bool { return replica.Store.Failures() > failures || int(requests.Load()) > d.requests }
	p.Discord.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if !isDead() {
			if int(requests.Add(1)) <= d.requests {
				next.ServeHTTP(w, r)
				return
			}
			if d.applied {
				next.ServeHTTP(httptest.NewRecorder(), r)
			}
		}
		if err := p.allowWrites(0); err != nil {
			p.T.Error(err)
		}
		w.Header().Set("Date", p.Now().UTC().Format(http.TimeFormat))
		w.WriteHeader(http.StatusBadGateway)
	})
	defer p.Discord.Intercept(nil)
	p.Check(p.allowWrites(d.writes))
	if err := replica.Mend(p.T.Context()); err != nil && !isDead() {
		p.T.Errorf("a living replica failed: %v", err)
	}
	p.Check(p.allowWrites(plenty))
	return isDead()
}
