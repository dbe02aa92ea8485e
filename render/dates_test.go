package render

import (
	"testing"
	"time"

	"clocksbot/internal/input"
)

func TestEveryLanguageWritesDatesThatTheBotCanReadBack(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	for locale, p := range catalog.printers {
		const fifthOfMarch = 65
		if name, err := input.ReadPuzzle(p.date(fifthOfMarch)); err != nil || name.Date.Format(time.DateOnly) != "2024-03-05" {
			t.Errorf("%s: %q is read as %v, %v", locale, p.date(fifthOfMarch), name.Date, err)
		}
		if short, long := p.dayAndMonth(1), p.dayAndMonth(366); short == long || len(short) != len(long) {
			t.Errorf("%s: the calendar's rows begin with %q and %q", locale, short, long)
		}
	}
}

func TestACountdownIsInOneUnit(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	for left, want := range map[time.Duration]string{
		time.Second: "in 1 second", 3 * time.Minute: "in 3 minutes", 19*time.Hour + 12*time.Minute: "in 19 hours", 60 * time.Hour: "in 3 days",
	} {
		if got := catalog.In(english).Countdown(left); got != want {
			t.Errorf("%v is %q", left, got)
		}
	}
}
