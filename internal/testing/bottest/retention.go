package bottest

import "time"

// PurgeAfter moves the clock on, and then deletes old data.
func (w *World) PurgeAfter(wait time.Duration) {
	w.T.Helper()
	w.Advance(wait)
	w.Check(w.Scheduler.Purge(w.T.Context()))
}
