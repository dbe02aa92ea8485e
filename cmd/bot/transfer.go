package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"clocksbot/store"
)

const backupHelp = `Usage: bot backup FILE

Writes a consistent copy of the store in CLOCKS_STORE to a new data file, and
verifies it. The bot may be running. An existing FILE is never overwritten.
`

const copyHelp = `Usage: bot copy --to URL

Copies everything from the store in CLOCKS_STORE into an empty one, and verifies
it. Stop the bot first: what is played during the copy is not in it.

  --to URL   a postgres:// URL, or the path of a data file
`

func backup(ctx context.Context, p process) error {
	operands, err := parseFlags(p, flag.NewFlagSet("backup", flag.ContinueOnError), backupHelp)
	if err != nil {
		return err
	}
	if len(operands) != 1 {
		return setupErrorf("name one file to write: bot backup FILE")
	}
	return transfer(ctx, p, operands[0], store.Backup)
}

func copyStore(ctx context.Context, p process) error {
	flags := flag.NewFlagSet("copy", flag.ContinueOnError)
	to := flags.String("to", "", "")
	if err := parseOnlyFlags(p, flags, copyHelp); err != nil {
		return err
	}
	if *to == "" {
		return setupErrorf("name the empty store to fill: bot copy --to URL")
	}
	return transfer(ctx, p, *to, store.Copy)
}

func transfer(ctx context.Context, p process, to string, move func(ctx context.Context, from, to string, progress store.Progress) error) error {
	s, err := loadSettings(p.getenv)
	if err != nil {
		return err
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
