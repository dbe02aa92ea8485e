package commands_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func startDrawn(t *testing.T) *bottest.World {
	t.Helper()
	w := start(t)
	w.UploadEmojis()
	return w
}

func attaching(u discordtest.User) discordtest.User {
	u.AttachFiles = true
	return u
}

func TestADrawnGameHasThreeLinesUntilAHint(t *testing.T) {
	w := startDrawn(t)
	u := attaching(alice)
	w.Solve(u, w.Run(u, "clocks play")) // A newcomer is also told the rule.
	m := w.Run(u, "clocks play", sample)
	says(t, m, "<:A_9:", "<:I_6:", "!```")
	if key := m.Buttons()[0]; key.Label != "1" || key.Emoji.Name != "key_ABDE" || key.Emoji.ID == "" {
		t.Errorf("the first key is %+v", key)
	}
	for _, label := range []string{"4", "1", "Undo", "Give up", "Cancel", "Give up", "Restart"} {
		rows, breaks := 4, 2
		if label == "Give up" {
			rows++   // The answers have rows of their own.
			breaks++ // The question also offers to ask the channel.
		}
		if m = w.Press(u, m, label); strings.Count(m.Embeds[0].Description, "\n") != breaks || len(m.Rows) != rows || len(m.Files) > 0 {
			t.Errorf("after %s there are %d rows and %d files under:\n%s", label, len(m.Rows), len(m.Files), m.Text())
		}
	}
	target, err := json.Marshal(map[string]string{"content": m.Content})
	w.Check(err)
	says(t, w.Do(w.Discord.Menu(bob, "Solve clocks", string(target))).Messages[0], "4 5 8 9")
}

func TestAPlayerMayChooseText(t *testing.T) {
	w := startDrawn(t)
	u := attaching(alice)
	m := w.Run(u, "clocks play", sample)
	says(t, w.Run(u, "clocks settings", "style:text"), "Style: **text**")
	m = w.Press(u, m, "4")
	says(t, m, "🕛🕘🕛", "A 12   B  9", "!<:")
	hasButtons(t, m, append(keys[:9:9], "Undo", "Hint", "Give up")...)
	if steps := w.Run(u, "clocks solve", sample, "steps:true"); len(steps.Files) > 0 {
		t.Error("the steps are a picture")
	}
	says(t, w.Press(u, w.Run(bob, "clocks coop"), "Hint"), "<:A_")
	w.Run(u, "clocks settings", "style:pictures")
	says(t, w.Press(u, m, "5"), "<:A_12:")
}

func TestAPressIsAnsweredInTextWhenItsEmojiIsGone(t *testing.T) {
	w := startDrawn(t)
	m := w.Run(alice, "clocks play", sample)
	w.Discord.DeleteEmoji("key_GHI")
	says(t, w.Press(alice, m, "4"), "Score 1", "A 12   B  9")
	says(t, w.Press(alice, m, "5"), "Score 2", "!<:")
	w.UploadEmojis()
	says(t, w.Press(alice, m, "8"), "Score 3", "<:A_12:")
}

func TestStatsAndStepsArePicturesUnlessDiscordRefusesThem(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	for file, tc := range map[string]struct{ command, alt string }{
		"stats.png": {"clocks stats", "Days at par: 1. Solved over par: 0. Not solved: 0. Freeze used: 0. Missed: 0."},
		"steps.png": {"clocks solve," + sample + ",steps:true", "4: 12 9 12 / 9 6 6 / 9 3 6; 5:"},
	} {
		parts := strings.Split(tc.command, ",")
		w.Discord.RefuseMessages(nil)
		m := w.Run(alice, parts[0], parts[1:]...)
		if _, err := png.Decode(bytes.NewReader(m.Files[file])); err != nil || !strings.Contains(m.AltTexts[file], tc.alt) {
			t.Errorf("%s: %v, with the alt text %q", file, err, m.AltTexts[file])
		}
		if got := m.Embeds[0].Image.Description; got != m.AltTexts[file] {
			t.Errorf("%s: the embed's alt text is %q", file, got)
		}
		w.Discord.RefuseFiles(discordtest.MissingPermissions)
		if text := w.Run(alice, parts[0], parts[1:]...); len(text.Files) > 0 || len(text.Text()) <= len(m.Text()) {
			t.Errorf("after a refusal there are %d files and:\n%s", len(text.Files), text.Text())
		}
	}
}

func TestTheEndOfAGameOffersANextStep(t *testing.T) {
	w := start(t)
	says(t, w.Open(alice, w.Solve(alice, w.Run(alice, "clocks play")), "Harder"), "medium")
	hasButtons(t, w.Solve(alice, w.Press(alice, w.Run(alice, "clocks play"), "Hint")), "Play again", "Why?", "Retry", "Challenge")
	hasButtons(t, w.Solve(alice, w.Run(alice, "clocks play", "difficulty:expert")), "Play again", "Why?", "Challenge")

	solveDaily(w, alice)
	w.Advance(day)
	w.Solve(alice, w.Run(alice, "clocks daily", "puzzle:1"))
	w.Solve(alice, w.Run(alice, "clocks daily", "puzzle:882"))
	says(t, w.Open(alice, w.Solve(alice, w.Run(alice, "clocks daily", "puzzle:881")), "Next unsolved"), "Clocks #2**", "· practice")
}

func TestHeadingsThatThePictureCannotWriteStandUnderIt(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	stats := func(locale string) discordtest.Message {
		u := alice
		u.Locale = locale
		return w.Run(u, "clocks stats", "private:true")
	}
	english := stats("en-US").Files["stats.png"]
	for _, locale := range []string{"de", "es-ES", "fr", "pt-BR", "ru"} {
		if bytes.Equal(stats(locale).Files["stats.png"], english) {
			t.Errorf("the picture for %s is in English", locale)
		}
	}
	japanese := stats("ja")
	says(t, japanese, "最近4週間")
	if !bytes.Equal(japanese.Files["stats.png"], english) {
		t.Error("the picture for ja is not in English")
	}
}
