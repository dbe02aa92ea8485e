package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
)

// pendingPuzzle is the SQL for game.Player.Pending of the row p, at the time $2.
// The bound on the puzzle only spares it the history: no older game can still count.
const pendingPuzzle = `COALESCE((
	SELECT MIN(puzzle) FROM games
	WHERE owner_id = p.user_id AND mode = 'daily' AND puzzle > p.opened - 4 AND ended = 0 AND deadline_at > $2), 0)`

// loadPlayer returns a blank player for one who is not stored.
func loadPlayer(db *session, id game.UserID, now time.Time) (game.Player, error) {
	p := game.Player{ID: id}
	_, err := db.get(`SELECT `+summaryColumns+`, zone, unlisted, opened, earliest, `+pendingPuzzle+` FROM players p WHERE user_id = $1`,
		args{id, now}, append(summaryFields(&p.Summary), (*zoneName)(&p.Zone), &p.Unlisted, &p.Opened, &p.Floor, &p.Pending)...)
	return p, err
}

// lockPlayer creates the player's row if need be, and locks it.
func lockPlayer(db *session, id game.UserID) error {
	var locked game.UserID
	const lock = `SELECT user_id FROM players WHERE user_id = $1 /* FOR UPDATE */`
	if found, err := db.get(lock, args{id}, &locked); err != nil || found {
		return err
	}
	return db.exec(`INSERT INTO players (user_id) VALUES ($1) ON CONFLICT (user_id) DO UPDATE SET user_id = $1`, id)
}

// Player returns a player, who is blank if they are not stored.
func (s *Store) Player(ctx context.Context, id game.UserID, now time.Time) (p game.Player, err error) {
	err = s.read(ctx, "load player", func(db *session) error {
		p, err = loadPlayer(db, id, now)
		return err
	})
	return p, err
}

// UpdatePlayer saves the settings and the new games that rule returns. A move
// westward also gives the player's open dailies the later deadline of that zone.
func (s *Store) UpdatePlayer(ctx context.Context, id game.UserID, now time.Time,
	rule func(game.Player) (game.Player, []game.Game, error),
) (p game.Player, opened []game.Game, err error) {
	err = s.write(ctx, "save player", func(db *session) error {
		if err := lockPlayer(db, id); err != nil {
			return err
		}
		before, err := loadPlayer(db, id, now)
		if err != nil {
			return err
		}
		if p, opened, err = rule(before); err != nil {
			return err
		}
		for _, g := range opened {
			if err := insertGame(db, g); err != nil {
				return err
			}
		}
		if p.Zone.Name() != before.Zone.Name() {
			if err := extendDeadlines(db, p, now); err != nil {
				return err
			}
		}
		return db.exec(`UPDATE players SET zone = $2, unlisted = $3, opened = $4, earliest = $5 WHERE user_id = $1`,
			id, p.Zone.Name(), p.Unlisted, p.Opened, p.Floor)
	})
	return p, opened, err
}

func extendDeadlines(db *session, p game.Player, now time.Time) error {
	open, err := list(db, `SELECT puzzle FROM games WHERE owner_id = $1 AND ended = 0 AND mode = 'daily' AND deadline_at > $2`,
		args{p.ID, now}, column[game.Puzzle])
	if err != nil {
		return err
	}
	for _, puzzle := range open {
		err := db.exec(`
			UPDATE games SET deadline_at = $3
			WHERE owner_id = $1 AND puzzle = $2 AND mode = 'daily' AND ended = 0 AND deadline_at < $3`,
			p.ID, puzzle, p.Deadline(puzzle))
		if err != nil {
			return err
		}
	}
	return nil
}
