package commands_test

import "testing"

func TestAnAdminTurnsTheDailyPostOnAndOff(t *testing.T) {
	w := start(t)
	privately(t, w.Run(admin, "clocks-admin status"), "uses UTC", "is **off**")
	privately(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:21.30"), "<#5> at 21:30", "uses UTC", countdown(t, "2026-06-01T21:30:00Z"))
	says(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am"), countdown(t, "2026-06-02T09:00:00Z"))
	says(t, w.Run(admin, "clocks-admin timezone", "timezone:chicago"), "`America/Chicago`", countdown(t, "2026-06-01T09:00:00-05:00"))
	says(t, w.Run(inServer(admin, 1), "clocks-admin status"), "is **off**")
	says(t, w.Run(admin, "clocks-admin off"), "is **off**", "`America/Chicago`")
}

func TestAdminCommandsNameWhatIsWrong(t *testing.T) {
	w := start(t)
	for command, options := range map[string][]string{
		"timezone": {"timezone:UTC"}, "schedule": {"channel:5", "time:9am"}, "status": nil, "off": nil,
	} {
		refuses(w, w.Discord.Command(alice, "clocks-admin "+command, options...), "Manage Server")
	}
	refuses(w, w.Discord.Command(admin, "clocks-admin timezone", "timezone:Atlantis"), "“Atlantis”")
	refuses(w, w.Discord.Command(admin, "clocks-admin schedule", "channel:5", "time:25:00"), "“25:00” is not a time")
	refuses(w, w.Discord.Command(admin, "clocks-admin schedule", "channel:5=1024", "time:9am"), "<#5>", "**Send Messages**, **Embed Links**", "!View Channel")
}
