package store

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"clocksbot/internal/game"
)

// expectWaves asks for rankings one after another, none of which ends until it is let go.
// It checks how many are running, lets those go, and does that again for each further wave.
func expectWaves(t *testing.T, asked []game.Ranking, waves ...int32) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		queue, finish := newRankingQueue(), make(chan struct{})
		var running, answered atomic.Int32
		for _, r := range asked {
			go func() {
				_, err := queue.Run(t.Context(), r, func() (game.Standings, error) {
					running.Add(1)
					<-finish
					return nil, nil
				})
				if err == nil {
					answered.Add(1)
				}
			}()
			synctest.Wait()
		}
		for wave, want := range waves {
			got := running.Swap(0)
			if got != want {
				t.Errorf("in wave %d, %d rankings ran at once; want %d", wave+1, got, want)
			}
			for range got {
				finish <- struct{}{}
			}
			synctest.Wait()
		}
		if int(answered.Load()) != len(asked) {
			t.Errorf("%d of %d were answered", answered.Load(), len(asked))
		}
		close(finish)
	})
}

func TestAtMostTwoRankingsRunAtOnce(t *testing.T) {
	expectWaves(t, []game.Ranking{{Guild: 1}, {Guild: 2}, {Guild: 3}, {Guild: 4}, {Guild: 5}}, 2, 2, 1)
}

func TestOneServerLeavesALaneToTheOthers(t *testing.T) {
	expectWaves(t, []game.Ranking{{Guild: 1, Day: 1}, {Guild: 1, Day: 2}, {Guild: 1, Day: 3}, {Guild: 2}}, 2, 1, 1)
}

func TestThoseWhoWaitShareOneRankingThatBeginsAfterTheyAsked(t *testing.T) {
	expectWaves(t, []game.Ranking{{Guild: 1}, {Guild: 1}, {Guild: 1}, {Guild: 1}}, 1, 1)
}

func TestAPanicInARankingIsAnErrorAndFreesItsLane(t *testing.T) {
	queue := newRankingQueue()
	for range 3 {
		_, err := queue.Run(t.Context(), game.Ranking{Guild: 1}, func() (game.Standings, error) { panic("a bug in a ranking") })
		if err == nil || !strings.Contains(err.Error(), "a bug in a ranking") {
			t.Errorf("got %v", err)
		}
	}
}
