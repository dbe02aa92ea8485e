package store

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clocksbot/store/internal/sqldb"
)

func TestSQLiteFindsDueMessagesThroughTheirIndex(t *testing.T) {
	t.Parallel()
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "clocks.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	var plan []string
	err = s.read(t.Context(), "explain", func(db *sqldb.Session) (err error) {
		plan, err = sqldb.List(db, `EXPLAIN QUERY PLAN `+mayBeDue, sqldb.Args{0, 0},
			func(detail *string) []any { return []any{new(int), new(int), new(int), detail} })
		return err
	})
	for _, index := range []string{"live_messages_due (behind=?)", "live_messages_due (behind=? AND changes_at"} {
		if !slices.ContainsFunc(plan, func(step string) bool { return strings.Contains(step, index) }) {
			t.Errorf("%s is not in the plan %q, %v", index, plan, err)
		}
	}
}
