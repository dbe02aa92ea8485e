package discordtest

import (
	"fmt"
	"net/http"
)

// A Refusal is an error with which a test makes Discord answer. It does not fail the test.
type Refusal struct {
	Status, Code int
	Reason       string
}

func (r *Refusal) Error() string { return fmt.Sprintf("refused with code %d: %s", r.Code, r.Reason) }

// RefuseMessages has every reply, post and edit judged by a function, which returns nil to accept one.
// The function must not call the server. A nil function accepts them all again.
func (s *Server) RefuseMessages(judge func(Message) *Refusal) {
	defer s.lock()()
	s.judge = judge
}

// MissingPermissions is the answer when the bot lacks a permission in a channel.
var MissingPermissions = Refusal{http.StatusForbidden, 50013, "Missing Permissions"}

// RefuseFiles refuses every message that has a file. It replaces the function of [Server.RefuseMessages].
func (s *Server) RefuseFiles(refusal Refusal) {
	s.RefuseMessages(func(m Message) *Refusal {
		if len(m.Files) == 0 {
			return nil
		}
		return &refusal
	})
}
