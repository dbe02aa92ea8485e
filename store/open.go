package store

import (
	"context"
	"errors"
	"fmt"
	"io"

	"clocksbot/internal/game"
	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// Open opens the store at a file path or postgres:// URL, creating and migrating
// it as needed. A corrupt store, or one from a newer version, is refused untouched.
func Open(ctx context.Context, location string) (*Store, error) {
	return OpenWith(ctx, location, func(ID, int) error { return nil })
}

// OpenWith is [Open], but it calls beforeMigration with the id and format of a store that it is about to
// migrate. A data file can be read during that call, but no process can write to it. If the
// call fails, the store keeps its format.
func OpenWith(ctx context.Context, location string, beforeMigration func(id ID, format int) error) (_ *Store, err error) {
	if err := sqlite.CheckNotReadOnly(location); err != nil {
		return nil, fmt.Errorf("open %s: %w", Describe(location), err)
	}
	s := &Store{onPostgres: postgres.IsURL(location), rankings: newRankingQueue(), claim: io.NopCloser(nil)}
	s.engine, err = openEngine(ctx, location, func(engine sqldb.Engine) error {
		if err := s.claimFile(ctx, engine, location); err != nil {
			return err
		}
		return s.report("migrate", engine.Transact(ctx, func(db *sqldb.Session) error {
			return migrate(db, func(format int) error {
				s.created = format == 0
				if s.created || format == schema.Latest() {
					return nil
				}
				return beforeMigration(s.id, format)
			})
		}))
	})
	if err != nil {
		return nil, errors.Join(err, s.claim.Close())
	}
	s.engine.RequireFormat(schema.Latest())
	return s, nil
}

// claimFile marks a data file as in use, and gives it an id. The id has a
// transaction of its own, so that it is in the backup from before a migration.
func (s *Store) claimFile(ctx context.Context, engine sqldb.Engine, location string) error {
	if s.onPostgres {
		return nil
	}
	err := engine.Transact(ctx, func(db *sqldb.Session) (err error) {
		s.id, err = sqlite.Identify(db)
		return err
	})
	if err == nil {
		s.claim, err = sqlite.Claim(location)
	}
	return err
}

// Describe returns a location as it may be shown: in full, but without a password.
func Describe(location string) string {
	if postgres.IsURL(location) {
		return postgres.Describe(location)
	}
	return sqlite.Describe(location)
}

// Resolve is [Describe] with symbolic links followed, so that every way to name a file gives
// the same result. The file need not exist.
func Resolve(location string) string {
	if IsFile(location) && sqlite.CheckPath(location) == nil {
		location = sqlite.RealPath(location)
	}
	return Describe(location)
}

// IsFile reports whether a location names a data file, and not a PostgreSQL database.
func IsFile(location string) bool { return !postgres.IsURL(location) }

// openEngine opens the engine that a location names, and closes it again if prepare fails.
func openEngine(ctx context.Context, location string, prepare func(sqldb.Engine) error) (sqldb.Engine, error) {
	connect := sqlite.Open
	if postgres.IsURL(location) {
		connect = postgres.Open
	}
	engine, err := connect(ctx, location)
	if err == nil {
		if err = prepare(engine); err == nil {
			return engine, nil
		}
		err = errors.Join(sqlite.Explain(err), engine.Close())
	}
	return nil, fmt.Errorf("open %s: %w", Describe(location), err)
}

// openSnapshot begins to read one moment of the store at a location.
func openSnapshot(ctx context.Context, location string) (*schema.Snapshot, error) {
	connect := sqlite.OpenSnapshot
	if postgres.IsURL(location) {
		connect = postgres.OpenSnapshot
	}
	from, err := connect(ctx, location)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", Describe(location), err)
	}
	return from, nil
}

// migrate brings a store to the latest format. It first tells before the format that the store has, which is zero for a new one.
func migrate(db *sqldb.Session, before func(format int) error) error {
	format, err := schema.Lock(db)
	if err != nil {
		return err
	}
	if err := before(format); err != nil {
		return err
	}
	if err := schema.Migrate(db, format, schema.Latest()); err != nil || format >= 16 {
		return err
	}
	return closeDecidedBoards(db)
}

// closeDecidedBoards is the part of migration 16 that needs the rules. An older version that knew nothing of ratings
// may have played a rated board to its end. If that board has a verdict it is rated now, and otherwise it is dropped.
func closeDecidedBoards(db *sqldb.Session) error {
	boards, err := sqldb.List[game.Game](db, selectGames+`WHERE id IN (SELECT open_game_id FROM ratings) AND (log <> '' OR ended = 1)`)
	if err != nil {
		return err
	}
	for _, g := range boards {
		switch {
		case g.Verdict() != game.Undecided:
			err = rateBoard(db, g)
		case g.Ended:
			err = db.ExecAll(sqldb.Args{g.ID}, `UPDATE games SET ranked = 0 WHERE id = $1`, `UPDATE ratings SET open_game_id = 0 WHERE open_game_id = $1`)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
