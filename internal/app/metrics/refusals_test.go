package metrics

import (
	"errors"
	"testing"
	"time"
)

func TestRefusalsAreBoundedAndForgottenAfterAnHour(t *testing.T) {
	now := time.Now()
	log := refusalLog{now: func() time.Time { return now }}
	expect := func(want Refusals) {
		t.Helper()
		if got := log.recent(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	for range 2 * maxRefusals {
		log.add("clocks play", errors.New("first"))
	}
	now = now.Add(40 * time.Minute)
	log.add("clocks help", errors.New("second"))
	expect(Refusals{maxRefusals, "clocks help", "second"})
	now = now.Add(40 * time.Minute)
	expect(Refusals{1, "clocks help", "second"})
	now = now.Add(40 * time.Minute)
	expect(Refusals{})
}
