package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"clocksbot/internal/safe"
	"clocksbot/store/internal/sqldb"
)

const maxBatch = 256

var errClosed = errors.New("it is closed")

// A batchWriter owns SQLite's one writing connection. It commits whatever has
// queued meanwhile in one transaction, so that many writes share one sync to
// disk and none waits for a timer.
type batchWriter struct {
	path    string
	queue   chan *queuedWrite
	stopped chan error
	format  int // the latest format that may be written, or zero for any

	mu     sync.RWMutex // held for reading while sending to queue
	closed bool

	// The rest belongs to the run goroutine.
	logHoldsErased bool // It begins true, because the last process may have been killed just after a deletion.

	files openFiles

	// These are nil while it is disconnected.
	db         *sql.DB
	conn       *sql.Conn
	statements *statementCache
}

type queuedWrite struct {
	ctx  context.Context
	work func(*sqldb.Session) error
	err  error
	done chan struct{}
}

func newBatchWriter(path string) *batchWriter {
	w := &batchWriter{path: path, logHoldsErased: true, queue: make(chan *queuedWrite, maxBatch), stopped: make(chan error, 1)}
	go w.run()
	return w
}

// submit returns once work is on disk or has failed.
func (w *batchWriter) submit(ctx context.Context, work func(*sqldb.Session) error) error {
	write := &queuedWrite{ctx: ctx, work: work, done: make(chan struct{})}
	w.mu.RLock()
	if w.closed {
		w.mu.RUnlock()
		return sqldb.Unavailable(errClosed)
	}
	w.queue <- write
	w.mu.RUnlock()
	<-write.done
	return write.err
}

func (w *batchWriter) stop() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil
	}
	w.closed = true
	close(w.queue)
	return <-w.stopped
}

func (w *batchWriter) run() {
	var retry <-chan time.Time
	for {
		var batch []*queuedWrite
		select {
		case first, open := <-w.queue:
			if !open {
				w.stopped <- w.disconnect()
				return
			}
			batch = append(batch, first)
		case <-retry:
			retry = nil
		}
		for len(batch) < maxBatch && len(w.queue) > 0 {
			batch = append(batch, <-w.queue)
		}
		w.commit(slices.Clone(batch))
		if w.logHoldsErased && retry == nil && !w.emptyLog() {
			retry = time.After(time.Second)
		}
		for _, write := range batch {
			close(write.done)
		}
	}
}

// emptyLog moves the write-ahead log into the data file, so that neither keeps an old copy of an erased row.
// It reports false if a long reader, such as a backup, is in the way. Presses must not wait for that.
func (w *batchWriter) emptyLog() bool {
	if w.conn == nil || w.files.checkInPlace() != nil {
		return false
	}
	db := sqldb.NewSession(context.Background(), w.conn)
	if db.Exec(`PRAGMA busy_timeout = 20`) != nil {
		return false
	}
	outcome, err := sqldb.One[struct{ Busy, Log, Checkpointed int }](db, `PRAGMA wal_checkpoint(TRUNCATE)`)
	err = errors.Join(err, db.Exec(`PRAGMA `+patience))
	w.logHoldsErased = outcome.Busy != 0 || err != nil
	return !w.logHoldsErased
}

// commit sets the error of every write. A write that fails after changing
// something is rare, so rather than pay for a savepoint on each, the others
// are rolled back with it and run again.
func (w *batchWriter) commit(batch []*queuedWrite) {
	if err := w.files.checkInPlace(); err != nil { // The connection is kept, so that a file which is put back works again.
		failAll(batch, err)
		return
	}
	for len(batch) > 0 {
		var spoiler int
		err := safe.Do(func() (err error) { // Even a panic in the driver must not end the writer.
			spoiler, err = w.attempt(batch)
			return err
		})
		if err != nil {
			failAll(batch, err)
			// Closing the connection rolls back. The next batch connects again, and so notices if the file has been repaired.
			_ = w.disconnect()
			return
		}
		if spoiler < 0 {
			return
		}
		batch = slices.Delete(batch, spoiler, spoiler+1)
	}
}

func failAll(batch []*queuedWrite, err error) {
	for _, write := range batch {
		write.err = sqldb.Unavailable(err)
	}
}

// attempt commits the batch and returns -1, or rolls it back and returns the
// index of the write that spoiled it.
func (w *batchWriter) attempt(batch []*queuedWrite) (int, error) {
	if err := w.connect(); err != nil {
		return 0, err
	}
	if err := w.control("BEGIN IMMEDIATE"); err != nil {
		return 0, err
	}
	if err := w.checkFormat(); err != nil {
		return 0, err
	}
	for i, write := range batch {
		s := sqldb.NewSession(write.ctx, w.statements)
		write.err = sqldb.RunWork(s, write.work)
		w.logHoldsErased = w.logHoldsErased || s.Erases
		if resultCode(write.err) == sqlite3.SQLITE_READONLY { // A connection stays read-only even once the file can be written again.
			return 0, write.err
		}
		if write.err != nil && (s.Changed() || errors.Is(write.err, sqldb.ErrUnavailable)) {
			if w.control("ROLLBACK") != nil { // SQLite may have rolled back by itself.
				_ = w.disconnect()
			}
			return i, nil
		}
	}
	if w.files[w.path+"-wal"] == nil { // The log exists only once a transaction has begun.
		w.files = noteOpenFiles(w.path)
	}
	return -1, w.control("COMMIT")
}

func (w *batchWriter) checkFormat() error {
	if w.format == 0 {
		return nil
	}
	stored, err := sqldb.One[int](sqldb.NewSession(context.Background(), w.statements), sqldb.FormatQuery)
	if err != nil {
		return err
	}
	return sqldb.CheckFormat(stored, w.format)
}

func (w *batchWriter) control(statement string) error {
	_, err := w.statements.ExecContext(context.Background(), statement)
	return err
}

func (w *batchWriter) connect() error {
	if w.conn != nil {
		return nil
	}
	db, err := sql.Open("sqlite", dsnOf(w.path, writerOptions))
	if err != nil {
		return err
	}
	conn, err := db.Conn(context.Background())
	// SQLite does not apply the busy timeout when two processes switch a new file to WAL at once, so retry here.
	for tries := 0; resultCode(err) == sqlite3.SQLITE_BUSY && tries < 5; tries++ {
		time.Sleep(20 * time.Millisecond)
		conn, err = db.Conn(context.Background())
	}
	if err != nil {
		return errors.Join(err, db.Close())
	}
	w.db, w.conn, w.statements = db, conn, &statementCache{prepare: conn.PrepareContext}
	return nil
}

func (w *batchWriter) disconnect() error {
	if w.conn == nil {
		return nil
	}
	err := errors.Join(w.statements.close(), w.conn.Close(), w.db.Close())
	w.db, w.conn, w.statements = nil, nil, nil
	delete(w.files, w.path+"-wal") // SQLite removes the log with its last connection.
	return err
}

// openFiles are a data file and its write-ahead log, as they were when SQLite opened them.
type openFiles map[string]fs.FileInfo

func noteOpenFiles(path string) openFiles {
	files := openFiles{}
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err == nil {
			files[name] = info
		}
	}
	return files
}

// checkInPlace fails if a file has been removed, replaced or emptied.
// SQLite would go on writing, and all of that would be lost at the next start.
func (files openFiles) checkInPlace() error {
	for name, opened := range files {
		now, err := os.Stat(name)
		emptied := err == nil && now.Size() == 0 && opened.Size() > 0 && !strings.HasSuffix(name, "-wal")
		if err != nil || !os.SameFile(opened, now) || emptied {
			return fmt.Errorf("%s was removed, replaced or emptied while the bot was using it; stop the bot, and see `bot restore`", name)
		}
	}
	return nil
}
