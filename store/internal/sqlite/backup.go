package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// Backup has SQLite copy a data file into an empty one, and verifies that.
func Backup(ctx context.Context, from, file string, progress func(done, total int64)) error {
	source, err := findSourceFile(ctx, from, checkRoots)
	if err != nil {
		return fmt.Errorf("open %s: %w", Describe(from), err)
	}
	err = withConnection(ctx, source.dsn, func(db *sqldb.Session) error { return vacuumInto(db, file) })
	if err == nil {
		err = withConnection(ctx, dsnOf(file, "mode=rw&_pragma=journal_mode(DELETE)&_pragma=secure_delete(1)"), func(db *sqldb.Session) error {
			return finishBackup(db, progress)
		})
	}
	if err := errors.Join(Explain(err), source.checkUnchanged(), ctx.Err()); err != nil {
		return fmt.Errorf("back up %s: %w", Describe(from), err)
	}
	return nil
}

func vacuumInto(db *sqldb.Session, file string) error {
	format, err := schema.Version(db)
	if err != nil || format == 0 {
		return cmp.Or(err, schema.ErrNoData)
	}
	defer keepSyncing(file)()
	return db.Exec(`VACUUM INTO $1`, RealPath(file))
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

// finishBackup empties the transient tables of a copy, and verifies it.
func finishBackup(db *sqldb.Session, progress func(done, total int64)) error {
	present, err := schema.Present(db)
	for _, t := range schema.Tables() {
		if err == nil && t.Transient && slices.Contains(present, t.Name) {
			err = db.Exec(`DELETE FROM ` + t.Name)
		}
	}
	if err != nil {
		return err
	}
	if err := checkWhole(db); err != nil || progress == nil {
		return err
	}
	rows, err := schema.CountRows(db, slices.DeleteFunc(present, func(name string) bool { return name == "schema_version" }))
	progress(rows, rows)
	return err
}

// LeaveWAL turns off a file's write-ahead log, so that the file can be read in a read-only folder.
func LeaveWAL(ctx context.Context, file string) error {
	return withConnection(ctx, dsnOf(file, "mode=rw"), func(db *sqldb.Session) error { return db.Exec(`PRAGMA journal_mode = DELETE`) })
}
