package discordtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

// NewInBubble returns a fake for a test inside [testing/synctest.Test], and the transport that reaches it.
// It opens no socket, so time passes only while everything waits. That lets it
// hold the bot to Discord's three seconds exactly, however slow the machine is.
func NewInBubble(t testing.TB) (*Server, http.RoundTripper) {
	t.Helper()
	time.Sleep(time.Until(time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC))) // A bubble begins in 2000, which is too early for a snowflake.
	s := newServer(t, time.Now)
	s.inBubble = true
	return s, inMemory{s.handler()}
}

// DispatchTo hands the JSON of each interaction to a function, in place of the gateway.
func (s *Server) DispatchTo(receiver func(interaction []byte)) {
	defer s.lock()()
	s.gateway.receiver = receiver
}

// PostTo sends interactions to the handler of an endpoint, with no socket between them. Call it before sending any.
func (s *Server) PostTo(endpoint http.Handler) {
	s.endpointClient = &http.Client{Transport: inMemory{endpoint}}
	s.SetEndpoints("http://bot.invalid/interactions")
}

// inMemory answers requests by calling a handler.
type inMemory struct{ handler http.Handler }

// RoundTrip reports a handler's panic as a lost connection, as a real server would.
func (m inMemory) RoundTrip(req *http.Request) (_ *http.Response, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the connection was cut: %v", cause)
		}
	}()
	served := req.Clone(req.Context())
	if served.Body == nil {
		served.Body = http.NoBody
	}
	answer := httptest.NewRecorder()
	m.handler.ServeHTTP(answer, served)
	return answer.Result(), nil
}
