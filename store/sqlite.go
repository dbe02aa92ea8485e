package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"clocksbot/internal/game"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	sqliteReaders = 4
	sqliteTables  = `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`

	busyTimeout   = "_pragma=busy_timeout(10000)"
	readerOptions = busyTimeout + "&_pragma=query_only(1)"
	// secure_delete zeroes deleted rows, so that Delete leaves nothing in free pages.
	writerOptions = busyTimeout + "&mode=rw&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=journal_size_limit(16777216)"
)

// sqliteEngine has one writer and a small pool of readers.
type sqliteEngine struct {
	readers  *sql.DB
	prepared *statementCache
	writer   *batchWriter
}

func openSQLite(ctx context.Context, path string) (engine, error) {
	if err := checkPath(path); err != nil {
		return nil, err
	}
	if err := ensureFile(path); err != nil {
		return nil, fmt.Errorf("%w; %s", err, writableFix)
	}
	if err := inspectFile(ctx, path, busyTimeout+"&mode=ro", checkBeforeUse); err != nil {
		return nil, explainSQLite(err)
	}
	readers, err := sql.Open("sqlite", sqliteDSN(path, readerOptions))
	if err != nil {
		return nil, err
	}
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	return &sqliteEngine{
		readers:  readers,
		prepared: &statementCache{prepare: readers.PrepareContext},
		writer:   newBatchWriter(sqliteDSN(path, writerOptions)),
	}, nil
}

func sqliteDSN(path, options string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(filepath.Clean(path))}).EscapedPath() + "?" + options
}

func describeSQLite(path string) string {
	if scheme, _, isURL := strings.Cut(path, "://"); isURL {
		return scheme + "://…"
	}
	if mayHoldPassword(path) {
		return "(a name that may hold a password)"
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// ensureFile creates a missing file, for its owner's eyes only.
func ensureFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	if err := createFile(path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func createFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// inspectFile refuses a file through a read-only connection, since merely
// opening one for writing can change it.
func inspectFile(ctx context.Context, path, options string, check func(*session) error) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("it is a folder; name a file, such as %s", filepath.Join(path, "clocks.db"))
	}
	db, err := sql.Open("sqlite", sqliteDSN(path, options))
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()     // It was only read.
	snapshot, err := db.BeginTx(ctx, nil) // Another process may be creating the tables.
	if err != nil {
		return err
	}
	defer snapshot.Rollback()
	s := &session{ctx: ctx, db: snapshot}
	if err := check(s); err != nil {
		return err
	}
	version, err := schemaVersion(s, sqliteTables)
	if err != nil || version > 0 {
		return err
	}
	tables, err := list(s, sqliteTables, nil, column[string])
	if len(tables) > 0 {
		return errForeign
	}
	return err
}

const writableFix = "make the folder and the files in it writable by this user, or choose another place"

// explainSQLite adds the fix to the failures that an operator can mend.
func explainSQLite(err error) error {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return errCorrupt
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN:
		return fmt.Errorf("%w; %s", err, writableFix)
	}
	return err
}

// sqliteCode returns the primary result code within err, or zero.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

func (e *sqliteEngine) run(ctx context.Context, work func(*session) error) error {
	return work(&session{ctx: ctx, db: e.prepared})
}

func (e *sqliteEngine) transact(ctx context.Context, work func(*session) error) error {
	return e.writer.submit(ctx, work)
}

// tryStep declines, since nothing is quicker than a batch.
func (e *sqliteEngine) tryStep(context.Context, game.ID, game.ID, func(game.Game) (game.Game, error)) (game.Game, bool) {
	return game.Game{}, false
}

// lockSchema has nothing to do: every transaction holds the file's write lock.
func (e *sqliteEngine) lockSchema(*session) error { return nil }

func (e *sqliteEngine) tablesQuery() string { return sqliteTables }

func (e *sqliteEngine) dialect(query string) string {
	return strings.ReplaceAll(query, "/* WITHOUT ROWID */", "WITHOUT ROWID")
}

// close closes the writer last, which folds the write-ahead log into the file.
func (e *sqliteEngine) close() error { return errors.Join(e.readers.Close(), e.writer.close()) }
