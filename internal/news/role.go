package news

import (
	"slices"
	"time"

	"clocksbot/internal/game"
)

// takeBackFor is how long the bot goes on trying to take a role back while Discord refuses.
const takeBackFor = 30 * 24 * time.Hour

// A Role is the state of the champions' role in a server.
type Role struct {
	ID      game.RoleID // zero if there is none
	From    game.Puzzle // the Monday of the week in which it was chosen
	Week    game.Puzzle // the Monday of the latest award
	Failure Cause
	// Abandoned says that the bot has stopped trying to take a role back from somebody.
	Abandoned bool
}

// A Grant records that a player may have a role from the bot. It is stored before Discord is
// asked for the role, and stays until Discord has confirmed that the role is gone.
type Grant struct {
	Guild     game.GuildID
	Player    game.UserID
	Role      game.RoleID
	Week      game.Puzzle // the Monday of the award that Discord last confirmed, or zero
	RefusedAt time.Time   // when Discord first refused to take the role back
}

// IsHopeless reports whether Discord has refused for too long to take the role back.
func (g Grant) IsHopeless(now time.Time) bool {
	return !g.RefusedAt.IsZero() && now.Sub(g.RefusedAt) >= takeBackFor
}

// ChooseRole returns the server with another champions' role, or with none.
func (s Server) ChooseRole(id game.RoleID, now time.Time) Server {
	if id != s.Role.ID {
		s.Role = Role{ID: id, From: game.PuzzleAt(now, s.Zone).Monday()}
	}
	s.Role.Failure, s.Role.Abandoned = None, false
	return s
}

// AwardAt returns when the champions of the week before a Monday are decided.
func (s Server) AwardAt(monday game.Puzzle) time.Time {
	if !s.Post.On() {
		return UsualTime.On(monday, s.Zone)
	}
	return s.Post.Time.On(monday, s.Zone)
}

// RoleWeek returns the Monday of the latest award whose time has come. No change of settings takes that back.
func (s Server) RoleWeek(now time.Time) game.Puzzle {
	monday := game.PuzzleAt(now, s.Zone).Monday()
	if now.Before(s.AwardAt(monday)) {
		monday -= 7
	}
	return max(monday, s.Role.Week)
}

// AwardsRole reports whether anybody should have the role in the week that begins on a Monday.
// A role that is chosen early on a Monday waits for that day's champions.
func (s Server) AwardsRole(monday game.Puzzle) bool { return s.Role.ID != 0 && monday >= s.Role.From }

// Grants returns what it takes for champions to have the role, in the week of the latest award.
func (s Server) Grants(champions Champions) []Grant {
	var grants []Grant
	for _, champion := range champions.Entries {
		grants = append(grants, Grant{Guild: s.ID, Player: champion.ID, Role: s.Role.ID, Week: s.Role.Week})
	}
	return grants
}

// Differences compares the grants that should be with those that are recorded.
func Differences(wanted, recorded []Grant) (give, take []Grant) {
	for _, g := range wanted {
		if !slices.Contains(recorded, g) {
			give = append(give, g)
		}
	}
	for _, g := range recorded {
		if !slices.ContainsFunc(wanted, func(w Grant) bool { return w.Player == g.Player && w.Role == g.Role }) {
			take = append(take, g)
		}
	}
	return give, take
}
