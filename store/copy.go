package store

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"slices"
	"strconv"
	"strings"
)

// dataTables lists every table that a copy carries, each after those it refers
// to. Leases belong to running processes, and stay behind.
var dataTables = []string{
	"players", "servers", "members", "games", "steps", "results", "totals", "shares", "races", "development_servers",
}

// insertBatch is rows per statement: enough to hide the round trips to PostgreSQL.
const insertBatch = 50

// A Progress is told, often, how many rows of how many have been copied.
type Progress func(done, total int64)

// Copy copies one moment of the store at from into the empty store at to, of
// either kind. It reads the copy back and compares it before committing, so the
// target ends up whole or as it was.
func Copy(ctx context.Context, from, to string, progress Progress) error {
	source, err := openExisting(ctx, from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // It was only read.
	snapshot, err := source.engine.snapshot(ctx)
	if err != nil {
		return err
	}
	defer snapshot.Rollback()

	target, err := open(ctx, to, (*Store).checkEmpty)
	if err != nil {
		return err
	}
	err = target.write(ctx, "copy", func(db *session) error {
		if err := target.applyMigrations(db); err != nil {
			return err
		}
		return copyTables(&session{ctx: ctx, db: snapshot}, db, progress)
	})
	return errors.Join(err, target.Close())
}

// openExisting opens a store to be read, without creating or migrating it.
func openExisting(ctx context.Context, location string) (*Store, error) {
	if _, err := os.Stat(location); !strings.Contains(location, "://") && err != nil {
		return nil, fmt.Errorf("there is no data file at %s", Describe(location))
	}
	return open(ctx, location, func(s *Store, ctx context.Context) error {
		version, err := schemaVersion(&session{ctx: ctx, db: s.engine.reader()}, s.engine.tablesQuery())
		switch {
		case err != nil:
			return err
		case version == 0:
			return errNoData
		case version < len(migrationFiles()):
			return errors.New("it has an older format; start this version of the bot on it once, or use the version that wrote it")
		}
		return nil
	})
}

func (s *Store) checkEmpty(ctx context.Context) error {
	db := &session{ctx: ctx, db: s.engine.reader()}
	tables, err := list(db, s.engine.tablesQuery(), nil, column[string])
	if err != nil {
		return err
	}
	rows, err := countRows(db, slices.DeleteFunc(tables, func(table string) bool { return !slices.Contains(dataTables, table) }))
	if rows > 0 {
		return errNotEmpty
	}
	return err
}

func countRows(db *session, tables []string) (total int64, err error) {
	for _, table := range tables {
		var rows int64
		if _, err := db.get(`SELECT COUNT(*) FROM `+table, nil, &rows); err != nil {
			return 0, err
		}
		total += rows
	}
	return total, nil
}

func copyTables(from, to *session, progress Progress) error {
	total, err := countRows(from, dataTables)
	if err != nil {
		return err
	}
	var done int64
	for _, table := range dataTables {
		written, err := copyTable(from, to, table, func(rows int) {
			done += int64(rows)
			progress(done, total)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		var readBack checksum
		if err := to.visitRaw(`SELECT * FROM `+table, nil, readBack.add); err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		if readBack != written {
			return fmt.Errorf("%s: the %d rows read back differ from the %d copied", table, readBack.rows, written.rows)
		}
	}
	return nil
}

func copyTable(from, to *session, table string, copied func(rows int)) (sum checksum, err error) {
	var columns []string
	var cells []any
	flush := func() error {
		if len(cells) == 0 {
			return nil
		}
		rows := len(cells) / len(columns)
		err := errors.Join(to.ctx.Err(), to.exec(insertStatement(table, columns, rows), cells...))
		cells = cells[:0]
		copied(rows)
		return err
	}
	err = from.visitRaw(`SELECT * FROM `+table, nil, func(names []string, row []any) error {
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

func insertStatement(table string, columns []string, rows int) string {
	tuples := make([]string, rows)
	marks := make([]string, len(columns))
	for row := range tuples {
		for i := range marks {
			marks[i] = "$" + strconv.Itoa(row*len(marks)+i+1)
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

func (c *checksum) add(_ []string, row []any) error {
	hash := fnv.New64a()
	_, err := fmt.Fprintf(hash, "%#v", row)
	c.rows++
	c.sum += hash.Sum64()
	return err
}
