package main

import (
	"net/http"
	"testing"

	"clocksbot/internal/testing/bottest"
)

func TestTheBotServesWhileRegistrationFails(t *testing.T) {
	s := newSite(t)
	s.start().kill()
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPut {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		next.ServeHTTP(w, r)
	})
	bot := s.launch(nil)
	bot.await("connected to Discord")
	bot.await("commands not registered yet")
	bottest.Says(t, s.run(alice, "clocks help"), "The Clocks")
	s.Intercept(nil)
	bot.await("commands registered")
}
