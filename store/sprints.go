package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// recordSprint saves a sprint's result, or raises it after a press that was handled late.
func recordSprint(db *sqldb.Session, ending game.Ending) error {
	g := ending.Game
	if !g.Kind().Series {
		return nil
	}
	return db.Exec(`
		INSERT INTO sprints (user_id, variant, started_at, game_id, solved) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (user_id, variant, started_at, game_id) DO UPDATE SET solved = $5`, g.Owner, g.Variant, g.StartedAt, g.ID, g.State().Cleared)
}

// BestSprint returns the most boards that a player has solved in a sprint of a variant, leaving one game out.
func (s *Store) BestSprint(ctx context.Context, v game.Variant, player game.UserID, except game.ID) (int, error) {
	return sqldb.One[int](s.read(ctx, "load best sprint"), `SELECT COALESCE(MAX(solved), 0) FROM sprints WHERE user_id = $1 AND variant = $2 AND game_id <> $3`, player, v, except)
}
