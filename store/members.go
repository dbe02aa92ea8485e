package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

// RememberMember records that a person has used the bot in a server, under that name. It writes only if that is new.
// It also cancels any pending deletion of the server's data, because the server is in use.
func (s *Store) RememberMember(ctx context.Context, guild game.GuildID, person game.Person) error {
	known, err := sqldb.One[bool](s.read(ctx, "load member"), `
		SELECT 1 FROM members WHERE guild_id = $1 AND user_id = $2 AND name = $3 AND departed = 0
		AND NOT EXISTS (SELECT 1 FROM servers WHERE guild_id = $1 AND left_at <> 0)`, guild, person.ID, person.Name)
	if err != nil || known {
		return err
	}
	return s.writeListing(ctx, "save member", guild, person.ID, news.EditCount, func(db *sqldb.Session) error {
		err := db.Exec(`
			INSERT INTO members (guild_id, user_id, name, hidden)
			VALUES ($1, $2, $3, (SELECT COUNT(*) FROM hidden_marks WHERE guild_id = $1 AND digest = $4))
			ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name, departed = 0`,
			guild, person.ID, person.Name, hiddenMark(guild, person.ID))
		if err != nil {
			return err
		}
		return db.Exec(`UPDATE servers SET left_at = 0 WHERE guild_id = $1 AND left_at <> 0`, guild)
	})
}

// writeListing makes a change to a member. It holds their lock and the server's, so that joining cannot miss a concurrent [Store.SetHidden].
func (s *Store) writeListing(ctx context.Context, what string, guild game.GuildID, player game.UserID, edit news.Task, change func(*sqldb.Session) error) error {
	return s.write(ctx, what, func(db *sqldb.Session) error {
		return changeListing(db, guild, player, edit, func() error { return change(db) })
	})
}

// These select the members m whom a server lists on its leaderboards and in its news.
const (
	// onShow checks only the server's side. The query must check the player's own setting.
	onShow = `m.hidden = 0 AND m.departed = 0`
	// isListed suits a query about a few members, and allListed one about all of them.
	isListed  = onShow + ` AND NOT EXISTS (SELECT 1 FROM players WHERE user_id = m.user_id AND unlisted = 1)`
	allListed = onShow + ` AND m.user_id NOT IN (SELECT user_id FROM players WHERE unlisted = 1)`
)

// SetHidden takes a player off a server's leaderboards and posts, or puts them back.
// They need not have played yet, and deleting their data does not undo it.
func (s *Store) SetHidden(ctx context.Context, guild game.GuildID, player game.UserID, hidden bool) error {
	statement := `DELETE FROM hidden_marks WHERE guild_id = $1 AND digest = $2`
	if hidden {
		statement = `INSERT INTO hidden_marks (guild_id, digest) VALUES ($1, $2) ON CONFLICT DO NOTHING`
	}
	return s.writeListing(ctx, "hide member", guild, player, news.EditNames, func(db *sqldb.Session) error {
		if err := db.Exec(statement, guild, hiddenMark(guild, player)); err != nil {
			return err
		}
		return db.Exec(`UPDATE members SET hidden = $3 WHERE guild_id = $1 AND user_id = $2`, guild, player, hidden)
	})
}

// IsHidden reports whether a server has hidden one of its members.
func (s *Store) IsHidden(ctx context.Context, guild game.GuildID, player game.UserID) (bool, error) {
	return sqldb.One[bool](s.read(ctx, "load hidden"), `SELECT hidden FROM members WHERE guild_id = $1 AND user_id = $2`, guild, player)
}

// HiddenMembers lists some of the members whom a server has hidden. The count is of all, with those whose name the bot does not know.
func (s *Store) HiddenMembers(ctx context.Context, guild game.GuildID, limit int) (named []game.Person, count int, err error) {
	db := s.read(ctx, "list hidden members")
	count, err = sqldb.One[int](db, `SELECT COUNT(*) FROM hidden_marks WHERE guild_id = $1`, guild)
	if err != nil || count == 0 {
		return nil, 0, err
	}
	named, err = sqldb.List[game.Person](db, `SELECT user_id AS id, name FROM members WHERE guild_id = $1 AND hidden = 1 ORDER BY user_id LIMIT $2`, guild, limit)
	return named, count, err
}

// checkEvery is the least time between two answers from Discord about one member.
const checkEvery = 7 * 24 * time.Hour

// MembersShown queues a check on whether each of these members is still in the server,
// unless they had one in the last week. Usually it writes nothing.
func (s *Store) MembersShown(ctx context.Context, shown game.Members, now time.Time) error {
	const unchecked = `guild_id = $1 AND user_id = $2 AND check_due_at = 0 AND checked_at <= $3`
	var due []game.UserID
	for _, id := range shown.Players {
		isDue, err := sqldb.One[bool](s.read(ctx, "load member checks"), `SELECT 1 FROM members WHERE `+unchecked, shown.Guild, id, now.Add(-checkEvery))
		if err != nil {
			return err
		}
		if isDue {
			due = append(due, id)
		}
	}
	if len(due) == 0 {
		return nil
	}
	slices.Sort(due) // Rows are locked in one order.
	return s.write(ctx, "queue member checks", func(db *sqldb.Session) error {
		for _, id := range due {
			if err := db.Exec(`UPDATE members SET check_due_at = $4 WHERE `+unchecked, shown.Guild, id, now.Add(-checkEvery), now); err != nil {
				return err
			}
		}
		return mark(db, news.CheckMembers, `s.guild_id = $1`, shown.Guild)
	})
}

// DueMembers lists some of a server's members who are to be checked. Adding 0 keeps SQLite from reading all of its members.
func (s *Store) DueMembers(ctx context.Context, guild game.GuildID, limit int) ([]game.UserID, error) {
	return sqldb.List[game.UserID](s.read(ctx, "list due members"), `
		SELECT user_id FROM members WHERE check_due_at <> 0 AND guild_id + 0 = $1 ORDER BY check_due_at, user_id LIMIT $2`, guild, limit)
}

// SettleCheck records whether a member has left. [Store.RememberMember] brings them back.
func (s *Store) SettleCheck(ctx context.Context, guild game.GuildID, player game.UserID, left bool, now time.Time) error {
	const checked = `UPDATE members SET checked_at = $3, check_due_at = 0 WHERE guild_id = $1 AND user_id = $2`
	if !left {
		return s.exec(ctx, "save member check", checked, guild, player, now)
	}
	return s.writeListing(ctx, "save departure", guild, player, news.EditNames, func(db *sqldb.Session) error {
		if err := db.Exec(checked, guild, player, now); err != nil {
			return err
		}
		return db.Exec(`UPDATE members SET departed = 1 WHERE guild_id = $1 AND user_id = $2`, guild, player)
	})
}
