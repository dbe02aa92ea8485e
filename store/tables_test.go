package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// schemaGaps returns what the list of tables fails to say about a store's real schema.
func schemaGaps(t *testing.T, s *Store) (gaps []string) {
	t.Helper()
	type field struct{ table, column string }
	var fields []field
	err := s.engine.run(t.Context(), func(db *session) (err error) {
		fields, err = list(db,
			`SELECT t.name, c.name FROM (`+sqliteTables+`) t, pragma_table_info(t.name) c WHERE t.name <> 'schema_version'`, nil,
			func(f *field) []any { return []any{&f.table, &f.column} })
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	listed := tables()
	for _, f := range fields {
		at := slices.IndexFunc(listed, func(t table) bool { return t.name == f.table })
		switch {
		case at < 0:
			gaps = append(gaps, f.table+" is not listed")
		case (f.column == "user_id" || f.column == "owner_id") && (listed[at].export == "" || len(listed[at].erase) == 0):
			gaps = append(gaps, f.table+" names a player, but is not both exported and erased")
		case f.column == "guild_id" && listed[at].purgeServer+listed[at].purgeIdle == "" && f.table != "development_servers":
			gaps = append(gaps, f.table+" names a server, but is never purged")
		}
	}
	for _, t := range listed {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.table == t.name }) {
			gaps = append(gaps, t.name+" is listed, but does not exist")
		}
	}
	return slices.Compact(gaps)
}

func TestTheListOfTablesCoversTheRealSchema(t *testing.T) {
	t.Parallel()
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "clocks.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	if gaps := schemaGaps(t, s); len(gaps) > 0 {
		t.Errorf("mend tables.go:\n%s", strings.Join(gaps, "\n"))
	}

	err = s.write(t.Context(), "test", func(db *session) error {
		return db.execAll(nil, `CREATE TABLE badges (user_id BIGINT)`, `ALTER TABLE leases ADD COLUMN user_id BIGINT`)
	})
	want := "[badges is not listed leases names a player, but is not both exported and erased]"
	if gaps := slices.Sorted(slices.Values(schemaGaps(t, s))); err != nil || fmt.Sprint(gaps) != want {
		t.Errorf("a forgotten table and column gave %q, %v", gaps, err)
	}
}
