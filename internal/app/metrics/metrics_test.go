package metrics

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"clocksbot/internal/app/discord"
)

func TestARefusedReplyIsReportedForAnHour(t *testing.T) {
	refused := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	now := refused
	m := New(nil, nil, func() time.Time { return now })
	m.Observe(discord.Answer{Route: "clocks help", Invalid: errors.New("too long")})
	for age, want := range map[time.Duration]int{59 * time.Minute: http.StatusServiceUnavailable, time.Hour: http.StatusOK} {
		now = refused.Add(age)
		answer := httptest.NewRecorder()
		m.Local(nil).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/replies", nil))
		if answer.Code != want {
			t.Errorf("after %v it answers %d, want %d", age, answer.Code, want)
		}
	}
}
