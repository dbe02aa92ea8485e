package discord

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"clocksbot/internal/news"
)

const (
	// readingLife is how long timed work relies on a reading before it asks for another.
	readingLife = time.Minute
	// readingError is how inexact a reading may be. A Date header has whole seconds, and takes time to arrive.
	readingError = 2 * time.Second

	askTimeEvery   = 5 * time.Second
	askTimeTimeout = 1500 * time.Millisecond
)

// A reading is what three clocks said at one moment.
type reading struct {
	discord time.Time
	wall    time.Time
	steady  time.Time
}

func (r reading) agrees() bool { return r.wall.Sub(r.discord).Abs() <= news.ClockTolerance }

// A clockCheck compares the machine's clock with the Date of Discord's replies.
type clockCheck struct {
	// wall is the machine's time, which can be set. steady only measures how much time has passed, and may stop while the machine sleeps.
	wall, steady func() time.Time

	mu     sync.Mutex
	latest reading // zero until the first reply
	wrong  bool    // as last logged

	asking  sync.Mutex
	askedAt time.Time // by the steady clock
}

// present carries the latest reading forward to this moment. The caller holds mu.
func (k *clockCheck) present() reading {
	now := reading{wall: k.wall().Round(0), steady: k.steady()} // Round drops the monotonic part.
	now.discord = k.latest.discord.Add(now.steady.Sub(k.latest.steady))
	return now
}

// read takes a reading from a reply. One that has no Date counts as agreeing.
func (k *clockCheck) read(header http.Header) {
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.present()
	date, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		date = now.wall
	}
	if date.Sub(now.discord).Abs() > readingError { // Otherwise the corrected time would step back and forth.
		now.discord = date
	}
	k.latest = now
}

// inDoubt reports whether the clocks differ, or the wall clock has jumped since the latest reading.
func (k *clockCheck) inDoubt() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.present()
	jump := now.wall.Sub(k.latest.wall) - now.steady.Sub(k.latest.steady)
	return !now.agrees() || jump.Abs() > readingError
}

func (k *clockCheck) isOld() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.steady().Sub(k.latest.steady).Abs() > readingLife
}

// CheckedNow returns the machine's time while that agrees with Discord's. Otherwise it returns its best guess at Discord's
// time, and fails with [news.ErrWrongClock]. It first asks Discord if the latest reading is old or in doubt.
// If Discord does not answer, that reading is carried forward.
func (c *Client) CheckedNow(ctx context.Context) (time.Time, error) {
	if c.clock.isOld() || c.clock.inDoubt() {
		c.askTime(ctx)
	}
	return c.judgeClock()
}

// askTime makes a request only for its Date. Callers who come meanwhile wait for it.
func (c *Client) askTime(ctx context.Context) {
	k := c.clock
	k.asking.Lock()
	defer k.asking.Unlock()
	now := k.steady()
	if now.Sub(k.askedAt).Abs() < askTimeEvery {
		return
	}
	k.askedAt = now
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), askTimeTimeout)
	defer cancel()
	_, _ = c.call(ctx, http.MethodGet, "applications/@me", payload{}) // Even a refusal gives a reading.
}

// judgeClock gives the result of [Client.CheckedNow], and logs when it changes.
func (c *Client) judgeClock() (time.Time, error) {
	k := c.clock
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.present()
	if k.latest.discord.IsZero() {
		return now.wall, fmt.Errorf("%w: Discord has not answered yet", news.ErrWrongClock)
	}
	wasWrong := k.wrong
	k.wrong = !now.agrees()
	if !k.wrong {
		if wasWrong {
			c.hold.log.Info("this machine's clock agrees with Discord's again")
		}
		return now.wall, nil
	}
	const layout = time.DateTime + " UTC"
	err := fmt.Errorf("%w: it says %s, and Discord's says %s", news.ErrWrongClock, now.wall.UTC().Format(layout), now.discord.UTC().Format(layout))
	if !wasWrong {
		c.hold.log.Error("daily puzzles, posts, roles, reminders and the removal of old data wait until you correct the clock", "error", err)
	}
	return now.discord, err
}

// CheckedNow is [Client.CheckedNow].
func (a *Application) CheckedNow(ctx context.Context) (time.Time, error) {
	return a.client.CheckedNow(ctx)
}

// quickNow is CheckedNow for answering players. It accepts an old reading, so it asks Discord only when the clock is in doubt.
func (a *Application) quickNow() (time.Time, error) {
	if a.client.clock.inDoubt() {
		a.client.askTime(context.Background())
	}
	return a.client.judgeClock()
}

// Now returns the time, corrected by Discord's if the machine's clock is wrong. While that runs well, it makes no request.
func (a *Application) Now() time.Time {
	now, _ := a.quickNow()
	return now
}

// ClockIsWrong reports whether [Application.Now] has to correct the time.
func (a *Application) ClockIsWrong() bool {
	_, err := a.quickNow()
	return err != nil
}

// OnClocks makes the client measure its waits with steady, and tell the time with wall. Call it before any request.
func (c *Client) OnClocks(steady, wall func() time.Time) *Client {
	c.clock.steady, c.clock.wall = steady, wall
	return c
}
