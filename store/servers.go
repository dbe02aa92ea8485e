package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// loadServer returns a blank server for one that is not stored.
func loadServer(db *sqldb.Session, id game.GuildID) (game.Server, error) {
	server := game.Server{ID: id}
	p := &server.Post
	_, err := db.Get(`
		SELECT zone, post_channel_id, post_time, post_locale, post_due_at,
			post_claimed, post_claimed_at, post_failure, post_failed_at, post_role_id, post_doubted_at, post_repeats
		FROM servers WHERE guild_id = $1 /* FOR UPDATE */`, sqldb.Args{id},
		(*zoneName)(&server.Zone), &p.Channel, &p.Time, &p.Locale, (*instant)(&p.DueAt),
		&p.Claimed, (*instant)(&p.ClaimedAt), &p.Failure, (*instant)(&p.FailedAt), &p.Role, (*instant)(&p.Doubt.Since), &p.Doubt.Repeats)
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
func (s *Store) Server(ctx context.Context, id game.GuildID) (server game.Server, err error) {
	err = s.read(ctx, "load server", func(db *sqldb.Session) error {
		server, err = loadServer(db, id)
		return err
	})
	return server, err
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
func (s *Store) DueServers(ctx context.Context, now time.Time, limit int) (ids []game.GuildID, err error) {
	err = s.read(ctx, "list due servers", func(db *sqldb.Session) error {
		ids, err = sqldb.List(db, `
			SELECT guild_id FROM servers WHERE post_due_at BETWEEN 1 AND $1 OR post_due_at > $3
			ORDER BY post_claimed_at DESC, post_due_at, guild_id LIMIT $2`, sqldb.Args{now, limit, now.Add(game.PostHorizon)}, sqldb.Column[game.GuildID])
		return err
	})
	return ids, err
}

// DevelopmentServer returns the server that holds an application's commands, or
// zero if they are global.
func (s *Store) DevelopmentServer(ctx context.Context, application int64) (guild game.GuildID, err error) {
	err = s.read(ctx, "load development server", func(db *sqldb.Session) error {
		_, err := db.Get(`SELECT guild_id FROM development_servers WHERE application_id = $1`, sqldb.Args{application}, &guild)
		return err
	})
	return guild, err
}

// SetDevelopmentServer saves what [Store.DevelopmentServer] returns.
func (s *Store) SetDevelopmentServer(ctx context.Context, application int64, guild game.GuildID) error {
	return s.write(ctx, "save development server", func(db *sqldb.Session) error {
		return db.Exec(`
			INSERT INTO development_servers (application_id, guild_id) VALUES ($1, $2)
			ON CONFLICT (application_id) DO UPDATE SET guild_id = excluded.guild_id`, application, guild)
	})
}
