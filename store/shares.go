package store

import (
	"context"

	"clocksbot/internal/game"
)

// ClaimShare reserves the one share of a daily in a channel for an interaction.
// It fails with game.ErrAlreadyShared if another has it.
func (s *Store) ClaimShare(ctx context.Context, g game.Game, channel game.ChannelID, interaction game.ID) error {
	return s.write(ctx, "claim share", func(db *session) error {
		claimed, err := db.change(`
			INSERT INTO shares (user_id, puzzle, channel_id, interaction_id) VALUES ($1, $2, $3, $4)
			ON CONFLICT (user_id, puzzle, channel_id) DO UPDATE SET interaction_id = $4 WHERE shares.interaction_id = $4`,
			g.Owner, g.Puzzle, channel, interaction)
		if err == nil && claimed == 0 {
			return game.ErrAlreadyShared
		}
		return err
	})
}

// ReleaseShare gives back a claim whose message never appeared.
func (s *Store) ReleaseShare(ctx context.Context, player game.UserID, interaction game.ID) error {
	return s.write(ctx, "release share", func(db *session) error {
		return db.exec(`DELETE FROM shares WHERE user_id = $1 AND interaction_id = $2`, player, interaction)
	})
}
