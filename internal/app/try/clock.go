package try

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/text/unicode/norm"

	"clocksbot/render"
	"clocksbot/store"
)

const (
	day = 24 * time.Hour
	// longestSkip bounds one skip, and so the time that it takes.
	longestSkip = 366 * day
	// longestLead limits all skips together, so that the time always fits in a Discord id.
	longestLead = 25 * longestSkip
)

// A Clock runs ahead of the real one by all that has been skipped.
type Clock struct {
	data    *store.Store
	skipped atomic.Int64 // a time.Duration
}

// newClock returns the clock of a data file.
func newClock(ctx context.Context, data *store.Store) (*Clock, error) {
	c := &Clock{data: data}
	skipped, err := data.Skipped(ctx)
	c.skipped.Store(int64(skipped))
	return c, err
}

// Now returns the time.
func (c *Clock) Now() time.Time { return time.Now().Add(c.Skipped()) }

// Skipped returns how far ahead the clock is.
func (c *Clock) Skipped() time.Duration { return time.Duration(c.skipped.Load()) }

// skip moves the clock forward, and stops to call timedWork whenever something falls due.
// The whole amount is saved first, so that not even a crash can take the next run back in time.
func (c *Clock) skip(ctx context.Context, amount time.Duration, timedWork func(context.Context) error) error {
	target := c.Skipped() + amount
	if err := c.data.SetSkipped(ctx, target); err != nil {
		return err
	}
	defer c.skipped.Store(int64(target))
	for {
		now := c.Now()
		if err := timedWork(ctx); err != nil || c.Skipped() == target {
			return err
		}
		due, err := c.data.NextDue(ctx, now, now.Add(day))
		if err != nil {
			return err
		}
		c.skipped.Store(int64(min(target, c.Skipped()+max(0, due.Sub(c.Now())))))
	}
}

func (r *Room) skip(ctx context.Context, seat Seat, text string) {
	r.acting.Lock()
	defer r.acting.Unlock()
	amount, ok := readAmount(text)
	if !ok {
		r.Say(seat, "console.bad_skip", nil)
		return
	}
	if amount > longestSkip || r.clock.Skipped()+amount > longestLead {
		r.Say(seat, "console.long_skip", nil)
		return
	}
	switch err := r.clock.skip(ctx, amount, r.timedWork); {
	case err != nil:
		r.Say(seat, "console.skip_failed", render.Vars{"Text": err.Error()})
	default:
		r.Say(seat, "console.skipped", render.Vars{"Time": r.catalog.In(seat.Locale).Moment(r.clock.Now())})
	}
}

var (
	amountPart = regexp.MustCompile(`\+?(\d+(?:\.\d+)?) *([a-z]+) *`)
	units      = map[string]time.Duration{
		"s": time.Second, "sec": time.Second, "second": time.Second, "m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "d": day, "day": day, "w": 7 * day, "week": 7 * day,
	}
)

// readAmount reads an amount of time such as "10m", "2 days" or "1h30m".
func readAmount(text string) (amount time.Duration, ok bool) {
	text = strings.ToLower(norm.NFKC.String(text))
	var total float64
	for _, part := range amountPart.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.ParseFloat(part[1], 64) // The pattern admits only numbers.
		unit := cmp.Or(units[part[2]], units[strings.TrimSuffix(part[2], "s")])
		if unit == 0 || part[2] == "ms" {
			return 0, false
		}
		total += number * float64(unit)
	}
	return time.Duration(min(total, float64(longestLead))), total > 0 && amountPart.ReplaceAllString(text, "") == ""
}
