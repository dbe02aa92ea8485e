// Package transfer copies a whole store, to another database or to a backup file.
package transfer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"clocksbot/store/internal/engines"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

var errNotEmpty = errors.New("it already holds data; a copy needs an empty store")

// Copy fills the target in the source's own format, and then calls finish in the same transaction.
func Copy(ctx context.Context, from, to string, progress func(done, total int64), finish func(sqldb.Engine, *sqldb.Session) error) error {
	source, err := engines.OpenSnapshot(ctx, from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := engines.Open(ctx, to, func(target sqldb.Engine) error {
		return target.Run(ctx, func(db *sqldb.Session) error { return checkEmpty(target, db) })
	})
	if err != nil {
		return err
	}
	err = target.Transact(ctx, func(db *sqldb.Session) error {
		if err := rebuild(target, db, source.Format); err != nil {
			return err
		}
		names, err := schema.DataTables(db, target.TablesQuery())
		if err != nil {
			return err
		}
		if err := errors.Join(copyTables(source.Session, db, names, progress), source.CheckUnchanged()); err != nil {
			return err
		}
		return finish(target, db)
	})
	if errors.Is(err, sqldb.ErrUnavailable) {
		err = fmt.Errorf("copy: %w", err)
	}
	return errors.Join(err, target.Close())
}

func checkEmpty(target sqldb.Engine, db *sqldb.Session) error {
	names, err := schema.DataTables(db, target.TablesQuery())
	if err != nil {
		return err
	}
	rows, err := schema.CountRows(db, names)
	if rows > 0 {
		return errNotEmpty
	}
	return err
}

// rebuild recreates the tables of an empty store in a given format. The store may have
// a later format's tables if the bot has been started on it.
func rebuild(target sqldb.Engine, db *sqldb.Session, format int) error {
	if err := target.LockSchema(db); err != nil {
		return err
	}
	present, err := schema.Version(db, target.TablesQuery())
	if err == nil && present > format {
		err = dropTables(target, db)
	}
	if err == nil {
		_, err = schema.MigrateTo(target, db, format)
	}
	return err
}

func dropTables(target sqldb.Engine, db *sqldb.Session) error {
	if err := checkEmpty(target, db); err != nil {
		return err
	}
	for _, t := range slices.Backward(schema.Tables()) {
		if err := db.Exec(`DROP TABLE IF EXISTS ` + t.Name); err != nil {
			return err
		}
	}
	return db.Exec(`DROP TABLE schema_version`)
}
