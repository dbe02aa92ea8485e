package main

import (
	"os"
	"strings"
	"testing"

	"clocksbot/internal/app/config"
)

const secret = "MTIz.secret-token_9"

const defaultStore = "data/clocks.db"

// inFolderWith moves the test to an empty folder with this .env.
func inFolderWith(t *testing.T, dotenv string) {
	t.Helper()
	t.Chdir(t.TempDir())
	check(t, os.WriteFile(".env", []byte(dotenv), 0o600))
}

func TestATokenIsCleanedHoweverItWasPasted(t *testing.T) {
	for _, dotenv := range []string{
		"DISCORD_TOKEN=" + secret,
		`DISCORD_TOKEN="` + secret + `"`,
		"DISCORD_TOKEN = ' " + secret + " ' \n",
		"DISCORD_TOKEN=“" + secret + "”",
		"export DISCORD_TOKEN=Bot " + secret + " # mine\n",
		"DISCORD_TOKEN=" + secret + " # mine # since May\n",
		`DISCORD_TOKEN="Bot  ` + secret + `"`,
		"\ufeffDISCORD_TOKEN=" + secret + "\r\n",
		"LOG_LEVEL= # later\nLOG_FORMAT=#later\nOTHER='two\nlines'\nDISCORD_TOKEN=" + secret,
		"discord_token=" + secret + "\rDISCORD_TOKEN=\r",
		asPowerShellWrites("# mine\nDISCORD_TOKEN=" + secret + "\n"),
	} {
		inFolderWith(t, dotenv)
		if s, err := config.Load(func(string) string { return "" }); s.Token != secret || err != nil {
			t.Errorf("%q: got %q, %v", dotenv, s.Token, err)
		}
	}
}

func TestValuesAreLiteralAndTheEnvironmentComesFirst(t *testing.T) {
	for _, value := range []string{`postgres://bot:pa$SWORD@db/clocks`, `C:\new\table.db`, "clocks #2.db"} {
		inFolderWith(t, "DISCORD_TOKEN=old\nCLOCKS_STORE=\""+value+"\"\n")
		s, err := config.Load(func(name string) string { return map[string]string{"DISCORD_TOKEN": `"Bot new"`}[name] })
		if s.Store != value || s.Token != "new" || err != nil {
			t.Errorf("got %+v, %v", s, err)
		}
	}
}

func TestWithoutATokenItSaysHowToGetOne(t *testing.T) {
	for _, dotenv := range []string{"", "DISCORD_TOKEN=", "DISCORD_TOKEN= # paste here", `DISCORD_TOKEN=""`, "DISCORD_TOKEN=Bot "} {
		inFolderWith(t, dotenv)
		runWith(t, nil, "").expect(t, exitSetup, "bot setup", "Reset Token", "bot try")
		if _, err := os.Stat("data"); err == nil {
			t.Error("a data folder was made")
		}
	}
}

// These run `bot backup`, which reads the same settings and cannot reach a network.
func TestABadSettingIsNamedButNeverQuoted(t *testing.T) {
	for dotenv, cause := range map[string]string{
		"# mine\n" + secret:                                "line 2 of .env",
		"DISCORD_TOKEN=\"" + secret + "\nLOG_LEVEL=x":      "line 1 of .env",
		"\nCLOCKS_STORE='a\nDISCORD_TOKEN=" + secret + "'": "line 2 of .env",
		"DISCORD_TOKEN=" + secret + " and more":            "DISCORD_TOKEN is not valid",
	} {
		inFolderWith(t, dotenv)
		runWith(t, nil, "", "backup", "copy.db").expect(t, exitSetup, cause, "!"+secret)
	}
	inFolderWith(t, "")
	for _, name := range config.Names() {
		if name != "DISCORD_TOKEN" && name != "CLOCKS_STORE" && name != "CLOCKS_BACKUP_DIR" {
			runWith(t, map[string]string{name: secret}, "", "backup", "copy.db").expect(t, exitSetup, name+" is not valid", "!"+secret)
		}
	}
}

func TestAContactIsAShortAddressOnOneLine(t *testing.T) {
	inFolderWith(t, "")
	longest := "@" + strings.Repeat("名", 99)
	for contact, valid := range map[string]bool{
		"help@example.com": true, "https://example.com/a_b#c": true, "example.com": true, "@alice on Discord": true, longest: true,
		longest + "x": false, "a@b\nc": false, "a`@b": false, "a\u202e@b": false, secret: false,
	} {
		s, err := config.Load(func(name string) string { return map[string]string{"CLOCKS_CONTACT": contact}[name] })
		if (err == nil) != valid || valid && s.Contact != contact {
			t.Errorf("%q: got %q, %v", contact, s.Contact, err)
		}
	}
}
