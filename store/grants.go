package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

// GrantsIn lists the roles that the bot has given in a server.
func (s *Store) GrantsIn(ctx context.Context, guild game.GuildID) ([]news.Grant, error) {
	return s.grants(ctx, `guild_id = $1`, int64(guild))
}

// GrantsTo lists the roles that the bot has given to a player.
func (s *Store) GrantsTo(ctx context.Context, player game.UserID) ([]news.Grant, error) {
	return s.grants(ctx, `user_id = $1`, int64(player))
}

func (s *Store) grants(ctx context.Context, condition string, id int64) ([]news.Grant, error) {
	return sqldb.List[news.Grant](s.read(ctx, "list role grants"), `
		SELECT guild_id AS guild, user_id AS player, role_id AS role, week FROM role_grants WHERE `+condition+` ORDER BY 1, 2, 3`, id)
}

// SaveGrant records a grant, unless the player has deleted their data.
func (s *Store) SaveGrant(ctx context.Context, g news.Grant) error {
	return s.exec(ctx, "save role grant", `
		INSERT INTO role_grants (guild_id, user_id, role_id, week)
		SELECT guild_id, user_id, CAST($3 AS BIGINT), CAST($4 AS BIGINT) FROM members WHERE guild_id = $1 AND user_id = $2
		ON CONFLICT (guild_id, user_id, role_id) DO UPDATE SET week = excluded.week`, g.Guild, g.Player, g.Role, g.Week)
}

// ForgetGrant records that a player no longer has a role from the bot.
func (s *Store) ForgetGrant(ctx context.Context, g news.Grant) error {
	return s.exec(ctx, "forget role grant", `DELETE FROM role_grants WHERE guild_id = $1 AND user_id = $2 AND role_id = $3`, g.Guild, g.Player, g.Role)
}
