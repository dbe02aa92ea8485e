package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// purgeBatch keeps each deleting transaction short, so that presses do not wait.
const purgeBatch = 200

// PurgeGames deletes the games that have been idle since before and that their
// kind does not keep, and whatever else has been idle as long.
func (s *Store) PurgeGames(ctx context.Context, before time.Time) error {
	for _, t := range schema.Tables() {
		for deleted := int64(purgeBatch); t.PurgeIdle != "" && deleted == purgeBatch; {
			err := s.write(ctx, "purge "+t.Name, func(db *sqldb.Session) (err error) {
				deleted, err = db.Change(t.PurgeIdle, before, purgeBatch)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Servers lists every stored server.
func (s *Store) Servers(ctx context.Context) ([]game.GuildID, error) {
	return sqldb.List[game.GuildID](s.read(ctx, "list servers"), `SELECT guild_id FROM servers`)
}

// MarkLeft records that the bot is absent from exactly these servers. A server that was already marked keeps its earlier time.
func (s *Store) MarkLeft(ctx context.Context, absent map[game.GuildID]bool, now time.Time) error {
	return s.write(ctx, "mark servers left", func(db *sqldb.Session) error {
		marked, err := sqldb.List[game.GuildID](db, `SELECT guild_id FROM servers WHERE left_at <> 0`)
		if err != nil {
			return err
		}
		for _, id := range marked {
			if absent[id] {
				continue
			}
			if err := db.Exec(`UPDATE servers SET left_at = 0 WHERE guild_id = $1`, id); err != nil {
				return err
			}
		}
		for id := range absent {
			if err := db.Exec(`UPDATE servers SET left_at = $2 WHERE guild_id = $1 AND left_at = 0`, id, now); err != nil {
				return err
			}
		}
		return nil
	})
}

// PurgeServers deletes the settings and members of servers left by that time.
func (s *Store) PurgeServers(ctx context.Context, leftBy time.Time) error {
	return s.write(ctx, "purge servers", func(db *sqldb.Session) error {
		db.Erases = true // This ends each run of retention, and so also covers the purged games.
		for _, t := range slices.Backward(schema.Tables()) {
			if t.PurgeServer == "" {
				continue
			}
			if err := db.Exec(t.PurgeServer, leftBy); err != nil {
				return err
			}
		}
		return nil
	})
}
