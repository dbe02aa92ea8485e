package schema

import (
	"context"
	"database/sql"
	"errors"

	"clocksbot/store/internal/sqldb"
)

// ErrNoData marks a database that has had no migration.
var ErrNoData = errors.New("it holds no data yet")

// A Snapshot is one moment of a store of any released format. Reading it writes
// nothing, to the store or beside it.
type Snapshot struct {
	*sqldb.Session
	Format int
	// CheckUnchanged fails if the reads so far may not have seen one moment.
	CheckUnchanged func() error

	db *sql.DB
	tx *sql.Tx
}

// NewSnapshot takes over db, and closes it if it fails.
func NewSnapshot(ctx context.Context, db *sql.DB, onPostgres bool) (*Snapshot, error) {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s := &Snapshot{Session: sqldb.NewSession(ctx, tx), CheckUnchanged: func() error { return nil }, db: db, tx: tx}
	s.Postgres = onPostgres
	if s.Format, err = Version(s.Session); err == nil && s.Format == 0 {
		err = ErrNoData
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close reports no error, since the store was only read.
func (s *Snapshot) Close() {
	_ = s.tx.Rollback()
	_ = s.db.Close()
}
