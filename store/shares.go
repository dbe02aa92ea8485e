package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// ClaimShare reserves the one share of a game in a channel for an interaction.
// A challenge or a request for help is a share too. It fails with refusal if another interaction has it.
func (s *Store) ClaimShare(ctx context.Context, g game.Game, channel game.ChannelID, interaction game.ID, refusal error) error {
	return s.write(ctx, "claim share", func(db *sqldb.Session) error {
		claimed, err := db.Change(`
			INSERT INTO shares AS claim (user_id, game_id, channel_id, interaction_id) VALUES ($1, $2, $3, $4)
			ON CONFLICT (user_id, game_id, channel_id) DO UPDATE SET interaction_id = $4 WHERE claim.interaction_id = $4`,
			g.Owner, g.ID, channel, interaction)
		if err == nil && claimed == 0 {
			return refusal
		}
		return err
	})
}

// ReleaseShare gives back a claim whose message never appeared.
func (s *Store) ReleaseShare(ctx context.Context, player game.UserID, interaction game.ID) error {
	return s.exec(ctx, "release share", `DELETE FROM shares WHERE user_id = $1 AND interaction_id = $2`, player, interaction)
}
