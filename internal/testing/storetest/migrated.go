package storetest

import (
	"os"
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
	return fromTemplate(t, "empty", func(path string) error {
		s, err := store.Open(t.Context(), path)
		if err != nil {
			return err
		}
		return s.Close()
	})
}

// Upgraded returns a store of the kind under test that holds a fixture's data in today's format.
func Upgraded(t testing.TB, fixture string) string {
	t.Helper()
	fill := func(location string) error { return store.Copy(t.Context(), fixture, location, nil) }
	if PostgresURL() == "" {
		return fromTemplate(t, fixture, fill)
	}
	location := Location(t)
	check(t, fill(location))
	return location
}

var templates = struct {
	sync.Mutex
	byName map[string][]byte
}{byName: map[string][]byte{}}

// fromTemplate returns the path of a new data file. Only the first call with a name runs create, and later ones get a copy of its file.
func fromTemplate(t testing.TB, name string, create func(path string) error) string {
	t.Helper()
	templates.Lock()
	defer templates.Unlock()
	path := File(t)
	if data, ok := templates.byName[name]; ok {
		check(t, os.WriteFile(path, data, 0o600))
		return path
	}
	check(t, create(path))
	data, err := os.ReadFile(path)
	check(t, err)
	templates.byName[name] = data
	return path
}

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
