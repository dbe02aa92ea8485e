package commands_test

import "testing"

func TestWordsOfAnyLanguageAreUnderstood(t *testing.T) {
	w := start(t)
	says(t, w.Run(alice, "clocks settings", "timezone:München", "remind:8 вечера"), "Europe/Berlin", "20:00", "!**off**")
	says(t, w.Run(alice, "clocks settings", "remind:aus"), "**off**")
	says(t, w.Run(alice, "clocks check", "board:330222212", "moves:4, 5, 8 und 9"), "✅", "!❌")
	says(t, w.Run(alice, "clocks daily", "puzzle:05.03.2024"), "#65")
}

func TestARefusalNamesTheWaysOutOfItsOption(t *testing.T) {
	w := start(t)
	privately(t, w.Run(alice, "clocks settings", "remind:later"), "later", "`20:00`", "`off`")
	privately(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:aus"), "`09:00`", "/clocks-admin off")
	privately(t, w.Run(alice, "clocks daily", "puzzle:soon"), "`yesterday`", "leave out `puzzle`")
}
