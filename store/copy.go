package store

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
)

// insertBatch is rows per statement: enough to hide the round trips to PostgreSQL.
const insertBatch = 50

// A Progress is told, often, how many rows of how many have been copied. It may be nil.
type Progress func(done, total int64)

// Copy copies one moment of the store at from, of any released format, into the
// empty store at to, and migrates it there. Either may be a file or PostgreSQL. It
// reads the copy back and compares it before committing, so the target ends up
// whole or as it was. The source is only read, and may be in a read-only folder.
func Copy(ctx context.Context, from, to string, progress Progress) error {
	return copyStore(ctx, from, to, progress, (*Store).applyMigrations)
}

// copyStore fills the target in the source's own format, and then calls finish in the same transaction.
func copyStore(ctx context.Context, from, to string, progress Progress, finish func(*Store, *session) error) error {
	source, err := openSource(ctx, from)
	if err != nil {
		return err
	}
	defer source.close()
	target, err := open(ctx, to, func(s *Store, ctx context.Context) error {
		return s.engine.run(ctx, s.checkEmpty)
	})
	if err != nil {
		return err
	}
	err = target.write(ctx, "copy", func(db *session) error {
		if err := target.rebuild(db, source.format); err != nil {
			return err
		}
		names, err := dataTables(db, target.engine.tablesQuery())
		if err != nil {
			return err
		}
		if err := errors.Join(copyTables(source.session, db, names, progress), source.checkUnchanged()); err != nil {
			return err
		}
		return finish(target, db)
	})
	return errors.Join(err, target.Close())
}

func (s *Store) checkEmpty(db *session) error {
	names, err := dataTables(db, s.engine.tablesQuery())
	if err != nil {
		return err
	}
	rows, err := countRows(db, names)
	if rows > 0 {
		return errNotEmpty
	}
	return err
}

// rebuild gives an empty store the tables of a format. If the bot has started on it, it may have a later one's.
func (s *Store) rebuild(db *session, format int) error {
	if err := s.engine.lockSchema(db); err != nil {
		return err
	}
	present, err := schemaVersion(db, s.engine.tablesQuery())
	if err == nil && present > format {
		err = s.dropTables(db)
	}
	if err != nil {
		return err
	}
	return s.migrateTo(db, format)
}

func (s *Store) dropTables(db *session) error {
	if err := s.checkEmpty(db); err != nil {
		return err
	}
	for _, t := range slices.Backward(tables()) {
		if err := db.exec(`DROP TABLE IF EXISTS ` + t.name); err != nil {
			return err
		}
	}
	return db.exec(`DROP TABLE schema_version`)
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

func copyTables(from, to *session, names []string, progress Progress) error {
	total, err := countRows(from, names)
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
