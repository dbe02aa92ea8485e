package sqlite

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// An ID tells one data file and its backups from any other. It is zero if only releases without ids have opened the file.
// It is kept in SQLite's header, so a file of any format can have one.
type ID int32

// Identify returns a data file's id, and gives it one if it has none.
func Identify(db *sqldb.Session) (ID, error) { return identifyAs(db, 1+rand.N[ID](math.MaxInt32)) }

func identifyAs(db *sqldb.Session, fresh ID) (ID, error) {
	if id, err := sqldb.One[ID](db, `PRAGMA user_version`); err != nil || id != 0 {
		return id, err
	}
	return fresh, db.Exec(fmt.Sprint(`PRAGMA user_version = `, fresh))
}

// IDOf returns the id of the data file at a path, or zero if that cannot be read.
func IDOf(ctx context.Context, path string) (id ID) {
	_ = read(ctx, path, func(db *sqldb.Session) (err error) {
		id, err = sqldb.One[ID](db, `PRAGMA user_version`)
		return err
	})
	return id
}

// inheritID gives a backup that has no id that of the data file which it replaces, so that the file's backups still expire.
func inheritID(ctx context.Context, backup, dataFile string) error {
	old := IDOf(ctx, dataFile)
	if old == 0 {
		return nil
	}
	return withConnection(ctx, dsnOf(backup, "mode=rw"), func(db *sqldb.Session) error {
		_, err := identifyAs(db, old)
		return err
	})
}

// IsBlank reports whether opening a path would begin a new, empty store. It changes nothing.
func IsBlank(ctx context.Context, path string) bool {
	var format int
	err := read(ctx, path, func(db *sqldb.Session) (err error) {
		format, err = schema.Version(db)
		return err
	})
	return errors.Is(err, ErrNoFile) || err == nil && format == 0
}

// Count returns the numbers of players and of daily results in a data file of any released format.
func Count(ctx context.Context, path string) (players, results int64, err error) {
	err = read(ctx, path, func(db *sqldb.Session) error {
		present, err := schema.Present(db)
		if err != nil {
			return err
		}
		if players, err = schema.CountRows(db, []string{"players"}); err != nil {
			return err
		}
		results, err = schema.CountRows(db, slices.DeleteFunc(present, func(name string) bool { return name != "results" && name != "wild_results" }))
		return err
	})
	return players, results, err
}

func read(ctx context.Context, path string, work func(*sqldb.Session) error) error {
	_, err := findSourceFile(ctx, path, work)
	return err
}
