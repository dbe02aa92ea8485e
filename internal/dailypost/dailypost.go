// Package dailypost makes a server's daily post, for the scheduler and for the preview.
package dailypost

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

// Compose returns a server's post of a date.
func Compose(ctx context.Context, data *store.Store, printer *render.Printer, server game.Server, day game.Puzzle, now time.Time) (interaction.Message, error) {
	post := render.PostView{Today: day, Role: server.Post.Role, Yesterday: map[game.Variant]render.DayResults{}}
	var err error
	for _, v := range game.DailyVariants() {
		ranking := game.Ranking{Guild: server.ID, Variant: v, View: game.ViewToday, Day: post.Today - 1}
		standings, err := data.Standings(ctx, ranking, now)
		if post.Yesterday[v] = render.ResultsOf(standings); err == nil {
			err = data.Name(ctx, server.ID, post.Yesterday[v].Crowns, post.Yesterday[v].Others)
		}
		if err != nil {
			return interaction.Message{}, err
		}
	}
	post.ServerStreak, err = data.ServerStreak(ctx, server.ID, post.Today-1)
	return printer.Post(post), err
}
