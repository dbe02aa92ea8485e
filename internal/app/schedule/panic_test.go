package schedule_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"clocksbot/internal/app/schedule"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A panickingDiscord stands for a bug in the code that sends messages.
type panickingDiscord struct{ schedule.Discord }

func (panickingDiscord) Post(context.Context, game.ChannelID, string, interaction.Message) (game.ID, error) {
	panic("posting")
}

func (panickingDiscord) Edit(context.Context, string, string, interaction.Message) (bool, error) {
	panic("editing")
}

func (panickingDiscord) Servers(context.Context) ([]game.GuildID, error) { panic("listing") }

// logLines passes on each line of a log.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestEveryJobSurvivesAPanicAndLogsItOnce(t *testing.T) {
	w := scheduled(t)
	w.Run(alice, "clocks settings", "remind:09:00")
	w.Run(alice, "clocks sprint")
	w.SetTime("2026-06-02T09:00:00Z")
	config, log := w.Scheduler.Config, make(logLines, 100)
	config.Discord, config.Emojis, config.Log = panickingDiscord{w.App}, nil, slog.New(slog.NewTextHandler(log, nil))

	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { schedule.New(config).Run(ctx) })
	logged := <-log + <-log + <-log
	stop()
	running.Wait()
	for cause, want := range map[string]int{"posting": 1, "editing": 1, "listing": 1} {
		if got := strings.Count(logged, "panic: "+cause); got != want || len(log) > 0 {
			t.Errorf("%s was logged %d times, and %d more lines followed:\n%s", cause, got, len(log), logged)
		}
	}
}
