// Package dailypost gathers what a server's daily post says, for the scheduler and for the preview.
package dailypost

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

// Compose returns a server's post of a day, and decides the champions that it announces.
func Compose(ctx context.Context, data *store.Store, server news.Server, day game.Puzzle) (news.Post, error) {
	return gather(ctx, data, server, day, data.DecideChampions)
}

// Preview returns what the post would say now. It decides nothing.
func Preview(ctx context.Context, data *store.Store, server news.Server, day game.Puzzle) (news.Post, error) {
	return gather(ctx, data, server, day, func(ctx context.Context, contest news.Contest) (news.Champions, error) {
		champions, _, err := data.Champions(ctx, contest)
		return champions, err
	})
}

// gather runs its queries side by side, because in a very large server each takes most of a second.
func gather(ctx context.Context, data *store.Store, server news.Server, day game.Puzzle,
	championsOf func(context.Context, news.Contest) (news.Champions, error),
) (post news.Post, err error) {
	contests := server.Announces(day)
	champions := make([]news.Champions, len(contests))
	var queries errgroup.Group
	for i, contest := range contests {
		queries.Go(func() error {
			return safe.Do(func() (err error) {
				champions[i], err = championsOf(ctx, contest)
				return err
			})
		})
	}
	if post, err = data.DayNews(ctx, server.ID, day); err == nil {
		post.ServerStreak, err = data.ServerStreak(ctx, server.ID, day-1)
	}
	err = errors.Join(err, queries.Wait())
	post.Ping, post.Champions = server.Post.Role, slices.DeleteFunc(champions, func(c news.Champions) bool { return len(c.Entries) == 0 })
	return post, err
}
