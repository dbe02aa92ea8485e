package main

import (
	"context"
	"fmt"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/store"
)

func backupCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "backup",
		ArgsUsage: "FILE",
		Usage:     "copy the live data to a new file",
		UsageText: "bot backup FILE",
		Description: `Writes a consistent copy of the store in CLOCKS_STORE to a new data file, and
verifies it. The bot may be running. An existing FILE is never overwritten.`,
		Action: func(ctx context.Context, c *cli.Command) error {
			if c.NArg() != 1 {
				return setupErrorf("name one file to write: bot backup FILE")
			}
			return transfer(ctx, p, c.Args().First(), store.Backup)
		},
	}
}

func copyCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "copy",
		ArgsUsage: "--to URL",
		Usage:     "copy all data into an empty store",
		UsageText: "bot copy --to URL",
		Description: `Copies everything from the store in CLOCKS_STORE into an empty one, and verifies
it. Stop the bot first: what is played during the copy is not in it.`,
		Flags:        []cli.Flag{&cli.StringFlag{Name: "to", Usage: "a postgres:// `URL`, or the path of a data file"}},
		ArgValidator: noOperands,
		Action: func(ctx context.Context, c *cli.Command) error {
			if c.String("to") == "" {
				return setupErrorf("name the empty store to fill: bot copy --to URL")
			}
			return transfer(ctx, p, c.String("to"), store.Copy)
		},
	}
}

func transfer(ctx context.Context, p process, to string, move func(ctx context.Context, from, to string, progress store.Progress) error) error {
	s, err := loadSettings(p.getenv)
	if err != nil {
		return err
	}
	for _, warning := range s.warnings {
		fmt.Fprintln(p.stderr, "bot:", warning)
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	var rows int64
	reported := time.Now()
	err = move(ctx, s.store, to, func(done, total int64) {
		if rows = done; time.Since(reported) >= 2*time.Second {
			reported = time.Now()
			fmt.Fprintf(p.stderr, "%d of %d rows (%d%%)\n", done, total, 100*done/total)
		}
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "Copied and verified %d rows from %s to %s\n", rows, store.Describe(s.store), store.Describe(to))
	return err
}
