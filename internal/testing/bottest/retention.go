package bottest

import "time"

// PurgeAfter moves the clock on by at least a week. Retention runs on each of the
// last eight days, which is what it needs before it trusts the clock.
func (w *World) PurgeAfter(wait time.Duration) {
	w.T.Helper()
	const day = 24 * time.Hour
	w.Advance(wait - 8*day)
	for range 8 {
		w.Advance(day)
		w.Check(w.Scheduler.Purge(w.T.Context()))
	}
}
