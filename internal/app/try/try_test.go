package try

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/app/config"

	"clocksbot/internal/interaction"
)

func TestAnAmountOfTimeIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"10m": 10 * time.Minute, "3H": 3 * time.Hour, "2 days": 2 * day, "1h30m": 90 * time.Minute, "+1 week": 7 * day, "1.5d": 36 * time.Hour,
		"90s": 90 * time.Second, "２ｄ": 2 * day, "99999999999999999999d": longestLead,
		"": 0, "10": 0, "0m": 0, "-1d": 0, "5ms": 0, "1 month": 0, "1d soon": 0,
	} {
		if got, ok := readAmount(text); ok != (want > 0) || ok && got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
}

func TestTheTranscriptForgetsOldMessagesOfTheBusiestAudienceFirst(t *testing.T) {
	transcript, alice, bob := newTranscript(time.Now), playerNamed("alice"), playerNamed("bob")
	private := interaction.Message{Private: true}
	transcript.add(Entry{Message: private, Place: InServer, Owner: alice})
	for range 3 * keptPerAudience {
		transcript.add(Entry{Message: private, Place: InServer, Owner: bob})
	}
	own, _, _ := transcript.Since(alice.ID, 0)
	if len(own) != 1 || len(transcript.entries) != keptPerAudience+1 {
		t.Errorf("alice has %d of %d messages", len(own), len(transcript.entries))
	}
	for i := range keptInAll {
		transcript.add(Entry{Message: private, Place: InDM, Owner: playerNamed(time.Duration(i).String())})
	}
	if len(transcript.entries) != keptInAll {
		t.Errorf("it keeps %d messages", len(transcript.entries))
	}
}

func TestMarkdownIsDrawnAsAChatClientWould(t *testing.T) {
	for source, want := range map[string]string{
		"**放弃？**或者":                   "<p><strong>放弃？</strong>或者</p>",
		"# 1.\n- a_b_c *d*":           "<p># 1.<br>\n- a_b_c *d*</p>",
		`\*\*a\*\* \<:A_9:1\> &lt;`:   "<p>**a** &lt;:A_9:1&gt; &amp;lt;</p>",
		"<script>x</script>":          "<p>&lt;script&gt;x&lt;/script&gt;</p>",
		"<:A_9:12>":                   `<p><img class="emoji" src="/emojis/A_9" alt="A 9"></p>`,
		"||key **7**||":               `<p><em class="spoiler" tabindex="0">key <strong>7</strong></em></p>`,
		"a\n```\n<b>\n```\n`<t:1:R>`": "<p>a</p>\n<pre><code>&lt;b&gt;\n</code></pre>\n<p><code>&lt;t:1:R&gt;</code></p>",
	} {
		if got := strings.TrimSpace(string(toHTML(source))); got != want {
			t.Errorf("%q:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestDeleteTakesTheExportAway(t *testing.T) {
	p := config.Process{Getenv: func(string) string { return "" }, Stderr: t.Output()}
	err := withRoom(t.Context(), p, filepath.Join(t.TempDir(), "try.db"), pageAssets(), func(room *Room, _ string) error {
		seat := Seat{Player: playerNamed("alice"), Place: InServer, Locale: "en-US"}
		filesAfter := func(lines ...string) int {
			for _, line := range lines {
				room.Type(t.Context(), seat, line)
			}
			entries, _, _ := room.Since(seat.Player.ID, 0)
			return len(slices.DeleteFunc(entries, func(e Entry) bool { return e.File == nil }))
		}
		if before, after := filesAfter("/clocks play", "/clocks privacy", "export"), filesAfter("delete", "delete my data"); before != 1 || after != 0 {
			t.Errorf("there were %d files, and %d are left", before, after)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
