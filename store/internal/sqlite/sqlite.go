// Package sqlite is the engine for a data file. It also checks such a file, backs it up and restores it.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"clocksbot/store/internal/sqldb"
)

const (
	readerConnections = 4

	patience    = "busy_timeout(10000)"
	busyTimeout = "_pragma=" + patience
	// All connections share one page cache, and only one that has reached its own size takes pages from the others.
	// A reader with a larger size could be left with too few pages for a join, and would read them again for every row.
	readerOptions = busyTimeout + "&_pragma=query_only(1)&_pragma=cache_size(4)"
	// secure_delete zeroes deleted rows, so that Delete leaves nothing in free pages.
	writerOptions = busyTimeout + "&mode=rw&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=journal_size_limit(16777216)"
)

// engine has one writer and a small pool of readers.
type engine struct {
	readers  *sql.DB
	prepared *statementCache
	writer   *batchWriter
}

// Open opens a data file, and creates it if it is missing. A file that is damaged, newer or not ours is refused untouched.
func Open(ctx context.Context, path string) (sqldb.Engine, error) {
	if err := CheckPath(path); err != nil {
		return nil, err
	}
	if err := CheckNotRemoved(path); err != nil {
		return nil, err
	}
	if err := ensureFile(path); err != nil {
		return nil, fmt.Errorf("%w; %s", err, writableFix)
	}
	if err := inspectFile(ctx, path, busyTimeout+"&mode=ro", checkBeforeUse); err != nil {
		return nil, Explain(err)
	}
	readers, err := sql.Open("sqlite", dsnOf(path, readerOptions))
	if err != nil {
		return nil, err
	}
	readers.SetMaxOpenConns(readerConnections)
	readers.SetMaxIdleConns(readerConnections)
	return &engine{
		readers:  readers,
		prepared: &statementCache{prepare: readers.PrepareContext},
		writer:   newBatchWriter(RealPath(path)),
	}, nil
}

func dsnOf(path, options string) string {
	return fileURI(filepath.ToSlash(filepath.Clean(path))) + "?" + options
}

// fileURI gives a path that begins with a slash an empty host. SQLite would
// otherwise take the start of a Windows share, such as //nas/backups, for a host.
func fileURI(path string) string {
	escaped := (&url.URL{Path: path}).EscapedPath()
	if strings.HasPrefix(path, "/") {
		return "file://" + escaped
	}
	return "file:" + escaped
}

func (e *engine) Run(ctx context.Context, work func(*sqldb.Session) error) error {
	return work(sqldb.NewSession(ctx, e.prepared))
}

func (e *engine) Transact(ctx context.Context, work func(*sqldb.Session) error) error {
	return e.writer.submit(ctx, work)
}

func (e *engine) RequireFormat(format int) { e.writer.format = format }

// Close closes the writer last, which folds the write-ahead log into the file.
func (e *engine) Close() error { return errors.Join(e.readers.Close(), e.writer.stop()) }

// A statementCache compiles each query once. It drops cancellation, for which
// the driver would start a goroutine on every statement; the busy timeout
// bounds a wait instead.
type statementCache struct {
	prepare    func(context.Context, string) (*sql.Stmt, error)
	statements sync.Map // from query to *sql.Stmt
}

func (c *statementCache) statement(query string) (*sql.Stmt, error) {
	if cached, ok := c.statements.Load(query); ok {
		return cached.(*sql.Stmt), nil
	}
	statement, err := c.prepare(context.Background(), query)
	if err != nil {
		return nil, err
	}
	if first, lost := c.statements.LoadOrStore(query, statement); lost {
		return first.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (c *statementCache) ExecContext(_ context.Context, query string, values ...any) (sql.Result, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(values...)
}

func (c *statementCache) QueryContext(_ context.Context, query string, values ...any) (*sql.Rows, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(values...)
}

// close releases the statements, which would otherwise keep a connection and its locks alive.
func (c *statementCache) close() (err error) {
	for _, statement := range c.statements.Range {
		err = errors.Join(err, statement.(*sql.Stmt).Close())
	}
	return err
}
