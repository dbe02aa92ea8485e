package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
)

const (
	// roleGap is the pause between requests about roles, which keeps them to three of the bot's 50 a second.
	roleGap = time.Second / 3
	// roleLease is enough for one server, with 25 champions coming and 25 going.
	roleLease = 2 * time.Minute
)

// AwardRoles gives each server's champion role to last week's champions, and takes it from those who had it before.
func (s *Scheduler) AwardRoles(ctx context.Context) error {
	if s.Roles == nil {
		return nil
	}
	due, err := s.Store.DueRoles(ctx, s.Now())
	for _, id := range due {
		if held, err := s.Store.Lease(ctx, "roles", s.name, s.Now(), s.Now().Add(roleLease)); err != nil || !held {
			return err
		}
		if err := s.awardRole(ctx, id); err != nil {
			return err
		}
	}
	return err
}

func (s *Scheduler) awardRole(ctx context.Context, id game.GuildID) error {
	claim, err := s.Store.UpdateNews(ctx, id, func(server news.Server) news.Server { return server.ClaimRole(s.Now()) })
	if err != nil {
		return err
	}
	attempt, cancel := context.WithTimeout(ctx, roleLease)
	defer cancel()
	failure := s.moveRole(attempt, id, claim.Role)
	if failure != nil && !errors.Is(failure, news.Left) && ctx.Err() == nil {
		s.Log.Warn("champion role failed", "server", id, "error", failure)
	}
	_, err = s.Store.UpdateNews(ctx, id, func(server news.Server) news.Server { return server.SettleRole(claim.Role, news.TroubleIn(failure)) })
	return err
}

// moveRole makes the bot's grants in a server match the champions. It is safe to repeat from any point.
func (s *Scheduler) moveRole(ctx context.Context, guild game.GuildID, role news.Role) error {
	had, err := s.Store.GrantsIn(ctx, guild)
	if err != nil {
		return err
	}
	wanted, failure := s.wantedGrants(ctx, guild, role)
	if news.TroubleIn(failure) == news.Passing {
		return failure
	}
	for _, grant := range had {
		if slices.ContainsFunc(wanted, grant.IsSameAs) {
			continue
		}
		if err := s.takeRole(ctx, grant); news.TroubleIn(err) == news.Passing {
			return err
		} else if failure == nil {
			failure = err
		}
	}
	for _, grant := range wanted {
		if slices.Contains(had, grant) {
			continue
		}
		err := s.giveRole(ctx, grant, slices.ContainsFunc(had, grant.IsSameAs))
		if err != nil && !errors.Is(err, news.Left) {
			return err
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

// wantedGrants checks the role again each time, because it may have been given new powers since it was chosen.
func (s *Scheduler) wantedGrants(ctx context.Context, guild game.GuildID, role news.Role) (grants []news.Grant, err error) {
	if role.ID == 0 {
		return nil, nil
	}
	champions, err := s.Store.DecideChampions(ctx, news.ContestBefore(guild, game.ViewWeek, role.Week))
	if err != nil {
		return nil, err
	}
	s.Sleep(2 * roleGap) // The check makes two requests.
	if err := s.Roles.CheckRole(ctx, guild, role.ID, 0); err != nil {
		return nil, err
	}
	for _, champion := range champions.Entries {
		grants = append(grants, news.Grant{Guild: guild, Player: champion.ID, Role: role.ID, Week: role.Week})
	}
	return grants, nil
}

func (s *Scheduler) takeRole(ctx context.Context, grant news.Grant) error {
	s.Sleep(roleGap)
	if err := s.Roles.TakeRole(ctx, grant); err != nil {
		return err
	}
	return s.Store.ForgetGrant(ctx, grant)
}

// giveRole records nothing for a champion who has the role from somebody else, so that the bot never takes it from them.
// It saves the grant before it asks Discord, so that a crash cannot leave a role that the bot does not know of.
func (s *Scheduler) giveRole(ctx context.Context, grant news.Grant, fromBot bool) error {
	s.Sleep(roleGap)
	switch has, err := s.Roles.HasRole(ctx, grant); {
	case errors.Is(err, news.Left):
		return cmp.Or(s.Store.SettleCheck(ctx, grant.Guild, grant.Player, true, s.Now()), err)
	case err != nil, has && !fromBot:
		return err
	case has:
		return s.Store.SaveGrant(ctx, grant)
	}
	unconfirmed := grant
	unconfirmed.Week = 0
	if err := s.Store.SaveGrant(ctx, unconfirmed); err != nil {
		return err
	}
	s.Sleep(roleGap)
	switch err := s.Roles.GiveRole(ctx, grant); news.TroubleIn(err) {
	case news.None:
		return s.Store.SaveGrant(ctx, grant)
	case news.Passing:
		return err
	default:
		return cmp.Or(s.Store.ForgetGrant(ctx, grant), err)
	}
}
