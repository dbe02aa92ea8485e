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

// MarkLeft records that the bot is in these servers, and has left every other. A server that was already marked keeps its earlier time.
func (s *Store) MarkLeft(ctx context.Context, present []game.GuildID, now time.Time) error {
	present = slices.Sorted(slices.Values(present))
	type server struct {
		ID     game.GuildID
		LeftAt time.Time
	}
	return s.write(ctx, "mark servers left", func(db *sqldb.Session) error {
		stored, err := sqldb.List[server](db, `SELECT guild_id AS id, left_at FROM servers ORDER BY guild_id`)
		if err != nil {
			return err
		}
		for _, server := range stored {
			switch _, isPresent := slices.BinarySearch(present, server.ID); {
			case isPresent && !server.LeftAt.IsZero():
				err = db.Exec(`UPDATE servers SET left_at = 0 WHERE guild_id = $1`, server.ID)
			case !isPresent && server.LeftAt.IsZero():
				err = db.Exec(`UPDATE servers SET left_at = $2 WHERE guild_id = $1`, server.ID, now)
			}
			if err != nil {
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
