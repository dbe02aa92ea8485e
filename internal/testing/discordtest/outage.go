package discordtest

import (
	"math"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"
)

// Outage answers every request with a status for a while on the fake's clock, and
// returns their count. 429 and 403 are as Cloudflare sends them. It replaces any middleware.
func (s *Server) Outage(status int, lasts time.Duration) *atomic.Int32 {
	var refused atomic.Int32
	ends := s.now().Add(lasts)
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		left := ends.Sub(s.now())
		if left <= 0 {
			next.ServeHTTP(w, r)
			return
		}
		refused.Add(1)
		body := "upstream connect error"
		switch status {
		case http.StatusTooManyRequests:
			w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(left.Seconds()))))
			body = "error code: 1015"
		case http.StatusForbidden:
			body = `{"message":"internal network error","code":40333}`
		}
		http.Error(w, body, status)
	})
	return &refused
}
