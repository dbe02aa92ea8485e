package commands

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"clocksbot/internal/game"
)

// What one player may do: so many interactions at once, and then so many a second.
const (
	burst     = 100
	perSecond = 10
)

// sweepEvery is how often the limiter forgets players who have been idle long enough to have their full allowance again.
const sweepEvery = 10 * time.Second

// A limiter limits how fast each player may act, with a token bucket for each.
type limiter struct {
	pace  rate.Limit
	burst int

	mu      sync.Mutex
	buckets map[game.UserID]*rate.Limiter
	swept   time.Time
}

func newLimiter(pace rate.Limit, burst int) *limiter {
	return &limiter{pace: pace, burst: burst, buckets: map[game.UserID]*rate.Limiter{}}
}

func (l *limiter) allow(player game.UserID, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.swept).Abs() >= sweepEvery {
		maps.DeleteFunc(l.buckets, func(_ game.UserID, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= float64(l.burst) })
		l.swept = now
	}
	bucket, ok := l.buckets[player]
	if !ok {
		bucket = rate.NewLimiter(l.pace, l.burst)
		l.buckets[player] = bucket
	}
	return bucket.AllowN(now, 1)
}
