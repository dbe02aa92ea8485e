package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

func TestAStoreThatIsMigratedWhileItIsOpenTakesNoMoreWrites(t *testing.T) {
	t.Parallel()
	ctx, location := t.Context(), storetest.Location(t)
	s := storetest.Open(t, location)
	g := createGame(t, s, 1)
	storetest.Exec(t, storetest.Connect(t, location), "UPDATE schema_version SET version = version + 1")
	before := storetest.Dump(t, location)

	_, pressing := press(ctx, s, g.ID, 1)
	for what, err := range map[string]error{"a press": pressing, "Delete": s.DeletePlayer(ctx, alice.ID, time.Now()), "a new member": s.RememberMember(ctx, 1, alice)} {
		if !errors.Is(err, store.ErrNewer) || !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("%s gave %v", what, err)
		}
	}
	if err := s.Ping(ctx); !errors.Is(err, store.ErrNewer) {
		t.Errorf("Ping gave %v", err)
	}
	if diff := cmp.Diff(before, storetest.Dump(t, location)); diff != "" {
		t.Error(diff)
	}
}

func TestAWriteThatWaitedForAMigrationIsRefused(t *testing.T) {
	if storetest.PostgresURL() == "" {
		t.Skip("SQLite's writers take turns at the whole file")
	}
	t.Parallel()
	location := storetest.Location(t)
	s, db := storetest.Open(t, location), storetest.Connect(t, location)
	g := createGame(t, s, 1)
	migration, err := db.Begin()
	check(t, err)
	_, err = migration.Exec("LOCK TABLE schema_version; UPDATE schema_version SET version = version + 1")
	check(t, err)

	refusals := make(chan error, 2)
	go func() { refusals <- s.DeletePlayer(t.Context(), alice.ID, time.Now()) }()
	go func() {
		_, err := press(t.Context(), s, g.ID, 1)
		refusals <- err
	}()
	for waiting := 0; waiting+len(refusals) < cap(refusals); {
		check(t, migration.QueryRow("SELECT COUNT(*) FROM pg_locks WHERE relation = 'schema_version'::regclass AND NOT granted").Scan(&waiting))
	}
	check(t, migration.Commit())
	for range cap(refusals) {
		if err := <-refusals; !errors.Is(err, store.ErrNewer) {
			t.Errorf("got %v", err)
		}
	}
}
