package main

import (
	"net/http"
	"testing"

	"clocksbot/internal/testing/bottest"
)

func (s *site) failRegistration() {
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPut {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func TestTheBotIsNotReadyWhileDiscordHasNoneOfItsCommands(t *testing.T) {
	s := newSite(t)
	s.failRegistration()
	const metrics = "CLOCKS_METRICS_ADDR=127.0.0.1:0"
	bot := s.launch(nil, metrics)
	for _, line := range []string{"connected to Discord", "answering bot health", "commands not registered yet"} {
		bot.await(line)
	}
	ready := "http://" + bot.await(`CLOCKS_METRICS_ADDR\W+address\W+([\d.:]+)`) + "/readyz"
	get(t, ready).expect(t, http.StatusServiceUnavailable, "none of the bot's commands")
	s.launch([]string{"health"}, metrics).wait().expect(t, exitFailure, "none of the bot's commands")
	s.Intercept(nil)
	bot.await("commands registered")
	awaitReady(t, ready)
}

func TestTheBotServesWhileRegistrationFails(t *testing.T) {
	s := newSite(t)
	s.start().kill()
	s.failRegistration()
	bot := s.launch(nil)
	bot.await("connected to Discord")
	bot.await("commands not registered yet")
	bottest.Says(t, s.run(alice, "clocks help"), "The Clocks")
	bot.await("answering bot health")
	s.launch([]string{"health"}).wait().expect(t, exitOK)
	s.Intercept(nil)
	bot.await("commands registered")
}
