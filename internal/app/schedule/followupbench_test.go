package schedule_test

import (
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
)

// BenchmarkEditsOfManyServers changes the count in 2,500 servers at the same moment, and has one more server's post fall due
// 20 s later. The fake fails it at more than 50 requests in a second. Its figures are on the injected clock.
func BenchmarkEditsOfManyServers(b *testing.B) {
	const servers = 2500
	for b.Loop() {
		w := bottest.New(b)
		var seeding errgroup.Group
		seeding.SetLimit(16)
		for id := range game.GuildID(servers + 1) {
			seeding.Go(func() error {
				at := game.TimeOfDay(9*60 + id/servers*60)
				_, err := w.Store.UpdateServer(b.Context(), id+1, func(s news.Server) news.Server {
					return s.TurnOn(news.Plan{Channel: game.ChannelID(id + 1), Time: at, Locale: "en-US"}, w.Now())
				})
				if err != nil {
					return err
				}
				return w.Store.RememberMember(b.Context(), id+1, game.Person{ID: game.UserID(alice.ID), Name: alice.Name})
			})
		}
		w.Check(seeding.Wait())
		w.SetTime("2026-06-02T09:00:00Z")
		w.Check(w.Scheduler.Mend(b.Context()))
		w.SetTime("2026-06-02T09:59:40Z")
		began := w.Now()
		play(w, alice, "classic", 0)

		w.Check(w.Scheduler.Mend(b.Context()))
		w.Check(w.Scheduler.Mend(b.Context()))
		w.Discord.Channel(servers+1, 1)
		b.ReportMetric(w.Now().Sub(began.Add(20*time.Second)).Seconds(), "post-late-s")
		w.Check(w.Scheduler.Mend(b.Context()))
		for channel := range int64(servers) {
			bottest.Says(b, w.Discord.Channel(channel+1, 1)[0], "1 solved")
		}
		b.ReportMetric(w.Now().Sub(began).Seconds(), "all-edited-s")
	}
}
