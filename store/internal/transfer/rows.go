package transfer

import (
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// insertBatch is rows per statement: enough to hide the round trips to PostgreSQL.
const insertBatch = 50

func copyTables(from, to *sqldb.Session, names []string, progress func(done, total int64)) error {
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
		err := errors.Join(to.Err(), to.Exec(insertStatement(table, columns, rows), cells...))
		cells = cells[:0]
		copied(rows)
		return err
	}
	err = sqldb.EachRaw(from, `SELECT * FROM `+table, nil, func(names []string, row []any) error {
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
