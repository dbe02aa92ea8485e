package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
)

// checkEvery is the least time between two answers from Discord about one member.
const checkEvery = 7 * 24 * time.Hour

// MembersShown queues a check of those who have had none for a week. Mostly it writes nothing.
func (s *Store) MembersShown(ctx context.Context, shown game.Members, now time.Time) error {
	const unchecked = `guild_id = $1 AND user_id = $2 AND check_due_at = 0 AND checked_at <= $3`
	var due []game.UserID
	err := s.read(ctx, "load member checks", func(db *session) error {
		for _, id := range shown.Players {
			found, err := db.get(`SELECT user_id FROM members WHERE `+unchecked, args{shown.Guild, id, now.Add(-checkEvery)}, &id)
			if err != nil {
				return err
			}
			if found {
				due = append(due, id)
			}
		}
		return nil
	})
	if err != nil || len(due) == 0 {
		return err
	}
	slices.Sort(due) // Rows are locked in one order.
	return s.write(ctx, "queue member checks", func(db *session) error {
		for _, id := range due {
			if err := db.exec(`UPDATE members SET check_due_at = $4 WHERE `+unchecked, shown.Guild, id, now.Add(-checkEvery), now); err != nil {
				return err
			}
		}
		return nil
	})
}

// DueMembers lists members who are to be checked, all in the server that has waited longest.
func (s *Store) DueMembers(ctx context.Context, now time.Time, limit int) (due game.Members, err error) {
	const isDue = `check_due_at <> 0 AND check_due_at <= $1`
	err = s.read(ctx, "list due members", func(db *session) error {
		found, err := db.get(`SELECT guild_id FROM members WHERE `+isDue+` ORDER BY check_due_at LIMIT 1`, args{now}, &due.Guild)
		if found && err == nil {
			due.Players, err = list(db, `SELECT user_id FROM members WHERE `+isDue+` AND guild_id = $2 ORDER BY user_id LIMIT $3`,
				args{now, due.Guild, limit}, column[game.UserID])
		}
		return err
	})
	return due, err
}

// PostponeChecks moves all of a server's queued checks to a later time.
func (s *Store) PostponeChecks(ctx context.Context, guild game.GuildID, until time.Time) error {
	return s.write(ctx, "postpone member checks", func(db *session) error {
		return db.exec(`UPDATE members SET check_due_at = $2 WHERE guild_id = $1 AND check_due_at <> 0`, guild, until)
	})
}

// SettleCheck records whether a member has left. [Store.RememberMember] brings them back.
func (s *Store) SettleCheck(ctx context.Context, guild game.GuildID, player game.UserID, left bool, now time.Time) error {
	return s.write(ctx, "save member check", func(db *session) error {
		return db.exec(`UPDATE members SET departed = $3, checked_at = $4, check_due_at = 0 WHERE guild_id = $1 AND user_id = $2`, guild, player, left, now)
	})
}
