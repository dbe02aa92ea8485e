package schedule_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/testing/bottest"
)

func TestClassicHasPicturesBeforeTheOtherEmojisAreUploaded(t *testing.T) {
	t.Parallel()
	const facesAndKeys = 9*4 + 9
	w := bottest.New(t)
	var uploads atomic.Int32
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/emojis") && uploads.Add(1) == facesAndKeys+1 {
			http.Error(rw, `{"retry_after":60}`, http.StatusTooManyRequests)
			return
		}
		next.ServeHTTP(rw, r)
	})
	expectKeysDrawn := func(variant string, all bool) {
		t.Helper()
		shown := w.Run(bottest.User(1, "Alice"), "clocks play", "variant:"+variant)
		bottest.Says(t, shown, "<:A_")
		for _, key := range shown.Buttons()[:9] {
			if key.Emoji == nil && (all || !strings.ContainsAny(key.Label, "ABCDEFGHIabcdefghi")) {
				t.Errorf("%s: key %q has no picture", variant, key.Label)
			}
		}
	}
	w.Check(w.Scheduler.SyncEmojis(t.Context()))
	expectKeysDrawn("classic", true)
	expectKeysDrawn("wild", false)

	w.Advance(time.Minute)
	w.Check(w.Scheduler.SyncEmojis(t.Context()))
	expectKeysDrawn("wild", true)
	if got := w.Discord.EmojisAdded(); got != len(draw.EmojiNames()) {
		t.Errorf("%d were uploaded", got)
	}
}
