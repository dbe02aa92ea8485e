package discord

import (
	"net"
	"sync"
	"time"
)

const (
	// maxHeartbeat is more bytes than a heartbeat or close frame takes under TLS,
	// and fewer than an IDENTIFY.
	maxHeartbeat = 128
	// closeShortfall is less than the 13 bytes by which a close frame is shorter than any heartbeat.
	closeShortfall = 10
	// ackGrace excuses a heartbeat that follows hard on one that Discord asked for.
	ackGrace = 200 * time.Millisecond
)

// A guardedSocket corrects what the library writes on an established connection.
// It lies beneath TLS, so it tells the three kinds of frame by their size:
// - An IDENTIFY answers op 9 at once, unseen, and as often as it is told. It ends the link.
// - A close frame would end the session that is about to be resumed. The socket is cut instead.
// - A heartbeat cuts the socket if the last went unanswered. The library would wait for five.
type guardedSocket struct {
	net.Conn
	link *link

	mu       sync.Mutex
	beatSize int // of the first write, which is a heartbeat
	lastBeat time.Time
	lastAck  time.Time // as it stood at lastBeat
}

func (s *guardedSocket) Write(data []byte) (int, error) {
	switch {
	case !s.link.established.Load() || s.link.leaving.Load():
	case len(data) > maxHeartbeat:
		s.link.abandon()
		return 0, errInvalidSession
	case s.mustCut(len(data)):
		_ = s.Close() // The library's reader notices. An error here would have it close twice.
		return len(data), nil
	}
	return s.Conn.Write(data)
}

func (s *guardedSocket) mustCut(size int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.beatSize == 0 {
		s.beatSize = size
	}
	if size <= s.beatSize-closeShortfall {
		return true
	}
	session := s.link.session
	if !session.TryRLock() {
		return false
	}
	defer session.RUnlock()
	unanswered := session.LastHeartbeatAck.Equal(s.lastAck) && time.Since(s.lastBeat) > ackGrace
	s.lastBeat, s.lastAck = time.Now(), session.LastHeartbeatAck
	return unanswered
}
