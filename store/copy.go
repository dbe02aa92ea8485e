package store

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// A Progress is told, often, how many rows of how many have been copied. It may be nil.
type Progress = func(done, total int64)

// Copy copies one moment of the store at from, of any released format, into the
// empty store at to, and migrates it there. Either may be a file or PostgreSQL. It
// reads the copy back and compares it before committing, so the target ends up
// whole or as it was. The source is only read, and may be in a read-only folder.
func Copy(ctx context.Context, from, to string, progress Progress) error {
	return copyStore(ctx, from, to, progress, func(db *sqldb.Session) error {
		return migrate(db, func(int) error { return nil })
	})
}

var errNotEmpty = errors.New("it already holds data; a copy needs an empty store")

// copyStore fills the target in the source's own format, and then calls finish in the same transaction.
func copyStore(ctx context.Context, from, to string, progress Progress, finish func(*sqldb.Session) error) error {
	source, err := openSnapshot(ctx, from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := openEngine(ctx, to, func(target sqldb.Engine) error {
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

// insertBatch is rows per statement: enough to hide the round trips to PostgreSQL.
const insertBatch = 50

func copyTables(from, to *sqldb.Session, names []string, progress Progress) error {
	total, err := schema.CountRows(from, names)
	if err != nil {
		return err
	}
	var done int64
	for _, table := range names {
		written, err := copyTable(from, to, table, func(rows int) {
			done += int64(rows)
			if progress != nil {
				progress(done, total)
			}
		})
		if err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		var readBack checksum
		if err := sqldb.EachRaw(to, `SELECT * FROM `+table, nil, readBack.add); err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		if readBack != written {
			return fmt.Errorf("%s: the %d rows read back differ from the %d copied", table, readBack.rows, written.rows)
		}
	}
	return nil
}

func copyTable(from, to *sqldb.Session, table string, copied func(rows int)) (sum checksum, err error) {
	var columns []string
	var cells []any
	flush := func() error {
		if len(cells) == 0 {
			return nil
		}
		rows := len(cells) / len(columns)
		err := errors.Join(to.Err(), to.Exec(insertStatement(to, table, columns, rows), cells...))
		cells = cells[:0]
		copied(rows)
		return err
	}
	query := `SELECT * FROM ` + table
	if from.Postgres && !to.Postgres {
		query += ` ORDER BY ` + table // This sorts whole rows. SQLite is slow to fill a large table out of order.
	}
	err = sqldb.EachRaw(from, query, nil, func(names []string, row []any) error {
		columns, cells = names, append(cells, row...)
		if err := sum.add(names, row); err != nil || len(cells) < insertBatch*len(columns) {
			return err
		}
		return flush()
	})
	if err != nil {
		return sum, err
	}
	return sum, flush()
}

func insertStatement(to *sqldb.Session, table string, columns []string, rows int) string {
	tuples := make([]string, rows)
	marks := make([]string, len(columns))
	for row := range tuples {
		for i := range marks {
			marks[i] = "?" // SQLite would search all of the numbered marks for each value.
			if to.Postgres {
				marks[i] = "$" + strconv.Itoa(row*len(marks)+i+1)
			}
		}
		tuples[row] = "(" + strings.Join(marks, ",") + ")"
	}
	return "INSERT INTO " + table + " (" + strings.Join(columns, ",") + ") VALUES " + strings.Join(tuples, ",")
}

// A checksum sums the hashes of rows, and so ignores their order.
type checksum struct {
	rows int64
	sum  uint64
}

var checksumSeed = maphash.MakeSeed()

func (c *checksum) add(_ []string, row []any) error {
	var hash maphash.Hash
	hash.SetSeed(checksumSeed)
	for _, cell := range row {
		maphash.WriteComparable(&hash, cell)
	}
	c.rows++
	c.sum += hash.Sum64()
	return nil
}
