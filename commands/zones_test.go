package commands_test

import "testing"

func TestANameWithSeveralZonesIsRefusedWithThem(t *testing.T) {
	w := start(t)
	refuses(w, w.Discord.Command(bob, "clocks settings", "timezone:CST"), "several time zones", "`America/Chicago`", "`Asia/Shanghai`")
	refuses(w, w.Discord.Command(bob, "clocks settings", "timezone:Brasil"), "`America/Sao_Paulo`", "`America/Manaus`")
}
