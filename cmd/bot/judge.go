package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/judge"
	"clocksbot/solver"
)

func judgeCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "judge",
		ArgsUsage: "-- PROGRAM…",
		Usage:     "test your own program, and say why it fails",
		UsageText: "bot judge [--notation hours|turns] [--count N] [--timeout D] -- PROGRAM…",
		Description: `Runs a program once for each board, with the board on its standard input: the
sample, the edge cases, and then random boards that are the same every time.
Exits 0 if every answer is right, or 1 with the failing board of lowest par.

  bot judge --notation hours -- python3 clocks.py`,
		Flags: []cli.Flag{
			judgesNotationFlag(),
			&cli.IntFlag{Name: "count", Usage: "try `N` boards", Value: 200, Validator: within(1, solver.BoardCount)},
			&cli.DurationFlag{Name: "timeout", Usage: "allow each run `D`, such as 500ms or 10s", Value: 5 * time.Second},
		},
		Action: func(ctx context.Context, c *cli.Command) error {
			j := judge.Judge{Program: c.Args().Slice(), Notation: judgesNotation(c), Timeout: c.Duration("timeout")}
			if len(j.Program) == 0 || j.Timeout <= 0 {
				return setupErrorf("name a program, and give it some time: bot judge -- python3 clocks.py")
			}
			return runJudge(ctx, p, j, judge.Boards(c.Int("count")))
		},
	}
}

func runJudge(ctx context.Context, p process, j judge.Judge, boards []solver.Board) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	var shown time.Time
	failure, err := j.Try(ctx, boards, func(done int) {
		if done == len(boards) || time.Since(shown) > time.Second/4 {
			shown = time.Now()
			fmt.Fprintf(p.stderr, "\rboard %d of %d", done, len(boards))
		}
	})
	if !shown.IsZero() {
		fmt.Fprintln(p.stderr)
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("stopped")
	case err != nil:
		return setupError{err}
	case failure == nil:
		_, err := fmt.Fprintf(p.stdout, "Passed all %d boards.\n", len(boards))
		return err
	}
	fmt.Fprintf(p.stdout, "Failed on this board, of par %d, given in %v:\n%sExpected: %v\nGot:      %s\nWhy:      %s\n",
		failure.Board.Par(), j.Notation, judge.Input(failure.Board, j.Notation), solver.Solve(failure.Board), excerpt(failure.Output), failure.Why)
	if failure.Errors != "" {
		fmt.Fprintf(p.stdout, "Its standard error:\n%.2000s\n", strings.TrimSpace(failure.Errors))
	}
	return errors.New("the program failed")
}

// excerpt puts the start of some output on one line.
func excerpt(output string) string {
	return fmt.Sprintf("%.100s", strings.Join(strings.Fields(output), " "))
}
