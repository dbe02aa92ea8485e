package commands

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"clocksbot/internal/game"
)

const (
	burst     = 100
	perSecond = 10
	// refillTime is how long an empty bucket takes to become a new one.
	refillTime = burst / perSecond * time.Second
)

// A limiter paces each player, and forgets those whose bucket is full again.
type limiter struct {
	mu      sync.Mutex
	buckets map[game.UserID]*rate.Limiter
	swept   time.Time
}

func newLimiter() *limiter { return &limiter{buckets: map[game.UserID]*rate.Limiter{}} }

func (l *limiter) allow(player game.UserID, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.swept).Abs() >= refillTime {
		maps.DeleteFunc(l.buckets, func(_ game.UserID, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= burst })
		l.swept = now
	}
	bucket, ok := l.buckets[player]
	if !ok {
		bucket = rate.NewLimiter(perSecond, burst)
		l.buckets[player] = bucket
	}
	return bucket.AllowN(now, 1)
}
