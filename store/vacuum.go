package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// rowCounts are by table.
type rowCounts map[string]int64

// backupFile has SQLite copy a data file into an empty one, and verifies that.
func backupFile(ctx context.Context, from, file string, progress Progress) error {
	source, err := findSourceFile(ctx, from, checkRoots)
	if err != nil {
		return fmt.Errorf("open %s: %w", Describe(from), err)
	}
	var want rowCounts
	err = withConnection(ctx, source.dsn, func(db *session) (err error) {
		want, err = vacuumInto(db, file)
		return err
	})
	if err == nil {
		err = withConnection(ctx, sqliteDSN(file, "mode=rw&_pragma=journal_mode(DELETE)&_pragma=secure_delete(1)"), func(db *session) error {
			return finishBackup(db, want, progress)
		})
	}
	if err := errors.Join(explainSQLite(err), source.checkUnchanged(), ctx.Err()); err != nil {
		return fmt.Errorf("back up %s: %w", Describe(from), err)
	}
	written, err := os.OpenFile(file, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(written.Sync(), written.Close())
}

func withConnection(ctx context.Context, dsn string, work func(*session) error) error {
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return errors.Join(err, db.Close())
	}
	return errors.Join(work(&session{ctx: ctx, db: conn}), conn.Close(), db.Close())
}

// vacuumInto returns the counts that the copy must have, or nil if the source was
// written meanwhile: VACUUM cannot share its snapshot with other statements.
func vacuumInto(db *session, file string) (rowCounts, error) {
	if format, err := schemaVersion(db, sqliteTables); err != nil {
		return nil, err
	} else if format == 0 {
		return nil, errNoData
	}
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	var before, after int64
	if _, err := db.get(`PRAGMA data_version`, nil, &before); err != nil {
		return nil, err
	}
	if err := db.exec(`VACUUM INTO $1`, file); err != nil {
		return nil, err
	}
	counts, err := countByTable(db)
	if err != nil {
		return nil, err
	}
	if _, err := db.get(`PRAGMA data_version`, nil, &after); err != nil || after != before {
		return nil, err
	}
	return counts, nil
}

// countByTable counts the rows of the tables that a copy carries.
func countByTable(db *session) (rowCounts, error) {
	names, err := dataTables(db, sqliteTables)
	counts := rowCounts{}
	for _, name := range names {
		if err == nil {
			counts[name], err = countRows(db, []string{name})
		}
	}
	return counts, err
}

// finishBackup empties the transient tables of a copy, and verifies it.
func finishBackup(db *session, want rowCounts, progress Progress) error {
	present, err := list(db, sqliteTables, nil, column[string])
	for _, t := range tables() {
		if err == nil && t.transient && slices.Contains(present, t.name) {
			err = db.exec(`DELETE FROM ` + t.name)
		}
	}
	if err != nil {
		return err
	}
	got, err := countByTable(db)
	if err != nil {
		return err
	}
	var done, total int64
	for _, rows := range got {
		total += rows
	}
	for name, rows := range want {
		if got[name] != rows {
			return fmt.Errorf("%s: the backup has %d rows of %d", name, got[name], rows)
		}
	}
	if err := checkWhole(db); err != nil {
		return err
	}
	for _, t := range tables() {
		if done += got[t.name]; progress != nil && got[t.name] > 0 {
			progress(done, total)
		}
	}
	return nil
}
