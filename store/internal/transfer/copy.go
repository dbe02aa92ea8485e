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
func Copy(ctx context.Context, from, to string, progress func(done, total int64), finish func(*sqldb.Session) error) error {
	source, err := engines.OpenSnapshot(ctx, from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := engines.Open(ctx, to, func(target sqldb.Engine) error {
		return target.Run(ctx, checkEmpty)
	})
	if err != nil {
		return err
	}
	err = target.Transact(ctx, func(db *sqldb.Session) error {
		if err := rebuild(db, source.Format); err != nil {
			return err
		}
		names, err := schema.DataTables(db)
		if err != nil {
			return err
		}
		if err := errors.Join(copyTables(source.Session, db, names, progress), source.CheckUnchanged()); err != nil {
			return err
		}
		return finish(db)
	})
	if errors.Is(err, sqldb.ErrUnavailable) {
		err = fmt.Errorf("copy: %w", err)
	}
	return errors.Join(err, target.Close())
}

func checkEmpty(db *sqldb.Session) error {
	names, err := schema.DataTables(db)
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
func rebuild(db *sqldb.Session, format int) error {
	present, err := schema.Lock(db)
	if err != nil {
		return err
	}
	if present <= format {
		return schema.Migrate(db, present, format)
	}
	if err := checkEmpty(db); err != nil {
		return err
	}
	for _, t := range slices.Backward(append(schema.Tables(), schema.Table{Name: "schema_version"})) {
		if err := db.Exec(`DROP TABLE IF EXISTS ` + t.Name); err != nil {
			return err
		}
	}
	return schema.Migrate(db, 0, format)
}
