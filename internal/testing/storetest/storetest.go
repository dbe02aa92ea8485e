// Package storetest gives tests a real, empty store, and a view of what is in it.
//
// The store is a SQLite file, unless CLOCKS_TEST_POSTGRES holds the URL of a
// server on which tests may create schemas.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clocksbot/store"
)

// PostgresURL returns the test server's URL, or "" if there is none.
func PostgresURL() string { return os.Getenv("CLOCKS_TEST_POSTGRES") }

// File returns the path of a data file that does not exist yet.
func File(t testing.TB) string { return filepath.Join(t.TempDir(), "clocks.db") }

// Location returns an empty store of the kind under test.
func Location(t testing.TB) string {
	t.Helper()
	if PostgresURL() == "" {
		return File(t)
	}
	schema := createSchema(t)
	t.Cleanup(func() { dropSchema(t, schema) })
	return schemaURL(t, schema)
}

func onServer(t testing.TB, statement string) {
	t.Helper()
	db, err := sql.Open("pgx", PostgresURL())
	check(t, err)
	_, err = db.Exec(statement)
	check(t, errors.Join(err, db.Close()))
}

func createSchema(t testing.TB) string {
	t.Helper()
	schema := "test_" + strings.ToLower(rand.Text())
	onServer(t, "CREATE SCHEMA "+schema)
	return schema
}

func dropSchema(t testing.TB, schema string) { onServer(t, "DROP SCHEMA "+schema+" CASCADE") }

func schemaURL(t testing.TB, schema string) string {
	t.Helper()
	location, err := url.Parse(PostgresURL())
	check(t, err)
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}

// Open opens a store until the test ends.
func Open(t testing.TB, location string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), location)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func isFile(location string) bool { return !strings.Contains(location, "://") }

// Connect opens the database behind a store until the test ends.
func Connect(t testing.TB, location string) *sql.DB {
	t.Helper()
	driver := "pgx"
	if isFile(location) {
		driver, location = "sqlite", location+"?_pragma=busy_timeout(10000)&_txlock=immediate"
	}
	db, err := sql.Open(driver, location)
	check(t, err)
	db.SetMaxIdleConns(0)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

// Exec runs a statement that must succeed.
func Exec(t testing.TB, db *sql.DB, statement string) {
	t.Helper()
	_, err := db.Exec(statement)
	check(t, err)
}

// Stall holds up every write to games until release is called.
func Stall(t testing.TB, location string) (release func()) {
	t.Helper()
	tx, err := Connect(t, location).Begin()
	check(t, err)
	if !isFile(location) {
		_, err = tx.Exec("LOCK TABLE games IN EXCLUSIVE MODE")
		check(t, err)
	}
	return func() { check(t, tx.Rollback()) }
}

// A Row maps the names of columns to their values as text.
type Row map[string]string

// Dump returns the sorted rows of every table that the database's own schema lists.
func Dump(t testing.TB, location string) map[string][]Row {
	t.Helper()
	db := Connect(t, location)
	db.SetMaxIdleConns(1) // Connecting takes longer than reading a table.
	defer db.SetMaxIdleConns(0)
	listing := `SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()`
	if isFile(location) {
		listing = `SELECT name FROM sqlite_schema WHERE type = 'table'`
	}
	dump := map[string][]Row{}
	for _, table := range Query(t, db, listing) {
		rows := Query(t, db, "SELECT * FROM "+table["name"])
		slices.SortFunc(rows, func(a, b Row) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		dump[table["name"]] = rows
	}
	return dump
}

// Query returns the rows of a query that must succeed.
func Query(t testing.TB, db *sql.DB, query string) []Row {
	t.Helper()
	rows, err := db.Query(query)
	check(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	check(t, err)
	var all []Row
	for rows.Next() {
		cells, dest := make([]string, len(columns)), make([]any, len(columns))
		for i := range cells {
			dest[i] = &cells[i]
		}
		check(t, rows.Scan(dest...))
		row := Row{}
		for i, name := range columns {
			row[name] = cells[i]
		}
		all = append(all, row)
	}
	check(t, rows.Err())
	return all
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
