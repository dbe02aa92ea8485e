package discordtest

// drawings holds each version of each message, but only for a test that asks for them.
type drawings struct {
	wanted   bool
	messages []Message
}

func (d *drawings) note(m Message) {
	if d.wanted {
		d.messages = append(d.messages, m)
	}
}

// KeepDrawings starts keeping a copy of every message that is sent or edited, for [Server.TakeDrawings].
func (s *Server) KeepDrawings() {
	defer s.lock()()
	s.drawings.wanted = true
}

// TakeDrawings returns the copies that were kept since the last call, oldest first.
func (s *Server) TakeDrawings() []Message {
	defer s.lock()()
	messages := s.drawings.messages
	s.drawings.messages = nil
	return messages
}
