package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/backups"
	"clocksbot/store"
)

func restoreCommand(p process) *cli.Command {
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
			s, err := loadSettingsAndWarn(p)
			if err != nil {
				return err
			}
			switch {
			case c.NArg() > 1:
				return setupErrorf("name one backup: bot restore FILE")
			case !store.IsFile(s.store):
				return setupErrorf("CLOCKS_STORE is PostgreSQL, and this command restores only a data file; to fill an empty database from a backup, run CLOCKS_STORE=FILE bot copy --to URL")
			case c.NArg() == 0:
				return listBackups(ctx, p.stdout, s.backupFolder(store.IDOf(ctx, s.store)))
			case c.Args().First() == standardStream && isTerminal(p.stdin):
				return setupErrorf("a backup cannot be read from a terminal; use bot restore - < FILE, and give docker compose the flag -T")
			case !errors.Is(askHealth(ctx, s), errNotRunning): // This finds a bot even if its whole data folder has been removed.
				return fmt.Errorf("nothing was restored: %s cannot be replaced: %w", store.Describe(s.store), store.ErrInUse)
			}
			return restore(ctx, p, c.Args().First(), s.store)
		},
	}
}

// restore does not catch signals. It is safe to kill at any point, and Ctrl-C then works while it waits for input.
func restore(ctx context.Context, p process, backup, dataFile string) (err error) {
	var kept string
	if backup == standardStream {
		kept, err = store.RestoreFrom(ctx, p.stdin, dataFile, time.Now())
	} else {
		kept, err = store.Restore(ctx, backup, dataFile, time.Now())
	}
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	fmt.Fprintf(p.stdout, "Checked the backup and restored it to %s. You can start the bot now.\n", store.Describe(dataFile))
	if kept != "" {
		fmt.Fprintf(p.stdout, "The old data file is kept as %s. Delete it when you no longer need it.\n", store.Describe(kept))
	}
	return nil
}

func listBackups(ctx context.Context, output io.Writer, folder backups.Folder) error {
	all, err := folder.List()
	if err != nil {
		return err
	}
	if len(all) == 0 {
		_, err := fmt.Fprintf(output, "There are no automatic backups in %s.\n", store.Describe(folder.Path))
		return err
	}
	table := tabwriter.NewWriter(output, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Taken (UTC)\tKind\tPlayers\tResults\tSize\tFile")
	for _, b := range slices.Backward(all) {
		kind := "before a migration"
		if b.IsDaily() {
			kind = "daily"
		}
		if folder.Store != 0 && !b.Own {
			kind += ", of another data file"
		}
		counts := "unreadable\t"
		if players, results, err := store.Count(ctx, b.Path); err == nil {
			counts = fmt.Sprint(players, "\t", results)
		}
		taken := b.Taken.Format("2006-01-02 15:04")
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f MiB\t%s\n", taken, kind, counts, float64(b.Size)/(1<<20), store.Describe(b.Path))
	}
	fmt.Fprintln(table, "\nTo restore one, stop the bot and run: bot restore FILE")
	return table.Flush()
}
