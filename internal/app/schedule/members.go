package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
)

// moveRole gives a server's role to its champions, and takes it from everybody else who may have it from the bot.
func (s *Scheduler) moveRole(ctx context.Context, server news.Server, now time.Time) (time.Time, error) {
	server, wanted, err := s.wantedGrants(ctx, server, now)
	if err != nil {
		return time.Time{}, err
	}
	recorded, err := s.Store.Grants(ctx, server.ID)
	if err != nil {
		return time.Time{}, err
	}
	failure := s.mendGrants(ctx, server, wanted, recorded, now)
	if cause := news.FailureIn(failure).Cause; cause != server.Role.Failure {
		err = s.note(ctx, server.ID, func(server *news.Server) { server.Role.Failure = cause })
	}
	var next time.Time
	if server.Role.ID != 0 {
		next = server.AwardAt(server.Role.Week + 7)
	}
	if f := news.FailureIn(failure); f.Lasts() && next.Sub(now).Abs() < day { // The pause after a refusal must not delay the next award.
		return next, err
	}
	return next, cmp.Or(err, failure)
}

// wantedGrants moves a server on to the present award, and returns the grants that it calls for.
func (s *Scheduler) wantedGrants(ctx context.Context, server news.Server, now time.Time) (news.Server, []news.Grant, error) {
	week := server.RoleWeek(now)
	if server.Role.ID != 0 && week != server.Role.Week {
		if err := s.recordSkippedAwards(ctx, server, week); err != nil {
			return server, nil, err
		}
		if err := s.note(ctx, server.ID, func(server *news.Server) { server.Role.Week = week }); err != nil {
			return server, nil, err
		}
		server.Role.Week = week
	}
	if !server.AwardsRole(week) {
		return server, nil, nil
	}
	champions, err := s.Store.DecideChampions(ctx, news.ContestBefore(server.ID, game.ViewWeek, week))
	return server, server.Grants(champions), err
}

// recordSkippedAwards records grants for the awards between the latest one and a week, and for that week's if it
// fell due before this process started. After a restore, the bot may have made them.
func (s *Scheduler) recordSkippedAwards(ctx context.Context, server news.Server, week game.Puzzle) error {
	last := week - 7
	if s.started.After(server.AwardAt(week)) {
		last = week
	}
	for monday := max(server.Role.Week+7, server.Role.From); server.Role.Week != 0 && monday <= last; monday += 7 {
		champions, _, err := s.Store.Champions(ctx, news.ContestBefore(server.ID, game.ViewWeek, monday))
		if err != nil {
			return err
		}
		for _, grant := range server.Grants(champions) {
			if err := s.Store.SaveGrant(ctx, grant); err != nil {
				return err
			}
		}
	}
	return nil
}

// mendGrants stops at a failure that may pass. It goes on after a refusal, and returns the first.
func (s *Scheduler) mendGrants(ctx context.Context, server news.Server, wanted, recorded []news.Grant, now time.Time) (refusal error) {
	give, take := news.Differences(wanted, recorded)
	if len(give) > 0 { // The role may have been given new powers since it was chosen.
		refusal = s.ask(fmt.Sprint("use the champions' role of server ", server.ID), 2, func() error {
			return s.Discord.CheckRole(ctx, server.ID, server.Role.ID, 0)
		})
	}
	switch failure := news.FailureIn(refusal); {
	case failure.Passes():
		return refusal
	case failure.Cause == news.Powerful:
		give, take = nil, recorded
	case failure.Lasts():
		give = nil
	}
	for _, grant := range take {
		err := s.takeRole(ctx, server, grant, now)
		if news.FailureIn(err).Passes() {
			return err
		}
		refusal = cmp.Or(refusal, err)
	}
	for _, grant := range give {
		if err := s.giveRole(ctx, server, grant, now); err != nil {
			return err
		}
	}
	return refusal
}

// giveRole records the grant before it asks Discord, so that no failure can leave a role that the bot does not know of.
func (s *Scheduler) giveRole(ctx context.Context, server news.Server, grant news.Grant, now time.Time) error {
	unconfirmed := grant
	unconfirmed.Week = 0
	if err := s.Store.SaveGrant(ctx, unconfirmed); err != nil {
		return err
	}
	err := s.ask(fmt.Sprint("give the champions' role in server ", server.ID), 1, func() error {
		return s.Discord.GiveRole(ctx, grant, s.Catalog.In(server.Locale).Text("admin.reason_given", nil))
	})
	switch news.FailureIn(err).Cause {
	case news.None:
		return s.Store.SaveGrant(ctx, grant)
	case news.Left:
		return errors.Join(s.Store.SettleCheck(ctx, grant.Guild, grant.Player, true, now), s.Store.ForgetGrant(ctx, grant))
	}
	return err
}

func (s *Scheduler) takeRole(ctx context.Context, server news.Server, grant news.Grant, now time.Time) error {
	grant.Week = 0 // From here on the player may have lost the role, whatever Discord answers.
	if err := s.Store.SaveGrant(ctx, grant); err != nil {
		return err
	}
	err := s.ask(fmt.Sprint("take the champions' role back in server ", server.ID), 1, func() error {
		return s.Discord.TakeRole(ctx, grant, s.Catalog.In(server.Locale).Text("admin.reason_taken", nil))
	})
	switch {
	case err == nil:
		return s.Store.ForgetGrant(ctx, grant)
	case news.FailureIn(err).Passes():
		return err
	case grant.IsHopeless(now):
		if err := s.note(ctx, server.ID, func(server *news.Server) { server.Role.Abandoned = true }); err != nil {
			return err
		}
		return s.Store.ForgetGrant(ctx, grant)
	}
	grant.RefusedAt = cmp.Or(grant.RefusedAt, now)
	return cmp.Or(s.Store.SaveGrant(ctx, grant), err)
}

// checkMembers asks about a few of the members whom a leaderboard or a post has shown, and drops those who have left.
func (s *Scheduler) checkMembers(ctx context.Context, server news.Server, now time.Time) (time.Time, error) {
	const batch = 10
	due, err := s.Store.DueMembers(ctx, server.ID, batch)
	if err != nil || len(due) == 0 {
		return time.Time{}, err
	}
	what := fmt.Sprint("check the members of server ", server.ID)
	var present bool
	err = s.ask(what, 1, func() (err error) {
		present, err = s.Discord.InServer(ctx, server.ID)
		return err
	})
	for _, player := range due {
		var left bool
		if present && err == nil {
			err = s.ask(what, 1, func() (err error) {
				left, err = s.Discord.HasLeft(ctx, server.ID, player)
				return err
			})
		}
		if err != nil {
			return time.Time{}, err
		}
		err = s.Store.SettleCheck(ctx, server.ID, player, left, now)
	}
	return now, err
}
