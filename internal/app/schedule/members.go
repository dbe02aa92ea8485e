package schedule

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
)

const (
	// checkGap is the pause between checks, which keeps them to two of the bot's 50 requests a second.
	checkGap       = 500 * time.Millisecond
	checksPerLease = 10
	checkLease     = time.Minute
	checkRetry     = time.Hour
)

// A Roster knows who is in a server.
type Roster interface {
	// InServer reports whether the bot is in the server.
	InServer(ctx context.Context, guild game.GuildID) (bool, error)
	// HasLeft reports whether a user has certainly left the server.
	HasLeft(ctx context.Context, guild game.GuildID, user game.UserID) (bool, error)
}

// CheckMembers asks about a few of the members whom a leaderboard or post has shown, and drops those who have left.
func (s *Scheduler) CheckMembers(ctx context.Context) error {
	if s.Roster == nil {
		return nil
	}
	due, err := s.Store.DueMembers(ctx, s.Now(), checksPerLease)
	if err != nil || len(due.Players) == 0 {
		return err
	}
	if held, err := s.Store.Lease(ctx, "members", s.name, s.Now(), s.Now().Add(checkLease)); err != nil || !held {
		return err
	}
	if err = s.checkMembers(ctx, due); err != nil && ctx.Err() == nil {
		return errors.Join(err, s.Store.PostponeChecks(ctx, due.Guild, s.Now().Add(checkRetry)))
	}
	return err
}

func (s *Scheduler) checkMembers(ctx context.Context, due game.Members) error {
	s.Sleep(checkGap)
	present, err := s.Roster.InServer(ctx, due.Guild)
	if err != nil {
		return err
	}
	for _, player := range due.Players {
		left := false
		if present {
			s.Sleep(checkGap)
			if left, err = s.Roster.HasLeft(ctx, due.Guild, player); err != nil {
				return err
			}
		}
		if err := s.Store.SettleCheck(ctx, due.Guild, player, left, s.Now()); err != nil {
			return err
		}
	}
	return nil
}
