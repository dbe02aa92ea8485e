package discordtest

import (
	"net/http"
	"slices"
	"strconv"
)

// history is what the fake needs to list a channel's messages.
type history struct {
	posts  []string // the ids of the messages that were not replies to interactions
	denied bool
}

// DenyHistory takes Read Message History from the bot in every channel.
func (s *Server) DenyHistory() {
	defer s.lock()()
	s.history.denied = true
}

// getMessages answers with an empty list, and no error, when the bot may not read the history.
func (s *Server) getMessages(r request) answer {
	channel, _ := strconv.ParseInt(r.PathValue("channel_id"), 10, 64)
	after, _ := strconv.ParseInt(r.URL.Query().Get("after"), 10, 64)
	listed := []object{}
	for _, messageID := range s.channels[channel] {
		if n, _ := strconv.ParseInt(messageID, 10, 64); n <= after || s.history.denied || s.messages[messageID].deleted {
			continue
		}
		message := object{"id": messageID, "author": object{"id": ApplicationID}}
		if !slices.Contains(s.history.posts, messageID) {
			message["webhook_id"] = ApplicationID
		}
		listed = append(listed, message)
	}
	return answer{http.StatusOK, listed}
}

func (s *Server) getChannel(r request) answer {
	channel, _ := strconv.ParseInt(r.PathValue("channel_id"), 10, 64)
	body := object{"id": id(channel), "last_message_id": nil}
	if messages := s.channels[channel]; len(messages) > 0 {
		body["last_message_id"] = messages[len(messages)-1]
	}
	return answer{http.StatusOK, body}
}
