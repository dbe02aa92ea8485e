package store

import "database/sql"

// visitRaw calls each with every row of a query whose columns are not known in
// advance. A cell is an int64 or a string, and row is the callee's to keep.
func (s *session) visitRaw(query string, values args, each func(columns []string, row []any) error) error {
	var columns []string
	return s.visit(query, values, func(rows *sql.Rows) (err error) {
		if columns == nil {
			if columns, err = rows.Columns(); err != nil {
				return unavailable(err)
			}
		}
		row, dest := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			dest[i] = &row[i]
		}
		if err := rows.Scan(dest...); err != nil {
			return unavailable(err)
		}
		return each(columns, row)
	})
}
