package storetest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"clocksbot/store"
)

// Migrated is [Location] for a test that leaves the tables as they are. The store
// may have them already, since making them takes longer than most tests do.
func Migrated(t testing.TB) string {
	t.Helper()
	if PostgresURL() != "" {
		return schemaURL(t, schemas.borrow(t))
	}
	path := File(t)
	data, err := emptyFile()
	check(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
	return path
}

var emptyFile = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "storetest")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "empty.db")
	s, err := store.Open(context.Background(), path)
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// A schemaPool reuses PostgreSQL schemas between tests, and drops them all whenever no test is using one.
type schemaPool struct {
	mu     sync.Mutex
	free   []string
	onLoan int
}

var schemas schemaPool

func (p *schemaPool) borrow(t testing.TB) (schema string) {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.free) - 1; last >= 0 {
		schema, p.free = p.free[last], p.free[:last]
	} else {
		schema = createSchema(t)
	}
	p.onLoan++
	t.Cleanup(func() { p.takeBack(t, schema) })
	return schema
}

func (p *schemaPool) takeBack(t testing.TB, schema string) {
	t.Helper()
	onServer(t, `DO $$ DECLARE name TEXT; BEGIN
		FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = '`+schema+`' AND tablename <> 'schema_version' LOOP
			EXECUTE 'DELETE FROM `+schema+`.' || name;
		END LOOP;
	END $$`)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, schema)
	if p.onLoan--; p.onLoan == 0 {
		for _, unused := range p.free {
			dropSchema(t, unused)
		}
		p.free = nil
	}
}
