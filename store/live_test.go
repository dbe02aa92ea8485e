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
	type step struct {
		ID, Parent, NotUsed int
		Detail              string
	}
	plan, err := sqldb.List[step](s.read(t.Context(), "explain"), `EXPLAIN QUERY PLAN `+mayBeDue, 0, 0)
	for _, index := range []string{"live_messages_due (behind=?)", "live_messages_due (behind=? AND changes_at"} {
		if !slices.ContainsFunc(plan, func(s step) bool { return strings.Contains(s.Detail, index) }) {
			t.Errorf("%s is not in the plan %v, %v", index, plan, err)
		}
	}
}
