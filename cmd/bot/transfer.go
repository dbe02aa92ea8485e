package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/store"
)

// standardStream, as a file's name, stands for standard input or output.
const standardStream = "-"

func backupCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "backup",
		ArgsUsage: "FILE",
		Usage:     "copy the live data to a new file",
		UsageText: "bot backup FILE",
		Description: `Writes a consistent copy of the store in CLOCKS_STORE to a new data file, and
verifies it. The bot may be running. An existing FILE is never overwritten.
With - as FILE, the backup goes to standard output.`,
		Action: func(ctx context.Context, c *cli.Command) error {
			if c.NArg() != 1 {
				return setupErrorf("name one file to write: bot backup FILE")
			}
			if file := c.Args().First(); file != standardStream {
				return transfer(ctx, p, file, store.Backup)
			}
			if file, ok := p.stdout.(*os.File); ok && isTerminal(file) {
				return setupErrorf("a backup cannot be written to a terminal; name a file: bot backup FILE")
			}
			keepOthersOut(p.stdout)
			output := p.stdout
			p.stdout = p.stderr // Nothing but the backup may go to standard output.
			return transfer(ctx, p, standardStream, func(ctx context.Context, from, _ string, progress store.Progress) error {
				return streamBackup(ctx, from, output, progress)
			})
		},
	}
}

// keepOthersOut makes a file that the shell has opened for the backup private.
func keepOthersOut(output io.Writer) {
	file, ok := output.(*os.File)
	if !ok {
		return
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		_ = file.Chmod(privateMode) // This fails if the file belongs to another user, who then decides who may read it.
	}
}

// streamBackup makes a backup in the folder for temporary files, so that it is verified before any of it is sent.
func streamBackup(ctx context.Context, from string, output io.Writer, progress store.Progress) error {
	folder, err := os.MkdirTemp("", "clocksbot-backup-")
	if err != nil {
		return fmt.Errorf("%w; set TMPDIR to a folder that has room for the backup", err)
	}
	remove := func() { _ = os.RemoveAll(folder) }
	defer remove()
	path := filepath.Join(folder, "backup.db")
	if err := store.Backup(ctx, from, path, progress); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	remove()                            // A closed pipe ends the process without running deferred calls. Windows removes the file only once it is closed.
	_, err = io.Copy(output, file)
	return err
}

func copyCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "copy",
		Usage:     "copy all data into an empty store",
		UsageText: "bot copy --to URL",
		Description: `Copies everything from the store in CLOCKS_STORE into an empty one, and verifies
it. Stop the bot first: what is played during the copy is not in it.`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "to", Usage: "a postgres:// `URL`, or the path of a data file"}},
		Action: func(ctx context.Context, c *cli.Command) error {
			if to := c.String("to"); to == "" || to == standardStream {
				return setupErrorf("name the empty store to fill: bot copy --to URL")
			}
			return transfer(ctx, p, c.String("to"), store.Copy)
		},
	}
}

func transfer(ctx context.Context, p process, to string, move func(ctx context.Context, from, to string, progress store.Progress) error) error {
	s, err := loadSettingsAndWarn(p)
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
	target := store.Describe(to)
	if to == standardStream {
		target = "standard output"
	}
	_, err = fmt.Fprintf(p.stdout, "Copied and verified %d rows from %s to %s\n", rows, store.Describe(s.store), target)
	return err
}
