package sqlite_test

import (
	"path/filepath"
	"testing"

	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// No test can cut the power, so this one asks the connection that commits.
func TestEveryCommitIsSyncedToDisk(t *testing.T) {
	engine, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "clocks.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = engine.Close() }()
	const full = 2 // With a write-ahead log, any lower level can lose a commit.
	var level int
	err = engine.Transact(t.Context(), func(db *sqldb.Session) error {
		_, err := sqldb.Get(db, &level, `PRAGMA synchronous`)
		return err
	})
	if err != nil || level < full {
		t.Errorf("synchronous is %d, %v", level, err)
	}
}
