package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

// loadServer returns a blank server for one that is not stored.
func loadServer(db sqldb.Reader, id game.GuildID) (news.Server, error) {
	server := news.Server{ID: id}
	_, err := sqldb.Get(db, &server, `
		SELECT zone, post_channel_id AS channel, in_thread, post_locale AS locale, post_role_id AS ping, opens_thread, was_on,
			post_time AS "post.time", post_due_at AS "post.next_at", post_last AS "post.last",
			post_tried_at AS "post.tried_at", restored AS "post.restored",
			sent_day AS "sent.day", sent_previous AS "sent.previous", sent_channel_id AS "sent.channel", sent_message_id AS "sent.message",
			thread_owed AS "sent.thread_owed", sent_digest AS "sent.digest", counted_at AS "sent.counted_at",
			role_id AS "role.id", role_from AS "role.from", role_week AS "role.week",
			role_failure AS "role.failure", role_abandoned AS "role.abandoned",
			post_failure, edit_failure, thread_failure, post_failed_at
		FROM servers WHERE guild_id = $1 /* FOR UPDATE */`, id)
	return server, err
}

// lockServer stores a server if it is new, and holds it until the transaction ends.
func lockServer(db *sqldb.Session, id game.GuildID) (news.Server, error) {
	if err := db.Exec(`INSERT INTO servers (guild_id) VALUES ($1) ON CONFLICT DO NOTHING`, id); err != nil {
		return news.Server{}, err
	}
	return loadServer(db, id)
}

// Server returns a server, which is blank if it is not stored.
func (s *Store) Server(ctx context.Context, id game.GuildID) (news.Server, error) {
	return loadServer(s.read(ctx, "load server"), id)
}

// UpdateServer saves and returns what rule makes of a server, and makes some of its tasks due.
func (s *Store) UpdateServer(ctx context.Context, id game.GuildID, rule func(news.Server) news.Server, due ...news.Task) (news.Server, error) {
	return save(ctx, s, "save server", func(db *sqldb.Session) (news.Server, error) {
		server, err := lockServer(db, id)
		if err != nil {
			return server, err
		}
		server = rule(server)
		if err := saveServer(db, server); err != nil {
			return server, err
		}
		return server, wake(db, int64(id), due...)
	})
}

func saveServer(db *sqldb.Session, s news.Server) error {
	return db.Exec(`
		UPDATE servers SET zone = $2, post_channel_id = $3, in_thread = $4, post_locale = $5, post_role_id = $6, opens_thread = $7, was_on = $8,
			post_time = $9, post_due_at = $10, post_last = $11, post_tried_at = $12, restored = $13,
			sent_day = $14, sent_previous = $15, sent_channel_id = $16, sent_message_id = $17, thread_owed = $18, sent_digest = $19, counted_at = $20,
			role_id = $21, role_from = $22, role_week = $23, role_failure = $24, role_abandoned = $25,
			post_failure = $26, edit_failure = $27, thread_failure = $28, post_failed_at = $29
		WHERE guild_id = $1`,
		s.ID, s.Zone.Name(), s.Channel, s.InThread, s.Locale, s.Ping, s.OpensThread, s.WasOn,
		s.Post.Time, s.Post.NextAt, s.Post.Last, s.Post.TriedAt, s.Post.Restored,
		s.Sent.Day, s.Sent.Previous, s.Sent.Channel, s.Sent.Message, s.Sent.ThreadOwed, s.Sent.Digest, s.Sent.CountedAt,
		s.Role.ID, s.Role.From, s.Role.Week, s.Role.Failure, s.Role.Abandoned,
		s.PostFailure, s.EditFailure, s.ThreadFailure, s.PostFailedAt)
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
