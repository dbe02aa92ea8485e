package schedule_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// someMissing are the emojis that a test has to upload. Drawing all of them each time would be slow.
var someMissing = draw.EmojiNames()[:6]

func worldLackingEmojis(t *testing.T) *bottest.World {
	t.Parallel()
	w := bottest.New(t)
	present := map[string][]byte{}
	for _, name := range draw.EmojiNames()[len(someMissing):] {
		present[name] = nil
	}
	w.Discord.AddEmojis(present)
	return w
}

// onThirdUpload lets fail answer that upload in place of the fake, and counts all uploads.
func onThirdUpload(w *bottest.World, fail func(http.ResponseWriter, *http.Request, http.Handler)) *atomic.Int32 {
	var uploads atomic.Int32
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/emojis") && uploads.Add(1) == 3 {
			fail(rw, r, next)
		} else {
			next.ServeHTTP(rw, r)
		}
	})
	return &uploads
}

func emojiReplica(w *bottest.World) *schedule.Scheduler {
	api, err := url.Parse(w.Discord.URL)
	w.Check(err)
	config := w.Scheduler.Config
	config.Emojis, err = discord.NewClient(discordtest.Token, api).Application(w.T.Context())
	w.Check(err)
	return schedule.New(config)
}

// expectLook also presses a key, because a press must be answered with or without the emojis. The fake fails a second upload itself.
func expectLook(w *bottest.World, s *schedule.Scheduler, drawn bool) {
	w.T.Helper()
	if got := len(s.Emojis.Assets().Emojis); drawn && got != len(draw.EmojiNames()) || !drawn && got != 0 {
		w.T.Errorf("%d emojis are in use; want pictures: %v", got, drawn)
	}
	player := bottest.User(1, "Alice")
	w.Press(player, w.Run(player, "clocks play", "difficulty:expert"), "1")
}

func TestEmojisAreUploadedOnceByReplicasStartingTogether(t *testing.T) {
	t.Parallel()
	w := bottest.New(t)
	expectLook(w, w.Scheduler, false)
	replicas := []*schedule.Scheduler{w.Scheduler, emojiReplica(w)}
	for range 2 {
		var starting errgroup.Group
		for _, s := range replicas {
			starting.Go(func() error { return s.SyncEmojis(t.Context()) })
		}
		w.Check(starting.Wait())
		w.Advance(5 * time.Second)
	}
	for _, s := range replicas {
		expectLook(w, s, true)
	}
	if got := w.Discord.EmojisAdded(); got != len(draw.EmojiNames()) {
		t.Errorf("%d were uploaded", got)
	}
}

func TestARateLimitedUploadHoldsEveryReplicaBack(t *testing.T) {
	w := worldLackingEmojis(t)
	uploads := onThirdUpload(w, func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(rw, `{"retry_after":600}`, http.StatusTooManyRequests)
	})
	other := emojiReplica(w)
	for range 2 {
		w.Check(w.Scheduler.SyncEmojis(t.Context()))
		w.Check(other.SyncEmojis(t.Context()))
		expectLook(w, w.Scheduler, false)
		w.Advance(5 * time.Minute)
	}
	if got := uploads.Load(); got != 3 {
		t.Errorf("%d uploads were tried before the limit ended", got)
	}
	w.Check(w.Scheduler.SyncEmojis(t.Context()))
	expectLook(w, w.Scheduler, true)
}

func TestAnUploadThatFailsHalfwayIsFinished(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ arrives, dies bool }{
		"lost": {}, "accepted behind a 502": {arrives: true}, "and its process dies": {arrives: true, dies: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := worldLackingEmojis(t)
			onThirdUpload(w, func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
				if tc.arrives {
					next.ServeHTTP(httptest.NewRecorder(), r)
				}
				rw.WriteHeader(http.StatusBadGateway)
			})
			if w.Scheduler.SyncEmojis(t.Context()) == nil {
				t.Error("the failure was not reported")
			}
			expectLook(w, w.Scheduler, false)
			if w.Advance(5 * time.Second); tc.dies {
				w.Restart()
				w.Advance(30 * time.Second)
			}
			w.Check(w.Scheduler.SyncEmojis(t.Context()))
			expectLook(w, w.Scheduler, true)
		})
	}
}

func TestADeletedEmojiIsUploadedAgain(t *testing.T) {
	w := worldLackingEmojis(t)
	w.Check(w.Scheduler.SyncEmojis(t.Context()))
	for i, notice := range []func(){
		func() { w.Advance(10 * time.Minute) },
		func() { // Discord refuses a message.
			plain := func() interaction.Message { return interaction.Message{Content: "plain"} }
			face := "<:" + someMissing[0] + ":" + w.App.Assets().Emojis[someMissing[0]] + ">"
			_, err := w.App.Post(t.Context(), bottest.Channel, "nonce", interaction.Message{Content: face, Plain: plain})
			w.Check(err)
			expectLook(w, w.Scheduler, false)
			w.Advance(5 * time.Second)
		},
	} {
		w.Discord.DeleteEmoji(someMissing[0])
		notice()
		w.Check(w.Scheduler.SyncEmojis(t.Context()))
		expectLook(w, w.Scheduler, true)
		if again := w.Discord.EmojisAdded() - len(draw.EmojiNames()); again != i+1 {
			t.Errorf("%d were uploaded again, want %d", again, i+1)
		}
	}
}
