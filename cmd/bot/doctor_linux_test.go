package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"clocksbot/internal/draw"
	"clocksbot/internal/testing/storetest"
)

func TestHealthAndReadinessFollowTheProcessAndTheDisk(t *testing.T) {
	s := newSite(t)
	s.store = storetest.File(t)
	const metrics = "CLOCKS_METRICS_ADDR=127.0.0.1:0"
	health := func(env ...string) outcome { return s.launch([]string{"health"}, env...).wait() }
	bot := s.start()
	bot.await("answering bot health")
	bot.await("created a new, empty store")
	health().expect(t, exitOK)
	bot.kill()
	health().expect(t, exitFailure, "no bot")

	bot = s.start(metrics)
	bot.await("answering bot health")
	ready := bot.url("CLOCKS_METRICS_ADDR") + "/readyz"
	bot.limitFiles(0)
	get(t, ready).expect(t, http.StatusServiceUnavailable, "store")
	health(metrics).expect(t, exitFailure, "not ready")
	bot.limitFiles(unix.RLIM_INFINITY)
	get(t, ready).expect(t, http.StatusOK)
	bot.terminate().expect(t, exitOK, "!created a new")
}

func TestUnderComposeABadTokenWaitsRatherThanRestarts(t *testing.T) {
	bot := newSite(t).launch(nil, "DISCORD_TOKEN=hunter2", "CLOCKS_WAIT_ON_SETUP_ERROR=1")
	bot.await("(?s)was rejected.*idle until")
	bot.terminate().expect(t, exitSetup)
}

// doctorAgainst runs the doctor against a Discord that has these answers, by the end of their paths.
func (s *site) doctorAgainst(answers map[string]string, env ...string) outcome {
	portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			s.t.Errorf("the doctor sent %s %s", r.Method, r.URL)
		}
		_, _ = io.WriteString(w, answers[r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:]])
	}))
	defer portal.Close()
	return s.launch([]string{"doctor"}, append(env, "DISCORD_API_URL="+portal.URL)...).wait()
}

func TestTheDoctorPassesASoundSetUpAndNamesEachProblem(t *testing.T) {
	s := newSite(t)
	check(t, storetest.Open(t, s.store).Close())
	var emojis []map[string]string
	for i, name := range draw.EmojiNames() {
		emojis = append(emojis, map[string]string{"id": fmt.Sprint(i + 1), "name": name})
	}
	items, err := json.Marshal(emojis)
	check(t, err)
	sound := map[string]string{
		"@me":      `{"id":"1","integration_types_config":{"0":{"oauth2_install_params":{"scopes":["bot"],"permissions":"52224"}}}}`,
		"commands": `[{"name":"clocks"},{"name":"clocks-admin"},{"name":"Solve clocks"}]`,
		"emojis":   `{"items":` + string(items) + `}`,
	}
	s.doctorAgainst(sound).expect(t, exitOK, "No problems", "tick User Install", "did not respond")
	s.doctorAgainst(sound, "CLOCKS_INTERACTIONS_ADDR=8080").expect(t, exitFailure, "set Interactions Endpoint URL")

	sound["emojis"] = `{"items":[]}`
	s.doctorAgainst(sound).expect(t, exitFailure, "shown as text", "problems found: 1")

	storetest.Exec(t, storetest.Connect(t, s.store), "INSERT INTO servers (guild_id, post_channel_id, post_failure) VALUES (77, 1, 'no_permission')")
	s.doctorAgainst(map[string]string{
		"@me": `{"id":"1","interactions_endpoint_url":"left-over","approximate_guild_count":2500,
			"install_params":{"scopes":["applications.commands"],"permissions":"0"}}`,
		"commands": `[]`, "emojis": `{"items":[]}`,
	}).expect(t, exitFailure, "online but deaf", "4011", "bot scope", "not registered: clocks", "uploads them when it first starts", "[77]", "problems found: 5")
	s.launch([]string{"doctor"}, "DISCORD_TOKEN=hunter2").wait().expect(t, exitFailure, "was rejected", "Reset Token")
}
