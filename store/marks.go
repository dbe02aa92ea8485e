package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// scrambled returns a mark: a hash by which the store recognises a player who has deleted their data, for one purpose.
func scrambled(text string) string {
	digest := sha256.Sum256([]byte(text))
	return hex.EncodeToString(digest[:])
}

// hiddenMark keeps a player hidden in one server.
func hiddenMark(guild game.GuildID, player game.UserID) string {
	return scrambled(fmt.Sprintf("hidden %d %d", guild, player))
}

// seenMark keeps a player from a second ranked attempt at a game's puzzle.
func seenMark(g game.Game) string {
	return scrambled(fmt.Sprintf("seen %s %d %d", g.Variant.Name(), g.Puzzle, g.Owner))
}

// markSeen marks the puzzles that a player has opened and that are still today's in some zone.
func markSeen(db *sqldb.Session, player game.UserID, now time.Time) error {
	seen, err := sqldb.List[game.Game](db, `
		SELECT owner_id AS owner, variant, puzzle FROM games WHERE owner_id = $1 AND puzzle >= $2`, player, game.EarliestPuzzle(now))
	for _, g := range seen {
		if err := db.Exec(`INSERT INTO seen_marks (puzzle, digest) VALUES ($1, $2) ON CONFLICT DO NOTHING`, g.Puzzle, seenMark(g)); err != nil {
			return err
		}
	}
	return err
}

// withoutSeen leaves out the dailies that their player had opened before deleting their data.
func withoutSeen(db sqldb.Reader, dailies []game.Game) (unseen []game.Game, err error) {
	for _, g := range dailies {
		seen, err := sqldb.One[bool](db, `SELECT 1 FROM seen_marks WHERE puzzle = $1 AND digest = $2`, g.Puzzle, seenMark(g))
		if err != nil {
			return nil, err
		}
		if !seen {
			unseen = append(unseen, g)
		}
	}
	return unseen, nil
}
