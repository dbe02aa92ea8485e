package main

import (
	"context"
	"errors"
	"fmt"
	"io"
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

  bot judge --notation hours -- python3 clocks.py

For a program that reads clocks.in and writes clocks.out, as on USACO:

  bot judge --notation hours -- sh -c 'cat > clocks.in && ./clocks && cat clocks.out'`,
		Flags: []cli.Flag{
			judgesNotationFlag(),
			&cli.IntFlag{Name: "count", Usage: "try `N` boards", Value: 200, Validator: within(1, solver.BoardCount)},
			&cli.DurationFlag{Name: "timeout", Usage: "allow each run `D`, such as 500ms or 10s", Value: 5 * time.Second},
		},
		Action: func(ctx context.Context, c *cli.Command) error {
			j := judge.Judge{Program: c.Args().Slice(), Notation: judgesNotation(c), Timeout: c.Duration("timeout")}
			if len(j.Program) == 0 {
				return setupErrorf("name a program: bot judge -- python3 clocks.py")
			}
			if j.Timeout <= 0 {
				return setupErrorf("--timeout is a time above zero, such as 500ms or 10s")
			}
			return runJudge(ctx, p, j, judge.Boards(c.Int("count")))
		},
	}
}

func runJudge(ctx context.Context, p process, j judge.Judge, boards []solver.Board) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	var shown time.Time
	report, err := j.Try(ctx, boards, func(done int) {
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
		return setupErrorf("%w\nWrite the command as you would run it, with no quotes around it: ./clocks once it is compiled, or python3 clocks.py", err)
	case report.Failure == nil:
		fmt.Fprintf(p.stdout, "Passed all %d boards.\n", len(boards))
	default:
		printFailure(p.stdout, *report.Failure, j.Notation)
		err = errors.New("the program failed")
	}
	if report.Advice != "" {
		fmt.Fprintln(p.stdout, "Note:    ", report.Advice)
	}
	return err
}

func printFailure(out io.Writer, f judge.Failure, notation solver.Notation) {
	fmt.Fprintf(out, "Failed on this board, of par %d, given in %v:\n%sExpected: %v\nGot:      %s\nWhy:      %s\n",
		f.Board.Par(), notation, judge.Input(f.Board, notation), solver.Solve(f.Board), excerpt(f.Output), f.Why)
	if f.Errors != "" {
		fmt.Fprintf(out, "Its standard error:\n%.2000s\n", strings.TrimSpace(f.Errors))
	}
}

// excerpt puts the start of some output on one line.
func excerpt(output string) string {
	return fmt.Sprintf("%.100s", strings.Join(strings.Fields(output), " "))
}
