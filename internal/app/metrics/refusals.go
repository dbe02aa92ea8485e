package metrics

import (
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"
)

// RefusalsPath is where [Metrics.Local] serves [Refusals] as JSON.
const RefusalsPath = "/refusals"

// maxRefusals bounds the memory that is used while Discord refuses every reply.
const maxRefusals = 1000

// Refusals describes the replies that Discord has refused as invalid in the last hour.
type Refusals struct {
	Count      int    `json:"count"` // It stops at 1,000.
	LastRoute  string `json:"last_route"`
	LastReason string `json:"last_reason"`
}

// A refusalLog remembers the latest refusals. It is safe for concurrent use.
type refusalLog struct {
	now func() time.Time

	mu                    sync.Mutex
	times                 []time.Time
	lastRoute, lastReason string
}

func (l *refusalLog) add(route string, reason error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.times = append(l.times[max(0, len(l.times)+1-maxRefusals):], l.now())
	l.lastRoute, l.lastReason = route, reason.Error()
}

func (l *refusalLog) recent() Refusals {
	l.mu.Lock()
	defer l.mu.Unlock()
	since := l.now().Add(-time.Hour)
	if l.times = slices.DeleteFunc(l.times, since.After); len(l.times) == 0 {
		return Refusals{}
	}
	return Refusals{Count: len(l.times), LastRoute: l.lastRoute, LastReason: l.lastReason}
}

func (l *refusalLog) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	_ = json.NewEncoder(w).Encode(l.recent()) // It fails only if the asker has gone.
}
