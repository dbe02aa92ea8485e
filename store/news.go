package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

const newsColumns = `was_on, in_thread, opens_thread, sent_day, sent_previous, channel_id, message_id, thread_owed, revision, rested_at,
	count_trouble, thread_trouble, role_id, role_week, role_due_at, role_trouble`

// loadNews returns a blank state for a server that has none.
func loadNews(db sqldb.Reader, guild game.GuildID) (news.State, error) {
	return sqldb.One[news.State](db, `
		SELECT was_on, in_thread, opens_thread, count_trouble, thread_trouble,
			sent_day AS "sent.day", sent_previous AS "sent.previous", channel_id AS "sent.channel", message_id AS "sent.message",
			thread_owed AS "sent.thread_owed", revision AS "sent.revision", rested_at AS "sent.rests_until",
			role_id AS "role.id", role_week AS "role.week", role_due_at AS "role.due_at", role_trouble AS "role.trouble"
		FROM server_news WHERE guild_id = $1 /* FOR UPDATE */`, guild)
}

func saveNews(db *sqldb.Session, guild game.GuildID, n news.State) error {
	if err := db.Exec(`INSERT INTO server_news (guild_id) VALUES ($1) ON CONFLICT DO NOTHING`, guild); err != nil {
		return err
	}
	return db.Exec(`UPDATE server_news SET (`+newsColumns+`) = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) WHERE guild_id = $1`, guild,
		n.WasOn, n.InThread, n.OpensThread, n.Sent.Day, n.Sent.Previous, n.Sent.Channel, n.Sent.Message, n.Sent.ThreadOwed, n.Sent.Revision,
		n.Sent.RestsUntil, n.CountTrouble, n.ThreadTrouble, n.Role.ID, n.Role.Week, n.Role.DueAt, n.Role.Trouble)
}

// News returns a server with the state of its news. Both are blank if they are not stored.
func (s *Store) News(ctx context.Context, guild game.GuildID) (server news.Server, err error) {
	db := s.read(ctx, "load server")
	if server.Server, err = loadServer(db, guild); err != nil {
		return server, err
	}
	server.State, err = loadNews(db, guild)
	return server, err
}

// UpdateNews saves and returns what rule makes of a server and the state of its news.
func (s *Store) UpdateNews(ctx context.Context, guild game.GuildID, rule func(news.Server) news.Server) (after news.Server, err error) {
	err = s.write(ctx, "save server", func(db *sqldb.Session) (err error) {
		var before news.Server
		if before.Server, err = lockServer(db, guild); err != nil {
			return err
		}
		if before.State, err = loadNews(db, guild); err != nil {
			return err
		}
		if after = rule(before); after.State != before.State {
			if err := saveNews(db, guild, after.State); err != nil {
				return err
			}
		}
		return saveServer(db, after.Server)
	})
	return after, err
}

// DueFollowUps lists the servers whose latest post is owed a thread or an edit. Those that have waited longest come first.
func (s *Store) DueFollowUps(ctx context.Context, now time.Time) ([]game.GuildID, error) {
	return s.dueNews(ctx, `message_id <> 0 AND rested_at <= $1 AND (thread_owed = 1
		OR revision <> (SELECT COALESCE(SUM(t.revision), 0) FROM tallies t WHERE t.puzzle = n.sent_day AND t.guild_id = n.guild_id))
		ORDER BY rested_at, guild_id`, now)
}

// DueRoles lists the servers whose champions' role needs attention. A time that is too far ahead was planned by a wrong clock.
func (s *Store) DueRoles(ctx context.Context, now time.Time) ([]game.GuildID, error) {
	return s.dueNews(ctx, `role_due_at BETWEEN 1 AND $1 OR role_due_at > $2 ORDER BY role_due_at, guild_id`, now, now.Add(news.RoleHorizon))
}

func (s *Store) dueNews(ctx context.Context, condition string, values ...any) ([]game.GuildID, error) {
	return sqldb.List[game.GuildID](s.read(ctx, "list due news"), `SELECT guild_id FROM server_news n WHERE `+condition, values...)
}
