package main

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/judge"
	"clocksbot/solver"
)

const maxPar = 27

func genCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:        "gen",
		Usage:       "print random boards as judges give them",
		UsageText:   "bot gen [--notation hours|turns] [--count N] [--par N] [--seed N]",
		Description: "Prints boards as three rows of three numbers, with a blank line between boards.\nNo board is repeated until all have been printed.",
		Flags: []cli.Flag{
			notationFlag("write boards", "turns"),
			&cli.IntFlag{Name: "count", Usage: "print `N` boards", Value: 1, Validator: within(1, 100_000_000)},
			&cli.IntFlag{Name: "par", Usage: "only boards whose shortest solution has `N` moves", DefaultText: "any", Validator: within(0, maxPar)},
			&cli.Int64Flag{Name: "seed", Usage: "the same `N` gives the same boards", DefaultText: "random"},
		},
		Action: func(_ context.Context, c *cli.Command) error { return gen(p, c) },
	}
}

func gen(p config.Process, c *cli.Command) error {
	class, seed := solver.Class{MaxPar: maxPar, MaxLaps: maxPar}, c.Int64("seed")
	if c.IsSet("par") {
		class.MinPar, class.MaxPar = c.Int("par"), c.Int("par")
	}
	if !c.IsSet("seed") {
		seed = rand.Int64N(1_000_000_000)
		fmt.Fprintf(p.Stderr, "bot: to get the same boards again, add --seed %d\n", seed)
	}
	next, notation := withoutRepeats(class.Boards(), rand.New(rand.NewPCG(uint64(seed), 0))), chosenNotation(c)
	out, gap := bufio.NewWriter(p.Stdout), ""
	for range c.Int("count") {
		if _, err := out.WriteString(gap + judge.Input(next(), notation)); err != nil {
			return err
		}
		gap = "\n"
	}
	return out.Flush()
}

// withoutRepeats returns a function that picks each board once before it picks any again.
// It draws again after a repeat, where a shuffle would change the boards of every known seed.
func withoutRepeats(boards []solver.Board, random *rand.Rand) func() solver.Board {
	used, left := make([]bool, len(boards)), len(boards)
	return func() solver.Board {
		if left == 0 {
			clear(used)
			left = len(boards)
		}
		i := random.IntN(len(boards))
		for used[i] {
			i = random.IntN(len(boards))
		}
		used[i] = true
		left--
		return boards[i]
	}
}

func within(lowest, highest int) func(int) error {
	return func(n int) error {
		if n < lowest || n > highest {
			return fmt.Errorf("it is a number from %d to %d", lowest, highest)
		}
		return nil
	}
}
