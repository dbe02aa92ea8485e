package main

import (
	"os"
	"strings"
	"testing"

	"clocksbot/internal/app/config"
)

func TestAMistakenStoreIsRefusedByEveryCommand(t *testing.T) {
	inFolderWith(t, "")
	runWith(t, nil, "", "try", "--data", "real.db").expect(t, exitOK, "Created a new")
	runWith(t, nil, "", "try", "--data", "real.db").expect(t, exitOK, "!Created a new")
	named := map[string]string{"CLOCKS_STORE": "real.db"}
	for _, location := range []string{
		"host=db password=hunter2 dbname=clocks", "Server=db;Password=hunter2", "bot:hunter2@db/clocks", "postgres:/bot:hunter2@db/clocks",
		"~/clocks.db", "${DATABASE_URL}", "$HOME/clocks.db", `%APPDATA%\clocks.db`, "sqlite:clocks.db", ":memory:", "db:5432/clocks",
	} {
		for _, got := range []outcome{
			runWith(t, map[string]string{"CLOCKS_STORE": location}, "", "backup", "backup.db"),
			runWith(t, named, "", "copy", "--to", location),
			runWith(t, named, "", "backup", location),
			runWith(t, nil, "", "try", "--data", location),
		} {
			got.expect(t, exitSetup, "a file path or a postgres:// URL", "!hunter2")
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 3 { // They are .env, real.db and its lock.
		t.Errorf("something was created: %v", files)
	}
	check(t, os.Rename("real.db", "password=hunter2"))
	runWith(t, nil, "", "try", "--data", "password=hunter2").expect(t, exitOK, "!hunter2", "!Created a new")
}

func TestSettingsAreReadAsTheyWereMeant(t *testing.T) {
	inFolderWith(t, "CLOCKS_STORE=\"#1.db\"\nCLOCKS_METRICS_ADDR=9090\nDISCORD_TOKEN=old\nno_proxy=localhost\nPGAPPNAME=clocks")
	t.Setenv("NO_PROXY", "")
	t.Setenv("PGAPPNAME", "")
	check(t, os.WriteFile("token", []byte(secret+"\r\n"), 0o600))
	s, err := config.Load(func(name string) string { return map[string]string{"DISCORD_TOKEN_FILE": "token"}[name] })
	if err != nil || s.Store != "#1.db" || s.MetricsAddr != ":9090" || s.Token != secret || os.Getenv("NO_PROXY") != "localhost" || os.Getenv("PGAPPNAME") != "clocks" {
		t.Errorf("got %+v, %v", s, err)
	}
	runWith(t, map[string]string{"CLOCKS_STORE_FILE": "token", "CLOCKS_STORE": "a.db"}, "", "backup", "b.db").expect(t, exitSetup, "both set")
}

func TestADatabaseThatWouldBeIgnoredIsNamed(t *testing.T) {
	inFolderWith(t, "")
	runWith(t, map[string]string{"DATABASE_URL": secret}, "").expect(t, exitSetup, "DATABASE_URL is set", "!"+secret)
	inFolderWith(t, "DATABASE_URL="+secret)
	runWith(t, nil, "").expect(t, exitSetup, "DATABASE_URL is set", "!"+secret)
	runWith(t, map[string]string{"CLOCKS_STORE": "a.db"}, "").expect(t, exitSetup, "!DATABASE_URL")
}

func TestTheDoctorNamesEveryBadSettingAndCreatesNothing(t *testing.T) {
	inFolderWith(t, "LOG_LEVEL=loud\nDISCORD_GUILD_ID="+secret)
	runWith(t, nil, "", "doctor").expect(t, exitFailure, "LOG_LEVEL is not", "DISCORD_GUILD_ID is not", "Reset Token", "new, empty store", "!"+secret)
	if _, err := os.Stat("data"); err == nil {
		t.Error("a data folder was made")
	}
}

func TestAVeryLongLineIsRefusedAndNotDropped(t *testing.T) {
	t.Chdir(t.TempDir())
	runWith(t, nil, "330222212\n"+strings.Repeat(" ", 70000)+"330222212", "solve", "--lines").expect(t, exitFailure, "4 5 8 9\nerror\n")
	sit(t, nil, strings.Repeat("x", 100<<10), "/clocks solve 330222212").expect(t, exitOK, "4 5 8 9")
}
