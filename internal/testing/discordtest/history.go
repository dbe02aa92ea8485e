package discordtest

import (
	"cmp"
	"fmt"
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

// getMessages lists the messages that follow "after", or else the latest ones, with the newest first.
// It answers with an empty list, and no error, when the bot may not read the history.
func (s *Server) getMessages(r request) answer {
	channel, _ := strconv.ParseInt(r.PathValue("channel_id"), 10, 64)
	after, _ := strconv.ParseInt(r.URL.Query().Get("after"), 10, 64)
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), "50"))
	if err != nil || limit < 1 || limit > 100 {
		return s.invalid(fmt.Errorf("the limit in %q is not from 1 to 100", r.URL.RawQuery))
	}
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
	if r.URL.Query().Has("after") {
		listed = listed[:min(limit, len(listed))]
	}
	slices.Reverse(listed)
	return answer{http.StatusOK, listed[:min(limit, len(listed))]}
}

func (s *Server) getChannel(r request) answer {
	channel, _ := strconv.ParseInt(r.PathValue("channel_id"), 10, 64)
	body := object{"id": id(channel), "last_message_id": nil}
	if messages := s.channels[channel]; len(messages) > 0 {
		body["last_message_id"] = messages[len(messages)-1]
	}
	return answer{http.StatusOK, body}
}
