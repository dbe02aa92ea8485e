package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// UpdateGame saves the one step that rule adds, if any, and with it the verdict
// or the ending that it brings, and the keys that are crossed out.
// It returns the game as stored, even when rule
// refuses. An interaction that has made its step already changes nothing and succeeds.
func (s *Store) UpdateGame(ctx context.Context, id, interaction game.ID, rule func(game.Game) (game.Game, error)) (game.Game, error) {
	return s.writeGame(ctx, "save game", id, func(db *sqldb.Session, g game.Game) (game.Game, error) {
		next, refusal := rule(g)
		if refusal != nil {
			return g, unlessRedelivered(db, id, interaction, refusal)
		}
		if len(next.Log) == len(g.Log) && next.LastStep == g.LastStep {
			if next.Crossed == g.Crossed {
				return g, nil
			}
			g.Crossed = next.Crossed
			return g, db.Exec(`UPDATE games SET crossed = $2 WHERE id = $1`, id, g.Crossed)
		}
		if saved, err := saveStep(db, next, interaction); !saved {
			return g, err
		}
		// A rated board can be lost before its game ends.
		if g.Kind().Rated && g.Verdict() == game.Undecided && next.Verdict() != game.Undecided {
			if err := rateBoard(db, next); err != nil {
				return g, err
			}
		}
		return endIfOver(db, next, next.ActedAt)
	})
}

func unlessRedelivered(db *sqldb.Session, id, interaction game.ID, refusal error) error {
	redelivered, err := sqldb.One[bool](db, `SELECT 1 FROM steps WHERE game_id = $1 AND interaction_id = $2`, id, interaction)
	if err != nil || redelivered {
		return err
	}
	return refusal
}

// saveStep saves the last step of g, or the repeat of it, unless the interaction has made one before.
func saveStep(db *sqldb.Session, g game.Game, interaction game.ID) (bool, error) {
	var author game.UserID
	if g.Kind().Shared {
		author = g.Authors[len(g.Authors)-1].ID
	}
	inserted, err := db.Change(`
		INSERT INTO steps (game_id, interaction_id, seq, user_id, made_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`, g.ID, interaction, len(g.Log)-1, author, g.ActedAt)
	if err != nil || inserted == 0 {
		return false, err
	}
	err = db.Exec(`UPDATE games SET log = $2, acted_at = $3, channel_id = $4, last_step_id = $5, unshown = 0, crossed = $6 WHERE id = $1`,
		g.ID, g.Log, g.ActedAt, g.Channel, interaction, g.Crossed)
	if err == nil && g.Kind().TimedByPresses { // Its step may move the deadline, or reopen it.
		err = db.Exec(`UPDATE games SET deadline_at = $2, ended = 0 WHERE id = $1`, g.ID, g.Deadline)
	}
	return err == nil, err
}

// SetUnshown notes whether the answer to an interaction was lost, if it made the game's last step.
func (s *Store) SetUnshown(ctx context.Context, id, interaction game.ID, unshown bool) error {
	return s.exec(ctx, "note delivery", `UPDATE games SET unshown = $3 WHERE id = $1 AND last_step_id = $2`, id, interaction, unshown)
}
