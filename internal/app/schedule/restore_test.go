package schedule_test

import (
	"fmt"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// backUp takes a backup of a running bot, and returns a function that restarts the bot on it.
func backUp(w *bottest.World) (restore func()) {
	ctx, original, backup := w.T.Context(), w.Location, storetest.File(w.T)
	workAfter(w, 0)
	w.Check(store.Backup(ctx, original, backup, nil))
	return func() {
		w.Location = storetest.Location(w.T)
		if storetest.PostgresURL() == "" {
			_, err := store.Restore(ctx, backup, w.Location, w.Now())
			w.Check(err)
		} else {
			w.Check(store.Copy(ctx, backup, w.Location, nil))
		}
		w.Restart()
		w.T.Cleanup(func() { // The restored store is removed before the world stops.
			w.Location = original
			w.Restart()
		})
	}
}

func TestARestoreRepeatsNoPostPingThreadOrReminder(t *testing.T) {
	w := scheduled(t)
	w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel, "=", 19456|1<<35), "time:09:00", "role:77", "thread:true")
	w.Run(alice, "clocks settings", "remind:14:30")
	w.SetTime("2026-06-02T04:00:00Z")
	restore := backUp(w)
	nextPost(w)
	expectDMs(w, "2026-06-02T14:30", 1)
	w.SetTime("2026-06-02T15:00:00Z")
	restore()
	expectDMs(w, "2026-06-02T15:00", 1)
	play(w, bob, "classic", 0)
	post := expectPosts(w, "2026-06-02T15:10:00Z", 1)[0]
	bottest.Says(t, post, "1 solved")
	if post.Thread == "" {
		t.Error("the post has no thread")
	}
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "!⚠️")
	if post := expectPosts(w, "2026-06-03T09:00:00Z", 2)[1]; post.Pinged != "77" || post.Thread == "" {
		t.Errorf("the next post is %+v", post)
	}
}

func TestARoleThatWasGivenAfterTheBackupIsTakenBack(t *testing.T) {
	t.Parallel()
	for at, holders := range map[string][]discordtest.User{"2026-06-08T15:00:00Z": {alice}, "2026-06-16T15:00:00Z": nil} {
		t.Run(at, func(t *testing.T) {
			w := withPrize(t)
			w.SeedSolves([]discordtest.User{alice}, 0)
			w.SetTime("2026-06-08T04:00:00Z")
			restore := backUp(w)
			nextPost(w)
			expectHolders(w, alice)
			w.SetTime(at)
			restore()
			workAfter(w, time.Minute)
			expectHolders(w, holders...)
			workAfter(w, 7*day)
			expectHolders(w)
		})
	}
}
