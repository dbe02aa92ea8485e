package store

import (
	"context"

	"clocksbot/internal/game"
)

// UpdateGame saves the one step that rule adds, if any, and with it the verdict
// or the ending that it brings. It returns the game as stored, even when rule
// refuses. An interaction that has made its step already changes nothing and succeeds.
func (s *Store) UpdateGame(ctx context.Context, id, interaction game.ID, rule func(game.Game) (game.Game, error)) (stored game.Game, err error) {
	ctx, cancel := s.limited(ctx)
	defer cancel()
	if next, saved := s.engine.tryStep(ctx, id, interaction, rule); saved {
		return next, nil
	}
	err = s.writeGame(ctx, "save game", id, func(db *session, g game.Game) error {
		stored = g
		next, refusal := rule(stored)
		if refusal != nil {
			return unlessRedelivered(db, id, interaction, refusal)
		}
		if len(next.Log) == len(stored.Log) && next.LastStep == stored.LastStep {
			return nil
		}
		saved, err := saveStep(db, next, interaction)
		if !saved {
			return err
		}
		if err := rateBoard(db, stored, next); err != nil {
			return err
		}
		stored, err = endIfOver(db, next, next.ActedAt)
		return err
	})
	return stored, err
}

func unlessRedelivered(db *session, id, interaction game.ID, refusal error) error {
	var seq int
	redelivered, err := db.get(`SELECT seq FROM steps WHERE game_id = $1 AND interaction_id = $2`, args{id, interaction}, &seq)
	if err != nil || redelivered {
		return err
	}
	return refusal
}

// saveStep saves the last step of g, or the repeat of it, unless the interaction has made one before.
func saveStep(db *session, g game.Game, interaction game.ID) (bool, error) {
	var author game.UserID
	if g.Kind().Shared {
		author = g.Authors[len(g.Authors)-1].ID
	}
	inserted, err := db.change(`
		INSERT INTO steps (game_id, interaction_id, seq, user_id, made_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`, g.ID, interaction, len(g.Log)-1, author, g.ActedAt)
	if err != nil || inserted == 0 {
		return false, err
	}
	err = db.exec(`UPDATE games SET log = $2, acted_at = $3, channel_id = $4, last_step_id = $5, unshown = 0 WHERE id = $1`,
		g.ID, g.Log, g.ActedAt, g.Channel, interaction)
	if err == nil && g.Kind().TimedByPresses { // Its step may move the deadline, or reopen it.
		err = db.exec(`UPDATE games SET deadline_at = $2, ended = 0 WHERE id = $1`, g.ID, g.Deadline)
	}
	return err == nil, err
}

// SetUnshown notes whether the answer to an interaction was lost, if it made the game's last step.
func (s *Store) SetUnshown(ctx context.Context, id, interaction game.ID, unshown bool) error {
	return s.write(ctx, "note delivery", func(db *session) error {
		return db.exec(`UPDATE games SET unshown = $3 WHERE id = $1 AND last_step_id = $2`, id, interaction, unshown)
	})
}
