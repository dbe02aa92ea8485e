package news

import (
	"context"
	"time"

	"clocksbot/internal/game"
)

const (
	// roleRetry is the pause before the role is tried again, after Discord did not answer or the process died.
	roleRetry = 5 * time.Minute
	// RoleHorizon is further off than the next Monday can be.
	RoleHorizon = 10 * 24 * time.Hour
)

// Roles gives and takes the champions' role. Each method fails with a [Trouble] if Discord refuses.
type Roles interface {
	// CheckRole fails unless the role is harmless and the bot may give it. If asker is not zero, they must be allowed to give it too.
	CheckRole(ctx context.Context, guild game.GuildID, role game.RoleID, asker game.UserID) error
	HasRole(ctx context.Context, grant Grant) (bool, error)
	GiveRole(ctx context.Context, grant Grant) error
	// TakeRole succeeds if the player has left or the role was deleted.
	TakeRole(ctx context.Context, grant Grant) error
}

// A Grant records that the bot gave a player a role. The bot takes a role only from those who have a Grant.
type Grant struct {
	Guild  game.GuildID
	Player game.UserID
	Role   game.RoleID
	Week   game.Puzzle // the Monday on which it was last awarded, or zero until Discord has confirmed it
}

// IsSameAs reports whether two grants give the same role to the same player, in whichever week.
func (g Grant) IsSameAs(other Grant) bool {
	g.Week = other.Week
	return g == other
}

// A Role is the state of the champions' role in a server.
type Role struct {
	ID      game.RoleID // zero if there is none
	Week    game.Puzzle // the Monday of the latest award
	DueAt   time.Time   // zero if there is nothing to do
	Trouble Trouble
}

// ChooseRole returns the server with another champions' role or none, which takes effect at once.
func (s Server) ChooseRole(id game.RoleID, now time.Time) Server {
	s.Role = Role{ID: id, Week: s.Role.Week, DueAt: now}
	return s
}

// withRoleReplanned moves the next award along with a change of the server's zone or posting time.
func (s Server) withRoleReplanned(now time.Time) Server {
	if s.Role.DueAt.After(now.Add(roleRetry)) {
		s.Role.DueAt = s.NewsAt(s.Role.Week + 7)
	}
	return s
}

// ClaimRole sets Role.Week to the Monday whose award is due. The server must be stored before the award begins.
func (s Server) ClaimRole(now time.Time) Server {
	monday := game.PuzzleAt(now, s.Zone).Monday()
	if s.Role.Week != monday && now.Before(s.NewsAt(monday)) {
		monday -= 7
	}
	s.Role.Week, s.Role.DueAt = monday, now.Add(roleRetry).Truncate(time.Second)
	return s
}

// SettleRole records how the award of a claim went. It changes nothing if the role fell due again meanwhile.
func (s Server) SettleRole(claim Role, trouble Trouble) Server {
	if !s.Role.DueAt.Equal(claim.DueAt) {
		return s
	}
	switch s.Role.Trouble = trouble; {
	case trouble == Passing:
	case s.Role.ID == 0 && trouble == None:
		s.Role.DueAt = time.Time{}
	default:
		s.Role.DueAt = s.NewsAt(s.Role.Week + 7)
	}
	return s
}
