package discordtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// DenyThreads takes Create Public Threads from the bot in every channel.
func (s *Server) DenyThreads() {
	defer s.lock()()
	s.threadsDenied = true
}

// postIn finds the post that a request names, or says why the bot cannot reach it.
func (s *Server) postIn(r request) (*Message, answer) {
	m := s.messages[r.PathValue("message_id")]
	if refusal, refused := s.refusalIn(r.number("channel_id")); refused {
		return nil, refusal
	}
	if m == nil || m.deleted || m.Channel != r.number("channel_id") {
		return nil, failure(http.StatusNotFound, 10008, "Unknown Message")
	}
	return m, answer{}
}

func (s *Server) patchPost(r request) answer {
	m, refusal := s.postIn(r)
	if m == nil {
		return refusal
	}
	d, err := r.draft()
	edited := d.over(*m)
	edited.Mentions = ""
	if roles := d.Mentions.Roles; len(roles) == 1 && slices.ContainsFunc(s.chosenRoles, func(p ping) bool { return p.role == roles[0] }) {
		d.Mentions.Roles = nil // An edit notifies nobody.
		if strings.Contains(edited.Content, "<@&"+roles[0]+">") {
			edited.Mentions = roles[0]
		}
	}
	if err == nil {
		err = s.check(d, edited)
	}
	if err != nil {
		return s.invalid(err)
	}
	edited.EditedAt = append(slices.Clip(m.EditedAt), s.now())
	*m = edited
	s.drawings.note(edited)
	return answer{http.StatusOK, object{"id": m.ID}}
}

func (s *Server) postThread(r request) answer {
	var thread struct {
		Name string `json:"name"`
	}
	m, refusal := s.postIn(r)
	switch err := json.Unmarshal(r.body, &thread); {
	case err != nil:
		return s.invalid(err)
	case m == nil:
		return refusal
	case s.threadsDenied:
		return failure(http.StatusForbidden, 50013, "Missing Permissions")
	case m.Thread != "":
		return failure(http.StatusBadRequest, 160004, "A thread has already been created for this message")
	}
	m.Thread = thread.Name
	return answer{http.StatusCreated, object{"id": m.ID}}
}

func (s *Server) deletePost(r request) answer {
	m, refusal := s.postIn(r)
	if m == nil {
		return refusal
	}
	m.deleted = true
	return answer{status: http.StatusNoContent}
}

// Deleted reports whether the message had been deleted when this copy of it was taken.
func (m Message) Deleted() bool { return m.deleted }
