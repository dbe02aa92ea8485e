package discordtest

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// ManageRoles is the permission to give and take roles.
const ManageRoles = 1 << 28

// A Role is one of a server's roles. The fake has one set of roles for all servers.
type Role struct {
	ID          int64
	Position    int
	Permissions int64
	Managed     bool
}

// roles is what the fake knows of roles and who holds them.
type roles struct {
	all     []Role
	held    map[[2]int64][]int64 // by server and user
	owner   int64
	changes []string
	reasons []string
}

// Bot returns the bot as a member of a server.
func Bot(guild int64) User {
	bot, _ := strconv.ParseInt(ApplicationID, 10, 64)
	return User{ID: bot, Guild: guild}
}

// SetRole adds or replaces a role, and gives it to these members.
func (s *Server) SetRole(role Role, holders ...User) {
	defer s.lock()()
	s.roles.all = append(slices.DeleteFunc(s.roles.all, func(r Role) bool { return r.ID == role.ID }), role)
	for _, u := range holders {
		s.roles.set(u.Guild, u.ID, role.ID, true)
	}
}

// DeleteRole deletes a role.
func (s *Server) DeleteRole(role int64) {
	defer s.lock()()
	s.roles.all = slices.DeleteFunc(s.roles.all, func(r Role) bool { return r.ID == role })
}

// SetOwner makes a user the owner of every server.
func (s *Server) SetOwner(u User) {
	defer s.lock()()
	s.roles.owner = u.ID
}

// HasRole reports whether a member has a role.
func (s *Server) HasRole(u User, role int64) bool {
	defer s.lock()()
	return slices.Contains(s.roles.held[[2]int64{u.Guild, u.ID}], role)
}

// TakeRoleChanges returns the changes that the bot has made since the last call, as "+USER" or "-USER".
func (s *Server) TakeRoleChanges() (changes []string) {
	defer s.lock()()
	changes, s.roles.changes = s.roles.changes, nil
	return changes
}

// AuditLog returns the reason that the bot gave for each change of a role so far.
func (s *Server) AuditLog() []string {
	defer s.lock()()
	return slices.Clone(s.roles.reasons)
}

func (r *roles) set(guild, user, role int64, has bool) {
	if r.held == nil {
		r.held = map[[2]int64][]int64{}
	}
	member := [2]int64{guild, user}
	r.held[member] = slices.DeleteFunc(r.held[member], func(held int64) bool { return held == role })
	if has {
		r.held[member] = append(r.held[member], role)
	}
}

func (r *roles) of(guild, user int64) (held []Role) {
	return slices.DeleteFunc(slices.Clone(r.all), func(role Role) bool { return !slices.Contains(r.held[[2]int64{guild, user}], role.ID) })
}

func (r request) number(name string) int64 {
	n, _ := strconv.ParseInt(r.PathValue(name), 10, 64)
	return n
}

func (s *Server) getRoles(r request) answer {
	if server := s.getGuild(r); server.status != http.StatusOK {
		return server
	}
	listed := []object{}
	for _, role := range s.roles.all {
		listed = append(listed, object{"id": id(role.ID), "position": role.Position, "permissions": id(role.Permissions), "managed": role.Managed})
	}
	return answer{http.StatusOK, listed}
}

func (s *Server) changeRole(r request) answer {
	guild, user := r.number("guild_id"), r.number("user_id")
	at := slices.IndexFunc(s.roles.all, func(role Role) bool { return role.ID == r.number("role_id") })
	bots := s.roles.of(guild, Bot(guild).ID)
	reason, err := url.PathUnescape(r.Header.Get("X-Audit-Log-Reason"))
	switch {
	case err != nil:
		return s.invalid(err)
	case at < 0:
		return failure(http.StatusNotFound, 10011, "Unknown Role")
	case slices.Contains(s.places.departed, [2]int64{guild, user}):
		return failure(http.StatusNotFound, 10007, "Unknown Member")
	case !slices.ContainsFunc(bots, func(own Role) bool { return own.Permissions&ManageRoles != 0 }),
		!slices.ContainsFunc(bots, func(own Role) bool { return own.Position > s.roles.all[at].Position }):
		return failure(http.StatusForbidden, 50013, "Missing Permissions")
	}
	s.roles.set(guild, user, s.roles.all[at].ID, r.Method == http.MethodPut)
	s.roles.changes = append(s.roles.changes, map[string]string{http.MethodPut: "+", http.MethodDelete: "-"}[r.Method]+id(user))
	s.roles.reasons = append(s.roles.reasons, reason)
	return answer{status: http.StatusNoContent}
}
