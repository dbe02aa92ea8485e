package simulation

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// Each day's faults end at calmAt in UTC. The bot then has mendTime to put things right.
const (
	calmAt   = 20 * time.Hour
	mendTime = 15 * time.Minute
)

var seedsFlag = flag.Uint64("seeds", 1, "how many seeds of timed work to run, counting up from -seed")

func TestTimedWorkPutsItselfRight(t *testing.T) {
	t.Parallel()
	days := 2 * usualDays
	if testing.Short() {
		days = 2 * shortDays
	}
	for seed := *seedFlag; seed < *seedFlag+*seedsFlag; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := newStorm(t, seed)
			for range cmp.Or(*daysFlag, days) {
				s.liveOneDay()
				if t.Failed() {
					t.Fatalf("seed %d failed on puzzle %d, after:\n%s", seed, s.today(), strings.Join(s.diary, "\n"))
				}
			}
			t.Logf("%+v", s.counts)
		})
	}
}

// A storm is a town in which everything goes wrong for most of each day.
type storm struct {
	*town
	backup backup
	// crownedSinceBackup holds, by server, those who got the role between a backup and its restore.
	crownedSinceBackup map[int64][]int64
	mending            atomic.Bool // the request under way is the scheduler's

	mu sync.Mutex // for what follows, which requests use
	// Simultaneous answers come in any order, so they have dice of their own.
	requestDice, answerDice dice
	calm                    bool
	outageEnds              time.Time
	diary                   []string // the latest events, for a failure's message
	counts                  struct{ Failed, Applied, Changes, DuringRequests, Simultaneous, Jumps, Restarts, Restores int }
}

// A backup is a file, and what was true when it was taken.
type backup struct {
	file    string
	facts   facts
	holders map[int64][]int64 // of the role, by server
}

func newStorm(t *testing.T, seed uint64) *storm {
	t.Helper()
	s := &storm{
		town:        newTown(bottest.New(t), seed),
		requestDice: dice{rand.New(rand.NewPCG(seed, 1))}, answerDice: dice{rand.New(rand.NewPCG(seed, 2))},
	}
	s.takeBackup()
	s.Discord.Intercept(s.serve)
	return s
}

func (s *storm) record(format string, values ...any) {
	const kept = 150
	s.mu.Lock()
	defer s.mu.Unlock()
	s.diary = append(s.diary[max(0, len(s.diary)-kept):], s.Now().UTC().Format("Mon 15:04:05 ")+fmt.Sprintf(format, values...))
}

func (s *storm) liveOneDay() {
	midnight := s.Now().Add(day - calmAt).Truncate(day)
	s.setCalm(false)
	for _, e := range s.planDay(midnight) {
		s.workUntil(e.at)
		e.do()
	}
	s.workUntil(midnight.Add(calmAt))
	s.setCalm(true)
	s.SkewClock(0)
	s.workUntil(midnight.Add(calmAt + mendTime))
	s.Check(s.Scheduler.Mend(s.T.Context()))
	s.checkDiscord()
}

func (s *storm) setCalm(calm bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calm = calm
}

// planDay returns the day's events in order. Most fall near a time at which something is due.
func (s *storm) planDay(midnight time.Time) (events []event) {
	today := puzzleAt(midnight)
	due := []time.Time{s.servers[0].postAt(today), s.servers[1].postAt(today), midnight.Add(remindAt)}
	maybe := func(probability float64, do func()) {
		at := midnight.Add(s.between(0, calmAt))
		if s.chance(0.6) {
			at = pick(s.dice, due).Add(s.between(-time.Minute, 2*time.Minute))
		}
		if s.chance(probability) {
			events = append(events, event{at, do})
		}
	}
	for _, u := range s.people {
		maybe(0.45, func() { s.solve(u, s.IntN(2)) })
	}
	maybe(0.8, s.beginOutage)
	maybe(0.7, func() { s.changeListings(1) })
	maybe(0.2, func() { s.changeListings(3) })
	maybe(0.2, func() {
		if !s.App.ClockIsWrong() { // A wrong clock refuses a choice of zone.
			s.send(s.askForReminder(pick(s.dice, s.people)))
		}
	})
	maybe(0.4, s.jumpClock)
	maybe(0.05, s.restart)
	maybe(0.15, s.takeBackup)
	maybe(0.1, s.restore)
	slices.SortStableFunc(events, func(a, b event) int { return a.at.Compare(b.at) })
	return events
}

// workUntil runs the scheduler whenever something is due. While work stays overdue, it does so less and less often.
func (s *storm) workUntil(end time.Time) {
	for pause := time.Second; s.Now().Before(end); {
		s.mend()
		next, err := s.Store.NextDue(s.T.Context(), time.Time{}, end)
		s.Check(err)
		if next.After(s.Now()) {
			pause = time.Second
		} else {
			pause = min(4*pause, mendTime/3)
			next = s.Now().Add(min(pause, end.Sub(s.Now())))
		}
		s.Advance(max(0, next.Sub(s.Now())))
	}
}

// mend lets the scheduler fail, as it does while it cannot trust its clock, but not because of the store.
func (s *storm) mend() {
	s.noteLeaders()
	s.mending.Store(true)
	defer s.mending.Store(false)
	if err := s.Scheduler.Mend(s.T.Context()); err != nil {
		s.record("timed work failed: %v", err)
	}
	if s.Store.Failures() > 0 {
		s.T.Error("the store failed")
	}
	s.TakeLog()
}

// serve fails some requests, half of them after they have taken effect. Players act in the middle of some others.
func (s *storm) serve(w http.ResponseWriter, r *http.Request, next http.Handler) {
	isAnswer := strings.Contains(r.URL.Path, "/interactions/") || strings.Contains(r.URL.Path, "/webhooks/")
	// The bot waits only briefly for a reading of the clock. It could move on while the players were still acting.
	readsClock := strings.HasSuffix(r.URL.Path, "/applications/@me")
	if !isAnswer && !readsClock && s.mending.CompareAndSwap(true, false) {
		if !s.calm && s.chance(0.06) {
			s.counts.DuringRequests++
			s.changeListings(1)
			s.noteLeaders()
		}
		s.mending.Store(true)
	}
	status, applied := s.rollFault(isAnswer)
	if !isAnswer {
		s.record("%s %s: fault %d, applied %t", r.Method, r.URL.Path, status, applied)
	}
	switch {
	case status == 0:
		next.ServeHTTP(w, r)
		return
	case applied:
		next.ServeHTTP(httptest.NewRecorder(), r)
	}
	w.Header().Set("Date", s.Now().UTC().Format(http.TimeFormat))
	if status == http.StatusTooManyRequests {
		http.Error(w, `{"message": "You are being rate limited.", "retry_after": 0.05, "global": false}`, status)
		return
	}
	http.Error(w, "upstream connect error", status)
}

// rollFault returns a status of zero for a request that succeeds.
func (s *storm) rollFault(isAnswer bool) (status int, applied bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d, probability := s.requestDice, 0.15
	switch {
	case isAnswer: // The bot pauses in real time before it repeats an answer, so few of them fail.
		d, probability = s.answerDice, 0.03
	case s.Now().Before(s.outageEnds):
		probability = 0.9
	}
	if s.calm || !d.chance(probability) {
		return 0, true
	}
	s.counts.Failed++
	if applied = d.chance(0.5); applied {
		s.counts.Applied++
	}
	return pick(d, []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}), applied
}

func (s *storm) beginOutage() {
	lasts := pick(s.dice, []time.Duration{10 * time.Second, 150 * time.Second, 10 * time.Minute, time.Hour})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outageEnds = s.Now().Add(lasts)
}

// changeListings hides, shows, unlists, lists or deletes so many players at the same moment.
func (s *storm) changeListings(players int) {
	var changes []*discordtest.Interaction
	for _, u := range pickSome(s.dice, s.people, players) {
		switch where, off := pick(s.dice, s.servers), s.chance(0.3); {
		case s.chance(0.1):
			s.record("%d deletes their data", u.ID)
			changes = append(changes, s.deleteData(u))
		case s.chance(0.5):
			s.record("%d is hidden in %d: %t", u.ID, where.guild, off)
			changes = append(changes, s.setHidden(where, u, off))
		default:
			s.record("%d is unlisted: %t", u.ID, off)
			changes = append(changes, s.setListed(u, !off))
		}
	}
	s.counts.Changes += players
	if players > 1 {
		s.counts.Simultaneous += players
	}
	s.send(changes...)
	s.excuseLostChampions()
}

// send delivers interactions all at once. Their answers may be lost or repeated.
func (s *storm) send(all ...*discordtest.Interaction) {
	for _, i := range all {
		i.Send().Forgive()
	}
	for _, i := range all {
		if outcome := s.Outcome(i); outcome == interaction.Failed || outcome == interaction.Refused {
			s.T.Errorf("an interaction ended as %v at %v: %+v, %q", outcome, s.Now(), i.Reply(), s.TakeLog())
		}
	}
	s.Advance(time.Second)
}

// jumpClock moves the bot's clock either way. It is right again within a minute, or else when the day's faults end.
func (s *storm) jumpClock() {
	skew := pick(s.dice, []time.Duration{4 * time.Minute, 20 * time.Minute, 2 * day, 7 * day, 365 * day})
	if s.chance(0.5) {
		skew = -skew
	}
	s.counts.Jumps++
	s.record("the clock is off by %v", skew)
	s.SkewClock(skew)
	if s.chance(0.9) {
		s.workUntil(s.Now().Add(s.between(time.Second, time.Minute)))
		s.record("the clock is right")
		s.SkewClock(0)
	}
}

// restart spares the requests of the start itself, because a program that cannot start is only started again.
func (s *storm) restart() {
	s.counts.Restarts++
	s.record("restart")
	s.setCalm(true)
	defer s.setCalm(false)
	s.Restart()
}

func (s *storm) takeBackup() {
	s.record("backup")
	if s.backup.file != "" {
		s.Check(os.Remove(s.backup.file))
	}
	s.backup = backup{file: storetest.File(s.T), facts: s.facts.clone(), holders: map[int64][]int64{}}
	s.Check(store.Backup(s.T.Context(), s.Location, s.backup.file, nil))
	for _, where := range s.servers {
		s.backup.holders[where.guild] = s.holders(where)
	}
}

func (s *storm) restore() {
	s.counts.Restores++
	s.record("restore")
	s.Location, s.facts = restored(s.World, s.backup.file), s.backup.facts.clone()
	s.restart()
	s.crownedSinceBackup = map[int64][]int64{}
	for _, where := range s.servers {
		before := s.backup.holders[where.guild]
		s.crownedSinceBackup[where.guild] = slices.DeleteFunc(s.holders(where), func(id int64) bool { return slices.Contains(before, id) })
	}
	s.excuseLostChampions()
}

// excuseLostChampions excuses a player who got the role after the restored backup, and who
// does not lead the contest that the bot has to decide again. The bot cannot know of them.
func (s *storm) excuseLostChampions() {
	for _, where := range s.servers {
		if len(s.crownedSinceBackup[where.guild]) == 0 {
			continue
		}
		c := s.latestContest(where)
		_, decided, err := s.Store.Champions(s.T.Context(), news.ContestBefore(game.GuildID(c.guild), game.ViewWeek, game.Puzzle(c.monday)))
		s.Check(err)
		if decided {
			delete(s.crownedSinceBackup, where.guild)
		}
		for _, holder := range s.crownedSinceBackup[where.guild] {
			if !slices.Contains(s.leaders(c), holder) {
				s.excused[membership{where.guild, holder}] = true
			}
		}
	}
}

// restored returns a new store of the kind under test, which holds what a data file does.
func restored(w *bottest.World, file string) string {
	w.T.Helper()
	location := storetest.Location(w.T)
	if !store.IsFile(location) {
		w.Check(store.Copy(w.T.Context(), file, location, nil))
		return location
	}
	_, err := store.Restore(w.T.Context(), file, location, w.Now())
	w.Check(err)
	return location
}
