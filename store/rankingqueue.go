package store

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/singleflight"

	"clocksbot/internal/game"
	"clocksbot/internal/safe"
	"clocksbot/store/internal/sqldb"
)

// A rankingQueue keeps leaderboards from taking every database connection. At most two run at once, and only one for each server. Callers
// who ask for the same leaderboard before it has started share its result, so no result is older than the request.
type rankingQueue struct {
	waiting singleflight.Group

	mu      sync.Mutex
	running map[game.GuildID]bool
	freed   *sync.Cond
}

const lanes = 2

// newRankingQueue returns an idle queue.
func newRankingQueue() *rankingQueue {
	q := &rankingQueue{running: map[game.GuildID]bool{}}
	q.freed = sync.NewCond(&q.mu)
	return q
}

// Run returns what rank returns when its turn has come, or a panic in it as an error.
func (q *rankingQueue) Run(ctx context.Context, r game.Ranking, rank func() (game.Standings, error)) (game.Standings, error) {
	key := fmt.Sprintf("%d %s %s %d %s", r.Guild, r.Variant, r.View, r.Day, r.Zone.Name())
	select {
	case result := <-q.waiting.DoChan(key, func() (any, error) {
		q.enter(r.Guild)
		defer q.leave(r.Guild)
		q.waiting.Forget(key)
		var standings game.Standings
		// The group would raise a panic again on a goroutine of its own, and so end the process.
		err := safe.Do(func() (err error) {
			standings, err = rank()
			return err
		})
		return standings, err
	}):
		return result.Val.(game.Standings), result.Err
	case <-ctx.Done():
		return nil, sqldb.Unavailable(ctx.Err())
	}
}

func (q *rankingQueue) enter(guild game.GuildID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.running[guild] || len(q.running) >= lanes {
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
