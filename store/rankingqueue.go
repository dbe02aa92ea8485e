package store

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/singleflight"

	"clocksbot/internal/game"
)

// A rankingQueue keeps leaderboards from taking every connection. They run in two lanes,
// and one server's one at a time. Whoever asks for one that is still waiting its turn
// shares its result, so nobody gets a result from before they asked.
type rankingQueue struct {
	waiting singleflight.Group

	mu      sync.Mutex
	running map[game.GuildID]bool
	freed   *sync.Cond
}

const rankingLanes = 2

func newRankingQueue() *rankingQueue {
	q := &rankingQueue{running: map[game.GuildID]bool{}}
	q.freed = sync.NewCond(&q.mu)
	return q
}

func (q *rankingQueue) run(ctx context.Context, r game.Ranking, rank func() (game.Standings, error)) (game.Standings, error) {
	key := fmt.Sprintf("%d %s %s %d %s", r.Guild, r.Variant, r.View, r.Day, r.Zone.Name())
	select {
	case result := <-q.waiting.DoChan(key, func() (any, error) {
		q.enter(r.Guild)
		defer q.leave(r.Guild)
		q.waiting.Forget(key)
		return rank()
	}):
		return result.Val.(game.Standings), result.Err
	case <-ctx.Done():
		return nil, unavailable(ctx.Err())
	}
}

func (q *rankingQueue) enter(guild game.GuildID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.running[guild] || len(q.running) >= rankingLanes {
		q.freed.Wait()
	}
	q.running[guild] = true
}

func (q *rankingQueue) leave(guild game.GuildID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.running, guild)
	q.freed.Broadcast()
}
