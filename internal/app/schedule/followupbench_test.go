package schedule_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
)

const manyServers = 2500

// BenchmarkPostsOfManyServers has 2,500 posts fall due together. The fake fails it at more than 50 requests in a second.
// Its figure is on the injected clock.
func BenchmarkPostsOfManyServers(b *testing.B) {
	for b.Loop() {
		w := bottest.New(b)
		scheduleServers(w, manyServers, game.Zone{}, news.UsualTime)
		w.SetTime("2026-06-02T09:00:00Z")
		began := w.Now()
		workAfter(w, 0)
		expectOnePostEach(w, manyServers)
		b.ReportMetric(w.Now().Sub(began).Seconds(), "clock-s")
	}
}

// BenchmarkEditsOfManyServers changes the count in 2,500 servers at the same moment, and has one more server's post fall due
// 20 s later. The fake fails it at more than 50 requests in a second. Its figures are on the injected clock.
func BenchmarkEditsOfManyServers(b *testing.B) {
	for b.Loop() {
		w := bottest.New(b)
		scheduleServers(w, manyServers, game.Zone{}, news.UsualTime)
		for id := range game.GuildID(manyServers) {
			w.Check(w.Store.RememberMember(b.Context(), id+1, game.Person{ID: game.UserID(alice.ID), Name: alice.Name}))
		}
		w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", manyServers+1), "time:10:00")
		nextPost(w)
		w.SetTime("2026-06-02T09:59:40Z")
		began := w.Now()
		play(w, alice, "classic", 0)

		posts := noteRequests(w, http.MethodPost)
		workAfter(w, 0)
		for channel := range int64(manyServers) {
			bottest.Says(b, w.Discord.Channel(channel+1, 1)[0], "1 solved")
		}
		b.ReportMetric(posts()[0].Sub(began.Add(20*time.Second)).Seconds(), "post-late-s")
		b.ReportMetric(w.Now().Sub(began).Seconds(), "all-edited-s")
	}
}
