package main

import (
	"testing"

	"clocksbot/internal/testing/storetest"
)

func TestTheBotStopsWhenANewerVersionMigratesItsStore(t *testing.T) {
	s := newSite(t)
	bot := s.start()
	storetest.Exec(t, storetest.Connect(t, s.store), "UPDATE schema_version SET version = version + 1")
	bot.wait().expect(t, exitSetup, "migrated while this process was running", "upgrade the bot")
	s.launch(nil).wait().expect(t, exitSetup, "CLOCKS_STORE", "upgrade the bot")
}
