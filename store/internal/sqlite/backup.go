package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// rowCounts are by table.
type rowCounts map[string]int64

// Backup has SQLite copy a data file into an empty one, and verifies that.
func Backup(ctx context.Context, from, file string, progress func(done, total int64)) error {
	source, err := findSourceFile(ctx, from, checkRoots)
	if err != nil {
		return fmt.Errorf("open %s: %w", Describe(from), err)
	}
	var want rowCounts
	err = withConnection(ctx, source.dsn, func(db *sqldb.Session) (err error) {
		defer keepSyncing(file)()
		want, err = vacuumInto(db, file)
		return err
	})
	if err == nil {
		err = withConnection(ctx, dsnOf(file, "mode=rw&_pragma=journal_mode(DELETE)&_pragma=secure_delete(1)"), func(db *sqldb.Session) error {
			return finishBackup(db, want, progress)
		})
	}
	if err := errors.Join(Explain(err), source.checkUnchanged(), ctx.Err()); err != nil {
		return fmt.Errorf("back up %s: %w", Describe(from), err)
	}
	return nil
}

func withConnection(ctx context.Context, dsn string, work func(*sqldb.Session) error) error {
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return errors.Join(err, db.Close())
	}
	return errors.Join(work(sqldb.NewSession(ctx, conn)), conn.Close(), db.Close())
}

// vacuumInto returns the counts that the copy must have, or nil if the source was
// written meanwhile: VACUUM cannot share its snapshot with other statements.
func vacuumInto(db *sqldb.Session, file string) (rowCounts, error) {
	if format, err := schema.Version(db, tablesQuery); err != nil {
		return nil, err
	} else if format == 0 {
		return nil, schema.ErrNoData
	}
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	var before, after int64
	if _, err := db.Get(`PRAGMA data_version`, nil, &before); err != nil {
		return nil, err
	}
	if err := db.Exec(`VACUUM INTO $1`, file); err != nil {
		return nil, err
	}
	counts, err := countByTable(db)
	if err != nil {
		return nil, err
	}
	if _, err := db.Get(`PRAGMA data_version`, nil, &after); err != nil || after != before {
		return nil, err
	}
	return counts, nil
}

// countByTable counts the rows of the tables that a copy carries.
func countByTable(db *sqldb.Session) (rowCounts, error) {
	names, err := schema.DataTables(db, tablesQuery)
	counts := rowCounts{}
	for _, name := range names {
		if err == nil {
			counts[name], err = schema.CountRows(db, []string{name})
		}
	}
	return counts, err
}

// finishBackup empties the transient tables of a copy, and verifies it.
func finishBackup(db *sqldb.Session, want rowCounts, progress func(done, total int64)) error {
	present, err := sqldb.List(db, tablesQuery, nil, sqldb.Column[string])
	for _, t := range schema.Tables() {
		if err == nil && t.Transient && slices.Contains(present, t.Name) {
			err = db.Exec(`DELETE FROM ` + t.Name)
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
	for _, t := range schema.Tables() {
		if done += got[t.Name]; progress != nil && got[t.Name] > 0 {
			progress(done, total)
		}
	}
	return nil
}

// LeaveWAL turns off a file's write-ahead log, so that the file can be read in a read-only folder.
func LeaveWAL(ctx context.Context, file string) error {
	db, err := sql.Open("sqlite", dsnOf(file, "mode=rw"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `PRAGMA journal_mode = DELETE`)
	return errors.Join(err, db.Close())
}
