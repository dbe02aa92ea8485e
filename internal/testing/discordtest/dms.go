package discordtest

import (
	"encoding/json"
	"net/http"
	"strings"
)

// DMChannel returns the id of the bot's direct messages with a user.
func DMChannel(u User) int64 { return u.ID + 1e16 }

func (s *Server) openDM(r request) answer {
	var body struct {
		Recipient int64 `json:"recipient_id,string"`
	}
	if err := json.Unmarshal(r.body, &body); err != nil {
		return s.invalid(err)
	}
	return answer{http.StatusOK, object{"id": id(DMChannel(User{ID: body.Recipient})), "type": 1}}
}

// A ping is a role that an admin chose for the daily post in a channel.
type ping struct{ channel, role string }

func (s *Server) noteChosenRole(u User, options []string) {
	given := map[string]string{}
	for _, option := range options {
		name, text, _ := strings.Cut(option, ":")
		given[name], _, _ = strings.Cut(text, "=")
	}
	if role := given["role"]; role != "" && role != id(u.Guild) { // The role with the server's own id is @everyone.
		s.chosenRoles = append(s.chosenRoles, ping{given["channel"], role})
	}
}
