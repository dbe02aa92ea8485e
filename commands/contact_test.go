package commands_test

import "testing"

func TestHelpPrivacyAndFailuresShowTheContact(t *testing.T) {
	w := start(t)
	w.KeepLog()
	says(t, w.Run(alice, "clocks privacy"), "!Contact")
	w.Bot.Contact = "[us](https://example.com/a_b_c) @everyone"
	shown := "`" + w.Bot.Contact + "`"
	says(t, w.Run(alice, "clocks help"), shown)
	says(t, w.Run(alice, "clocks privacy"), shown)
	w.Check(w.Store.Close())
	says(t, w.Run(alice, "clocks stats"), "try again", shown)
}
