package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"clocksbot/internal/app/doctor"
	"clocksbot/internal/draw"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

const testChannel = 77

var invalidBody = discordtest.Refusal{Status: http.StatusBadRequest, Code: 50035, Reason: "Invalid Form Body"}

func (s *site) addEmojis() {
	images := map[string][]byte{}
	for _, name := range draw.EmojiNames() {
		images[name] = []byte(name)
	}
	s.AddEmojis(images)
}

// newUnstartedSite has the emojis, and no store yet.
func newUnstartedSite(t *testing.T) *site {
	t.Helper()
	s := newSite(t)
	s.store = "never.db"
	s.addEmojis()
	return s
}

func (s *site) tryChannel() *running { return s.launch([]string{"doctor", "--channel", "77"}) }

// expectClean checks how many messages were posted, and that none of them is left.
func (s *site) expectClean(posted int) {
	s.t.Helper()
	messages := s.Channel(testChannel, 0)
	if len(messages) != posted {
		s.t.Errorf("%d messages were posted, want %d", len(messages), posted)
	}
	for _, m := range messages {
		if !m.Deleted() {
			s.t.Errorf("a message was left behind: %s", m.Text())
		}
	}
	if files, _ := os.ReadDir(s.folder); len(files) > 0 {
		s.t.Errorf("something was stored: %v", files)
	}
}

func TestTheDoctorTriesEachKindOfMessage(t *testing.T) {
	s := newUnstartedSite(t)
	s.tryChannel().wait().expect(t, exitOK, "a drawn game was accepted", "an edit was accepted", "No problems")
	s.expectClean(7)
}

func TestTheDoctorNamesTheKindOfMessageThatIsRefused(t *testing.T) {
	drawn := func(m discordtest.Message) bool { return strings.Contains(m.Content, "<:") }
	for kind, matches := range map[string]func(discordtest.Message) bool{
		"a game in text":                 func(m discordtest.Message) bool { return strings.Contains(m.Content, "🕘") && len(m.Rows) == 4 },
		"a drawn game":                   func(m discordtest.Message) bool { return drawn(m) && len(m.Rows) == 4 },
		"a picture":                      func(m discordtest.Message) bool { return len(m.Files) > 0 },
		"a menu":                         func(m discordtest.Message) bool { return len(m.Menus()) > 0 && !drawn(m) && len(m.Rows) < 4 },
		"a game with twelve keys":        func(m discordtest.Message) bool { _, has := m.Button("12"); return has },
		"a game with the Cross out menu": func(m discordtest.Message) bool { return len(m.Menus()) > 0 && drawn(m) },
		"a daily post":                   func(m discordtest.Message) bool { return strings.Contains(m.Text(), "Yesterday") },
		"an edit":                        func(m discordtest.Message) bool { return m.ID != "" },
	} {
		t.Run(kind, func(t *testing.T) {
			s := newUnstartedSite(t)
			s.RefuseMessages(func(m discordtest.Message) *discordtest.Refusal {
				if matches(m) {
					return &invalidBody
				}
				return nil
			})
			s.tryChannel().wait().expect(t, exitFailure, kind+" was refused: HTTP 400, code 50035: Invalid Form Body", "problems found: 1")
			if kind == "an edit" {
				s.expectClean(7)
			} else {
				s.expectClean(6)
			}
		})
	}
}

func TestTheDoctorExplainsAChannelThatItCannotUse(t *testing.T) {
	s := newSite(t)
	s.RefusePosts(testChannel, 50001)
	s.tryChannel().wait().expect(t, exitFailure, "Missing Access", "has View Channel", "a drawn game needs the emojis", "!deleted")
	for _, form := range []string{"<#77>", "https://discord.com/channels/5/77", " 77 "} {
		if got, err := doctor.ParseChannel(form); got != testChannel {
			t.Errorf("%s is channel %d: %v", form, got, err)
		}
	}
	for _, wrong := range []string{"#general", "0", "", "https://discord.com/channels/5/77/9"} {
		s.launch([]string{"doctor", "--channel", wrong}).wait().expect(t, exitSetup, "Copy Link")
	}
}

func TestAnInterruptedDoctorLeavesNothingBehind(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		for _, method := range []string{http.MethodPost, http.MethodPatch, http.MethodDelete} {
			t.Run(signal.String()+" during "+method, func(t *testing.T) {
				s := newUnstartedSite(t)
				doctor := make(chan *running, 1)
				// Every request of that method is interrupted before Discord acts on it.
				s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
					if r.Method == method {
						process := <-doctor
						doctor <- process
						_ = process.cmd.Process.Signal(signal) // If it has already died, the check of its exit code reports that.
					}
					next.ServeHTTP(w, r)
				})
				process := s.tryChannel()
				doctor <- process
				got := process.wait()
				if got.code != exitOK { // On a busy machine, the doctor may finish before it notices the signal.
					got.expect(t, exitFailure, "interrupted", "!No problems")
				}
				s.expectClean(strings.Count(got.stdout, " was accepted") - 1) // One of them is the edit.
			})
		}
	}
}

func TestTheDoctorDeletesAMessageWhoseAnswerWasLost(t *testing.T) {
	s := newUnstartedSite(t)
	var writes atomic.Int32
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodGet && writes.Add(1)%2 == 1 && writes.Load() < 6 {
			next.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		next.ServeHTTP(w, r)
	})
	s.tryChannel().wait().expect(t, exitOK)
	s.expectClean(7)
}

func TestTheDoctorSaysWhenAMessageIsLeft(t *testing.T) {
	s := newUnstartedSite(t)
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodDelete {
			http.Error(w, `{"code":50001,"message":"Missing Access"}`, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
	s.tryChannel().wait().expect(t, exitFailure, "a menu could not be deleted")
}

func TestTheDoctorReportsRepliesThatWereRefused(t *testing.T) {
	s := newSite(t)
	s.store = storetest.File(t)
	s.addEmojis()
	const withMetrics = "CLOCKS_METRICS_ADDR=127.0.0.1:0"
	bot := s.start(withMetrics)
	bot.await("answering bot health")
	s.launch([]string{"doctor"}, withMetrics).wait().expect(t, exitOK, "ok       replies\n")

	s.RefuseMessages(func(discordtest.Message) *discordtest.Refusal { return &invalidBody })
	s.Command(alice, "clocks help").Send().Forgive()
	bot.await(`msg=interaction route="clocks help"`)
	s.launch([]string{"doctor"}, withMetrics).wait().expect(t, exitFailure, "refused the bot's reply", `"clocks help"`, "Invalid Form Body")
	get(t, bot.url("CLOCKS_METRICS_ADDR")+"/metrics").expect(t, http.StatusOK, "clocks_invalid_replies_total 1")
	bot.terminate().expect(t, exitOK, "!first reply delivered")
}

func TestAServersRuleIsExplainedToThePlayerAndIsNoBug(t *testing.T) {
	s := newSite(t)
	s.store = storetest.File(t)
	s.addEmojis()
	bot := s.start()
	bot.await("answering bot health")
	s.RefuseMessages(func(m discordtest.Message) *discordtest.Refusal {
		if len(m.Rows) == 0 {
			return nil
		}
		return &discordtest.Refusal{Status: http.StatusBadRequest, Code: 200000, Reason: "Message was blocked by automatic moderation"}
	})
	bottest.Says(t, s.run(alice, "clocks help"), "moderation rules blocked my reply")
	bot.await(`msg=interaction route="clocks help"`)
	s.tryChannel().wait().expect(t, exitFailure, "ok       replies\n", "check its AutoMod settings", "!bug")
}
