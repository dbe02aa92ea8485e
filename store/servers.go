package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
)

// loadServer returns a blank server for one that is not stored.
func loadServer(db *session, id game.GuildID) (game.Server, error) {
	server := game.Server{ID: id}
	p := &server.Post
	_, err := db.get(`
		SELECT zone, post_channel_id, post_time, post_locale, post_due_at,
			post_claimed, post_claimed_at, post_failure, post_failed_at, post_role_id
		FROM servers WHERE guild_id = $1 /* FOR UPDATE */`, args{id},
		(*zoneName)(&server.Zone), &p.Channel, &p.Time, &p.Locale, (*instant)(&p.DueAt),
		&p.Claimed, (*instant)(&p.ClaimedAt), &p.Failure, (*instant)(&p.FailedAt), &p.Role)
	return server, err
}

func ensureServer(db *session, id game.GuildID) error {
	return db.exec(`INSERT INTO servers (guild_id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
}

// Server returns a server, which is blank if it is not stored.
func (s *Store) Server(ctx context.Context, id game.GuildID) (server game.Server, err error) {
	err = s.read(ctx, "load server", func(db *session) error {
		server, err = loadServer(db, id)
		return err
	})
	return server, err
}

// UpdateServer saves and returns what rule makes of a server.
func (s *Store) UpdateServer(ctx context.Context, id game.GuildID, rule func(game.Server) game.Server) (server game.Server, err error) {
	err = s.write(ctx, "save server", func(db *session) error {
		if err := ensureServer(db, id); err != nil {
			return err
		}
		if server, err = loadServer(db, id); err != nil {
			return err
		}
		server = rule(server)
		p := server.Post
		return db.exec(`
			UPDATE servers SET zone = $2, post_channel_id = $3, post_time = $4, post_locale = $5, post_due_at = $6,
				post_claimed = $7, post_claimed_at = $8, post_failure = $9, post_failed_at = $10, post_role_id = $11
			WHERE guild_id = $1`,
			id, server.Zone.Name(), p.Channel, p.Time, p.Locale, p.DueAt, p.Claimed, p.ClaimedAt, p.Failure, p.FailedAt, p.Role)
	})
	return server, err
}

// DueServers lists servers whose daily post needs attention. Retries come first,
// since their time runs out, and then the longest due.
func (s *Store) DueServers(ctx context.Context, now time.Time, limit int) (ids []game.GuildID, err error) {
	err = s.read(ctx, "list due servers", func(db *session) error {
		ids, err = list(db, `
			SELECT guild_id FROM servers WHERE post_due_at BETWEEN 1 AND $1 OR post_due_at > $3
			ORDER BY post_claimed_at DESC, post_due_at, guild_id LIMIT $2`, args{now, limit, now.Add(game.PostHorizon)}, column[game.GuildID])
		return err
	})
	return ids, err
}

// RememberMember notes that a person has used the bot in a server, under that
// name. It writes only what is new. A server in use does not count as left,
// whatever Discord lists, so its time until deletion starts again.
func (s *Store) RememberMember(ctx context.Context, guild game.GuildID, person game.Person) error {
	var known bool
	err := s.read(ctx, "load member", func(db *session) (err error) {
		var name string
		known, err = db.get(`
			SELECT name FROM members WHERE guild_id = $1 AND user_id = $2 AND name = $3 AND departed = 0
			AND NOT EXISTS (SELECT 1 FROM servers WHERE guild_id = $1 AND left_at <> 0)`,
			args{guild, person.ID, person.Name}, &name)
		return err
	})
	if err != nil || known {
		return err
	}
	return s.write(ctx, "save member", func(db *session) error {
		if err := lockServer(db, guild); err != nil { // Or a first use could miss being hidden.
			return err
		}
		err := db.exec(`
			INSERT INTO members (guild_id, user_id, name, hidden)
			VALUES ($1, $2, $3, (SELECT COUNT(*) FROM hidden_marks WHERE guild_id = $1 AND digest = $4))
			ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name, departed = 0`,
			guild, person.ID, person.Name, hiddenMark(guild, person.ID))
		if err != nil {
			return err
		}
		return db.exec(`UPDATE servers SET left_at = 0 WHERE guild_id = $1 AND left_at <> 0`, guild)
	})
}

// DevelopmentServer returns the server that holds an application's commands, or
// zero if they are global.
func (s *Store) DevelopmentServer(ctx context.Context, application int64) (guild game.GuildID, err error) {
	err = s.read(ctx, "load development server", func(db *session) error {
		_, err := db.get(`SELECT guild_id FROM development_servers WHERE application_id = $1`, args{application}, &guild)
		return err
	})
	return guild, err
}

// SetDevelopmentServer saves what [Store.DevelopmentServer] returns.
func (s *Store) SetDevelopmentServer(ctx context.Context, application int64, guild game.GuildID) error {
	return s.write(ctx, "save development server", func(db *session) error {
		return db.exec(`
			INSERT INTO development_servers (application_id, guild_id) VALUES ($1, $2)
			ON CONFLICT (application_id) DO UPDATE SET guild_id = excluded.guild_id`, application, guild)
	})
}
