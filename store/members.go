package store

import (
	"context"

	"clocksbot/internal/game"
)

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
		if _, err := lockServer(db, guild); err != nil { // Or a first use could miss being hidden.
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
