package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"clocksbot/internal/app/chat"
)

// maxStreams leaves two of a browser's six connections to one address free for presses and pictures.
const maxStreams = 4

// streams are the open event streams, oldest first. Each is the function that pauses it.
type streams struct {
	mu   sync.Mutex
	open []*context.CancelFunc
}

// admit pauses the oldest stream if there are too many. The new one must call leave when it ends.
func (s *streams) admit(pause context.CancelFunc) (leave func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open = append(s.open, &pause); len(s.open) > maxStreams {
		(*s.open[0])()
		s.open = s.open[1:]
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open = slices.DeleteFunc(s.open, func(other *context.CancelFunc) bool { return other == &pause })
	}
}

// An update is one event: all that has changed for a tab.
type update struct {
	Run      string       `json:"run"`
	Skipped  int64        `json:"skipped"`  // in milliseconds
	Messages []string     `json:"messages"` // as HTML
	Unread   []chat.Place `json:"unread"`   // the other places in which something is new
}

// serveEvents sends the messages of the tab's place, and then each change. The query's "run" names the process
// that the page last heard from, so the page can be told that the bot has restarted.
func (s *site) serveEvents(w http.ResponseWriter, r *http.Request) {
	ctx, pause := context.WithCancel(r.Context())
	defer pause()
	defer s.streams.admit(pause)()
	seat := s.seatOf(r)
	if run := r.URL.Query().Get("run"); run != "" && run != s.run {
		s.room.Say(seat, "web.restarted", nil)
	}
	s.room.Greet(context.WithoutCancel(ctx), seat)

	w.Header().Set("Content-Type", "text/event-stream")
	for sent := 0; ; {
		entries, present, changed := s.room.Since(seat.Player.ID, sent)
		next := update{Run: s.run, Skipped: s.room.Clock.Skipped().Milliseconds()}
		for _, entry := range entries {
			if entry.Place == seat.Place {
				next.Messages = append(next.Messages, s.drawEntry(seat, entry))
			} else if sent > 0 && entry.ID > sent && !entry.IsNote {
				next.Unread = append(next.Unread, entry.Place)
			}
		}
		data, _ := json.Marshal(next) // It holds only strings and numbers.
		fmt.Fprintf(w, "data: %s\n\n", data)
		_ = http.NewResponseController(w).Flush() // A closed tab ends ctx.
		select {
		case <-changed:
			sent = present
		case <-ctx.Done():
			fmt.Fprint(w, "event: pause\ndata:\n\n")
			return
		}
	}
}
