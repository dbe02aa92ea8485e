package discordtest

import (
	"net/http"
	"slices"
	"strconv"
)

// maxFollowUps is the limit in places where only the user has added the application.
const maxFollowUps = 5

// places is what the fake knows of installations and members.
type places struct {
	departed   [][2]int64 // server and user
	askedAbout []int64
}

// AllowUserInstalls ticks User Install in the portal.
func (s *Server) AllowUserInstalls() {
	defer s.lock()()
	s.profile.Installs = map[string]Install{"0": {}, "1": {}}
}

// Offered returns a global command's integration types and contexts.
func (s *Server) Offered(name string) (installs, contexts []int) {
	defer s.lock()()
	c := s.find(s.commands[""], name)
	return c.Installs, c.Contexts
}

// Leave takes a user out of their server, where they lose their roles.
func (s *Server) Leave(u User) {
	defer s.lock()()
	s.places.departed = append(s.places.departed, [2]int64{u.Guild, u.ID})
	delete(s.roles.held, [2]int64{u.Guild, u.ID})
}

// HasLeft reports whether a user has left their server.
func (s *Server) HasLeft(u User) bool {
	defer s.lock()()
	return slices.Contains(s.places.departed, [2]int64{u.Guild, u.ID})
}

// AskedAbout returns the user of each request for a member so far.
func (s *Server) AskedAbout() []int64 {
	defer s.lock()()
	return slices.Clone(s.places.askedAbout)
}

func (s *Server) getMember(r request) answer {
	guild, _ := strconv.ParseInt(r.PathValue("guild_id"), 10, 64)
	user, _ := strconv.ParseInt(r.PathValue("user_id"), 10, 64)
	s.places.askedAbout = append(s.places.askedAbout, user)
	if server := s.getGuild(r); server.status != http.StatusOK {
		return server
	}
	if slices.Contains(s.places.departed, [2]int64{guild, user}) {
		return failure(http.StatusNotFound, 10007, "Unknown Member")
	}
	held := []string{}
	for _, role := range s.roles.of(guild, user) {
		held = append(held, id(role.ID))
	}
	return answer{http.StatusOK, object{"user": object{"id": id(user)}, "roles": held}}
}
