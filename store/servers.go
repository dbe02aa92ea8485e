package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// loadServer returns a blank server for one that is not stored.
func loadServer(db sqldb.Reader, id game.GuildID) (game.Server, error) {
	server := game.Server{ID: id}
	_, err := sqldb.Get(db, &server, `
		SELECT zone, post_channel_id AS "post.channel", post_time AS "post.time", post_locale AS "post.locale", post_due_at AS "post.due_at",
			post_claimed AS "post.claimed", post_claimed_at AS "post.claimed_at", post_failure AS "post.failure", post_failed_at AS "post.failed_at",
			post_role_id AS "post.role", post_doubted_at AS "post.doubt.since", post_repeats AS "post.doubt.repeats"
		FROM servers WHERE guild_id = $1 /* FOR UPDATE */`, id)
	return server, err
}

// lockServer stores a server if it is new, and holds it until the transaction ends.
func lockServer(db *sqldb.Session, id game.GuildID) (game.Server, error) {
	if err := db.Exec(`INSERT INTO servers (guild_id) VALUES ($1) ON CONFLICT DO NOTHING`, id); err != nil {
		return game.Server{}, err
	}
	return loadServer(db, id)
}

// Server returns a server, which is blank if it is not stored.
func (s *Store) Server(ctx context.Context, id game.GuildID) (game.Server, error) {
	return loadServer(s.read(ctx, "load server"), id)
}

func saveServer(db *sqldb.Session, server game.Server) error {
	p := server.Post
	return db.Exec(`
		UPDATE servers SET zone = $2, post_channel_id = $3, post_time = $4, post_locale = $5, post_due_at = $6,
			post_claimed = $7, post_claimed_at = $8, post_failure = $9, post_failed_at = $10, post_role_id = $11,
			post_doubted_at = $12, post_repeats = $13
		WHERE guild_id = $1`,
		server.ID, server.Zone.Name(), p.Channel, p.Time, p.Locale, p.DueAt, p.Claimed, p.ClaimedAt, p.Failure, p.FailedAt, p.Role,
		p.Doubt.Since, p.Doubt.Repeats)
}

// DueServers lists servers whose daily post needs attention. Retries come first,
// since their time runs out, and then the longest due.
func (s *Store) DueServers(ctx context.Context, now time.Time, limit int) ([]game.GuildID, error) {
	return sqldb.List[game.GuildID](s.read(ctx, "list due servers"), `
		SELECT guild_id FROM servers WHERE post_due_at BETWEEN 1 AND $1 OR post_due_at > $3
		ORDER BY post_claimed_at DESC, post_due_at, guild_id LIMIT $2`, now, limit, now.Add(game.PostHorizon))
}

// DevelopmentServer returns the server that holds an application's commands, or
// zero if they are global.
func (s *Store) DevelopmentServer(ctx context.Context, application int64) (game.GuildID, error) {
	return sqldb.One[game.GuildID](s.read(ctx, "load development server"), `SELECT guild_id FROM development_servers WHERE application_id = $1`, application)
}

// SetDevelopmentServer saves what [Store.DevelopmentServer] returns.
func (s *Store) SetDevelopmentServer(ctx context.Context, application int64, guild game.GuildID) error {
	return s.exec(ctx, "save development server", `
		INSERT INTO development_servers (application_id, guild_id) VALUES ($1, $2)
		ON CONFLICT (application_id) DO UPDATE SET guild_id = excluded.guild_id`, application, guild)
}
