// Package dailypost gathers what a server's daily post says, for the scheduler and for the preview.
package dailypost

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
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

func gather(ctx context.Context, data *store.Store, server news.Server, day game.Puzzle,
	championsOf func(context.Context, news.Contest) (news.Champions, error),
) (news.Post, error) {
	post, err := data.DayNews(ctx, server.ID, day)
	if err != nil {
		return post, err
	}
	for _, contest := range server.Announces(day) {
		champions, err := championsOf(ctx, contest)
		if err != nil {
			return post, err
		}
		if len(champions.Entries) > 0 {
			post.Champions = append(post.Champions, champions)
		}
	}
	post.Ping = server.Post.Role
	post.ServerStreak, err = data.ServerStreak(ctx, server.ID, day-1)
	return post, err
}
