package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/metrics"
	"clocksbot/store"
)

// standardStream, as a file's name, stands for standard input or output.
const standardStream = "-"

func backupCommand(p config.Process) *cli.Command {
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
				return config.Mistakef("name one file to write: bot backup FILE")
			}
			if file := c.Args().First(); file != standardStream {
				return transfer(ctx, p, file, store.Backup)
			}
			if file, ok := p.Stdout.(*os.File); ok && config.IsTerminal(file) {
				return config.Mistakef("a backup cannot be written to a terminal; name a file: bot backup FILE")
			}
			keepOthersOut(p.Stdout)
			output := p.Stdout
			p.Stdout = p.Stderr // Nothing but the backup may go to standard output.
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
		_ = file.Chmod(config.PrivateMode) // This fails if the file belongs to another user, who then decides who may read it.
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

func copyCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "copy",
		Usage:     "copy all data into an empty store",
		UsageText: "bot copy --to URL",
		Description: `Copies everything from the store in CLOCKS_STORE into an empty one, and verifies
it. Stop the bot first: what is played during the copy is not in it.`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "to", Usage: "a postgres:// `URL`, or the path of a data file"}},
		Action: func(ctx context.Context, c *cli.Command) error {
			if to := c.String("to"); to == "" || to == standardStream {
				return config.Mistakef("name the empty store to fill: bot copy --to URL")
			}
			return transfer(ctx, p, c.String("to"), store.Copy)
		},
	}
}

func transfer(ctx context.Context, p config.Process, to string, move func(ctx context.Context, from, to string, progress store.Progress) error) error {
	s, err := config.LoadAndWarn(p)
	if err != nil {
		return err
	}
	ctx, stop := config.UntilSignal(ctx)
	defer stop()
	var rows int64
	reported := time.Now()
	err = move(ctx, s.Store, to, func(done, total int64) {
		if rows = done; time.Since(reported) >= 2*time.Second {
			reported = time.Now()
			fmt.Fprintf(p.Stderr, "%d of %d rows (%d%%)\n", done, total, 100*done/total)
		}
	})
	if err != nil {
		return err
	}
	target := store.Describe(to)
	if to == standardStream {
		target = "standard output"
	}
	_, err = fmt.Fprintf(p.Stdout, "Copied and verified %d rows from %s to %s\n", rows, store.Describe(s.Store), target)
	return err
}

func restoreCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "restore",
		ArgsUsage: "[FILE]",
		Usage:     "put a backup in place, or list the backups",
		UsageText: "bot restore [FILE]",
		Description: `Checks the backup in FILE, and puts it in place of the data file in CLOCKS_STORE.
The old data file is kept beside it. Stop the bot first. With - as FILE, the
backup is read from standard input. Without FILE, this lists the automatic
backups and changes nothing.`,
		Action: func(ctx context.Context, c *cli.Command) error {
			s, err := config.LoadAndWarn(p)
			if err != nil {
				return err
			}
			switch {
			case c.NArg() > 1:
				return config.Mistakef("name one backup: bot restore FILE")
			case !store.IsFile(s.Store):
				return config.Mistakef("CLOCKS_STORE is PostgreSQL, and this command restores only a data file; to fill an empty database from a backup, run CLOCKS_STORE=FILE bot copy --to URL")
			case c.NArg() == 0:
				return s.BackupFolder(store.IDOf(ctx, s.Store)).Print(ctx, p.Stdout)
			case c.Args().First() == standardStream && config.IsTerminal(p.Stdin):
				return config.Mistakef("a backup cannot be read from a terminal; use bot restore - < FILE, and give docker compose the flag -T")
			case !errors.Is(metrics.AskHealth(ctx, s), metrics.ErrNotRunning): // This finds a bot even if its whole data folder has been removed.
				return fmt.Errorf("nothing was restored: %s cannot be replaced: %w", store.Describe(s.Store), store.ErrInUse)
			}
			return restore(ctx, p, c.Args().First(), s.Store)
		},
	}
}

// restore does not catch signals. It is safe to kill at any point, and Ctrl-C then works while it waits for input.
func restore(ctx context.Context, p config.Process, backup, dataFile string) (err error) {
	var kept string
	if backup == standardStream {
		kept, err = store.RestoreFrom(ctx, p.Stdin, dataFile, time.Now())
	} else {
		kept, err = store.Restore(ctx, backup, dataFile, time.Now())
	}
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	fmt.Fprintf(p.Stdout, "Checked the backup and restored it to %s. You can start the bot now.\n", store.Describe(dataFile))
	if kept != "" {
		fmt.Fprintf(p.Stdout, "The old data file is kept as %s. Delete it when you no longer need it.\n", store.Describe(kept))
	}
	return nil
}
