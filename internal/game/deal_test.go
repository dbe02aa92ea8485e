package game

import (
	"math/rand/v2"
	"strings"
	"testing"

	"clocksbot/solver"
)

func TestEveryWayOfDealingWorksForEverySeed(t *testing.T) {
	seeds := uint64(3000)
	if testing.Short() {
		seeds = 60
	}
	origin := Origin{StartedAt: mustTime(t, "2026-06-01T12:00:00Z")}
	ways := map[string]func(intN func(int) int) Game{
		"ladder": func(intN func(int) int) Game {
			return NewRated(origin, Rating{Value: float64(minRating + intN(2400)), Deviation: 1}, intN)
		},
		"typed keys": func(intN func(int) int) Game {
			var keys []string
			for _, shape := range solver.Shapes()[intN(20):][:1+intN(6)] {
				keys = append(keys, shape.String())
			}
			keypad, _ := solver.ParseKeypad(strings.Join(keys, " "))
			deal := Difficulties()[intN(4)].DealOn(keypad, intN, origin.StartedAt)
			return deal.Begin(origin, Practice)
		},
	}
	for _, v := range Variants() {
		ways[v.Name()] = func(intN func(int) int) Game {
			deal := v.Deal(Difficulties()[intN(4)], intN, origin.StartedAt)
			return deal.Begin(origin, Practice)
		}
	}
	for _, v := range DailyVariants() {
		ways[v.Name()+" sprint"] = func(intN func(int) int) Game { return NewSprint(origin, v, intN) }
	}
	for name, deal := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range seeds {
				g := deal(rand.New(rand.NewPCG(seed, 0)).IntN)
				if g.Par() < 1 || g.Kind().Series && len(g.Further) != sprintBoards-1 {
					t.Fatalf("seed %d dealt %v on %v, and %d more boards", seed, g.Start, g.Keypad, len(g.Further))
				}
			}
		})
	}
}

func TestAKeypadWithTooFewEasyBoardsHasNoSprint(t *testing.T) {
	keypad, _ := solver.ParseKeypad("ABDE BCDE BEFI DEH DEFG DEFH EGH DEHI EFH")
	if boards, complete := dealSeries(keypad, rand.New(rand.NewPCG(1, 0)).IntN, nil); complete {
		t.Errorf("it dealt %v", boards)
	}
}
