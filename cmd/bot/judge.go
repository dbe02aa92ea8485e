package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/judge"
	"clocksbot/solver"
)

func judgeCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "judge",
		ArgsUsage: "-- PROGRAM…",
		Usage:     "test your own program, and say why it fails",
		UsageText: "bot judge [--notation hours|turns] [--input FILE] [--output FILE] [--count N] [--timeout D] -- PROGRAM…",
		Description: `Runs a program once for each board, with the board on its standard input: the
sample, the edge cases, and then random boards that are the same every time.
Exits 0 if every answer is right. Otherwise it shows a board that failed, looks
for the cause, and exits 1.

  bot judge -- python3 clocks.py

The program runs on a copy of your folder. For one that uses files, as on USACO:

  bot judge --notation hours --input clocks.in --output clocks.out -- ./clocks`,
		Flags: []cli.Flag{
			notationFlag("write boards", "turns"),
			&cli.StringFlag{Name: "input", Usage: "give each board in `FILE`, and not on standard input", Validator: insideThisFolder},
			&cli.StringFlag{Name: "output", Usage: "read each answer from `FILE`, and ignore what is printed", Validator: insideThisFolder},
			&cli.IntFlag{Name: "count", Usage: "try `N` boards", Value: 200, Validator: within(1, solver.BoardCount)},
			&cli.DurationFlag{Name: "timeout", Usage: "allow each run `D`, such as 500ms or 10s", Value: 5 * time.Second},
		},
		Action: func(ctx context.Context, c *cli.Command) error {
			j := judge.Judge{
				Program: c.Args().Slice(), Notation: chosenNotation(c), Timeout: c.Duration("timeout"),
				Files: judge.Files{Input: fileFlag(c, "input"), Output: fileFlag(c, "output")},
			}
			switch {
			case len(j.Program) == 0:
				return config.Mistakef("name a program: bot judge -- python3 clocks.py")
			case j.Timeout <= 0:
				return config.Mistakef("--timeout is a time above zero, such as 500ms or 10s")
			case j.Files.Input != "" && j.Files.Input == j.Files.Output:
				return config.Mistakef("--input and --output must name different files")
			}
			return runJudge(ctx, p, j, judge.Boards(c.Int("count")))
		},
	}
}

// insideThisFolder refuses a file that the judge could not replace with one in its temporary folder.
func insideThisFolder(name string) error {
	if info, err := os.Stat(name); !filepath.IsLocal(name) || err == nil && info.IsDir() {
		return errors.New("it is the name of a file in this folder or below it, such as clocks.in")
	}
	return nil
}

func fileFlag(c *cli.Command, name string) string {
	if !c.IsSet(name) {
		return ""
	}
	return filepath.Clean(c.String(name))
}

func runJudge(ctx context.Context, p config.Process, j judge.Judge, boards []solver.Board) error {
	// The program has a process group of its own, so the terminal's signals reach only the judge.
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // It is ignored under nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	defer stop()
	var shown time.Time
	report, err := j.Try(ctx, boards, func(done int) {
		if done == len(boards) || time.Since(shown) > time.Second/4 {
			shown = time.Now()
			fmt.Fprintf(p.Stderr, "\rboard %d of %d", done, len(boards))
		}
	})
	if !shown.IsZero() {
		fmt.Fprintln(p.Stderr)
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("stopped")
	case err != nil:
		return config.Mistakef("%w", err)
	}
	fmt.Fprint(p.Stdout, report)
	if !report.Passed() {
		return errors.New("the program failed")
	}
	return nil
}
