package store

import (
	"context"

	"clocksbot/internal/game"
)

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
