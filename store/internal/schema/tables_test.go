package schema_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// schemaGaps returns what the list of tables fails to say about a store's real schema.
func schemaGaps(t *testing.T, engine sqldb.Engine) (gaps []string) {
	t.Helper()
	type field struct{ Table, Column string }
	var fields []field
	err := engine.Run(t.Context(), func(db *sqldb.Session) (err error) {
		fields, err = sqldb.List[field](db, `
			SELECT t.name AS "table", c.name AS "column" FROM sqlite_schema t, pragma_table_info(t.name) c
			WHERE t.type = 'table' AND t.name <> 'schema_version'`)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	listed := schema.Tables()
	for _, f := range fields {
		at := slices.IndexFunc(listed, func(t schema.Table) bool { return t.Name == f.Table })
		switch {
		case at < 0:
			gaps = append(gaps, f.Table+" is not listed")
		case (f.Column == "user_id" || f.Column == "owner_id") && (listed[at].Export == "" || len(listed[at].Erase) == 0):
			gaps = append(gaps, f.Table+" names a player, but is not both exported and erased")
		case f.Column == "guild_id" && listed[at].PurgeServer+listed[at].PurgeIdle == "" && f.Table != "development_servers":
			gaps = append(gaps, f.Table+" names a server, but is never purged")
		}
	}
	for _, t := range listed {
		if !t.Retired && !slices.ContainsFunc(fields, func(f field) bool { return f.Table == t.Name }) {
			gaps = append(gaps, t.Name+" is listed, but does not exist")
		}
	}
	return slices.Compact(gaps)
}

func TestTheListOfTablesCoversTheRealSchema(t *testing.T) {
	t.Parallel()
	engine, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "clocks.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = engine.Close() }()
	err = engine.Transact(t.Context(), func(db *sqldb.Session) error {
		return schema.Migrate(db, 0, schema.Latest())
	})
	if err != nil {
		t.Fatal(err)
	}
	if gaps := schemaGaps(t, engine); len(gaps) > 0 {
		t.Errorf("mend tables.go:\n%s", strings.Join(gaps, "\n"))
	}

	err = engine.Transact(t.Context(), func(db *sqldb.Session) error {
		return db.ExecAll(nil, `CREATE TABLE badges (user_id BIGINT)`, `ALTER TABLE leases ADD COLUMN user_id BIGINT`)
	})
	want := "[badges is not listed leases names a player, but is not both exported and erased]"
	if gaps := slices.Sorted(slices.Values(schemaGaps(t, engine))); err != nil || fmt.Sprint(gaps) != want {
		t.Errorf("a forgotten table and column gave %q, %v", gaps, err)
	}
}
