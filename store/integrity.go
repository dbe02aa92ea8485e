package store

import "strings"

// smallFile is the size up to which reading all of a file costs a start next to nothing.
const smallFile = 2 << 20

// checkWhole reads every page of a data file.
func checkWhole(db *session) error {
	var verdict string
	if _, err := db.get(`PRAGMA quick_check(1)`, nil, &verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errCorrupt
	}
	return nil
}

// checkBeforeUse reads a large file whole only if it is about to be migrated.
func checkBeforeUse(db *session) error {
	version, err := schemaVersion(db, sqliteTables)
	if err != nil {
		return err
	}
	var size int64
	if _, err := db.get(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`, nil, &size); err != nil {
		return err
	}
	if size <= smallFile || version < len(migrationFiles()) {
		return checkWhole(db)
	}
	return checkRoots(db)
}

// checkRoots finds plain damage in constant time, by reading each table's first row.
// SQLite itself notices a bad header or schema, and a file that was cut short.
func checkRoots(db *session) error {
	names, err := list(db, sqliteTables, nil, column[string])
	if err != nil {
		return err
	}
	for _, name := range names {
		var one int
		if _, err := db.get(`SELECT 1 FROM "`+strings.ReplaceAll(name, `"`, `""`)+`" NOT INDEXED LIMIT 1`, nil, &one); err != nil {
			return err
		}
	}
	return nil
}
