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

// Compose returns a server's post of a date, and the members whom it names.
func Compose(ctx context.Context, data *store.Store, printer *render.Printer, server game.Server, day game.Puzzle, now time.Time) (_ interaction.Message, named game.Members, err error) {
	post := render.PostView{Today: day, Role: server.Post.Role, Yesterday: map[game.Variant]render.DayResults{}}
	named.Guild = server.ID
	for _, v := range game.DailyVariants() {
		standings, err := data.Standings(ctx, game.Ranking{Guild: server.ID, Variant: v, View: game.ViewToday, Day: day - 1}, now)
		if err != nil {
			return interaction.Message{}, named, err
		}
		results := render.ResultsOf(standings)
		if err := data.Name(ctx, server.ID, results.Crowns, results.Others); err != nil {
			return interaction.Message{}, named, err
		}
		post.Yesterday[v] = results
		named.Add(results.Crowns)
		named.Add(results.Others)
	}
	post.ServerStreak, err = data.ServerStreak(ctx, server.ID, day-1)
	return printer.Post(post), named, err
}
