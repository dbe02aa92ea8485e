package simulation

import (
	"context"
	"slices"
	"sort"
	"time"
)

const (
	// The real scheduler runs its jobs far more often. These gaps save time, and let presses find work that is overdue.
	refreshEvery = time.Minute
	jobsEvery    = 30 * time.Minute
)

// An event is something that will happen. Players' games overlap because each press is an event of its own.
type event struct {
	at time.Time
	do func()
}

func (s *simulation) after(wait time.Duration, do func()) {
	at := s.Now().Add(wait)
	later := sort.Search(len(s.agenda), func(i int) bool { return s.agenda[i].at.After(at) })
	s.agenda = slices.Insert(s.agenda, later, event{at, do})
}

// soon waits as long as a person takes to read a message and press.
func (s *simulation) soon(do func()) { s.after(s.between(time.Second, 8*time.Second), do) }

func (s *simulation) sometimeToday(do func()) { s.after(s.between(0, day), do) }

func (s *simulation) runUntil(end time.Time) {
	for len(s.agenda) > 0 && s.agenda[0].at.Before(end) && !s.T.Failed() {
		next := s.agenda[0]
		s.agenda = s.agenda[1:]
		s.advanceTo(next.at)
		next.do()
		if s.Now().Sub(s.refreshedAt) >= refreshEvery {
			s.refresh()
		}
	}
	s.advanceTo(end)
}

func (s *simulation) advanceTo(at time.Time) { s.Advance(max(0, at.Sub(s.Now()))) }

func (s *simulation) refresh() {
	s.runJobs(s.Scheduler.Refresh)
	s.refreshedAt = s.Now()
}

func (s *simulation) planTimedWork() {
	for wait := jobsEvery; wait <= day; wait += jobsEvery {
		s.after(wait, func() {
			s.runJobs(s.Scheduler.Mend, s.Scheduler.Purge, s.Scheduler.SyncEmojis)
		})
	}
}

func (s *simulation) runJobs(jobs ...func(context.Context) error) {
	for _, job := range jobs {
		if err := job(s.T.Context()); err != nil {
			s.T.Errorf("timed work failed at %v: %v", s.Now(), err)
		}
	}
	s.checkLog("timed work", false)
	s.noteDrawings(nil)
}
