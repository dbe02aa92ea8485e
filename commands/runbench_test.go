package commands_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"clocksbot/commands"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/storetest"
	"clocksbot/render"
	"clocksbot/solver"
)

const benchToday = game.Puzzle(911) // Monday 2026-06-29

// BenchmarkLongRun has two players solve 1,000 expert boards in a row. It reports the median
// time of each kind of press, from request to reply, on the first boards and on the last.
func BenchmarkLongRun(b *testing.B) {
	const boards, compared = 1000, 25
	catalog, err := render.NewCatalog()
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		data, now := storetest.Open(b, storetest.Location(b)), benchToday.Date()
		bot := commands.New(commands.Config{
			Store: data, Catalog: catalog, Log: slog.Default(), Now: func() time.Time { return now }, IntN: rand.New(rand.NewPCG(1, 2)).IntN,
		})
		times := map[string][]time.Duration{}
		handle := func(kind string, req interaction.Request) interaction.Response {
			now = now.Add(time.Second)
			req.ID, req.Guild, req.Channel, req.User.ID = game.IDAt(now), 1, 1, game.UserID(now.Unix()%2+1)
			began := time.Now()
			response := bot.Handle(b.Context(), req)
			times[kind] = append(times[kind], time.Since(began))
			if response.Outcome != interaction.OK {
				b.Fatal(response.Messages)
			}
			return response
		}
		press := func(kind string, click interaction.Click) interaction.Response {
			return handle(kind, interaction.Request{Kind: interaction.KindButton, ButtonID: click.ID()})
		}

		shown := handle("start", interaction.Request{Command: "clocks coop", Options: map[string]interaction.Value{"difficulty": {Text: "expert"}}})
		for board := 1; board <= boards; board++ {
			if board == 1 || board == boards-compared+1 {
				clear(times)
			}
			g, err := data.Game(b.Context(), shown.Shows.ID)
			if err != nil {
				b.Fatal(err)
			}
			solution, _ := g.Keypad.Solve(g.Start)
			seen := g.Start
			for label := range strings.FieldsSeq(solution.String()) {
				number, _ := strconv.Atoi(label) // A solution holds only numbers.
				click := interaction.Click{Verb: interaction.VerbMove, Target: g.ID, Move: solver.Move(number), Seen: seen}
				kind := "key"
				if seen = g.Keypad.Apply(seen, click.Move); seen == solver.Solved {
					kind = "solving-key"
				}
				press(kind, click)
			}
			shown = press("next-board", interaction.Click{Verb: interaction.VerbNextBoard, Target: g.ID})
			if board == compared || board == boards {
				for kind, all := range times {
					slices.Sort(all)
					b.ReportMetric(float64(all[len(all)/2].Microseconds()), fmt.Sprintf("µs/%s@%d", kind, board))
				}
			}
		}
		if record, err := data.Record(b.Context(), 1, game.Classic); record.Length != boards {
			b.Fatalf("the record is %d, %v", record.Length, err)
		}
	}
}
