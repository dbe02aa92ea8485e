package main

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// otherNames are what other bots and hosts call a setting.
var otherNames = map[string]string{
	"DISCORD_TOKEN":            "DISCORD_BOT_TOKEN DISCORD_API_TOKEN DISCORDTOKEN BOT_TOKEN CLOCKS_TOKEN TOKEN",
	"DISCORD_GUILD_ID":         "GUILD_ID DISCORD_SERVER_ID DISCORD_GUILD",
	"CLOCKS_STORE":             "DATABASE_URL DATABASE_URI POSTGRES_URL POSTGRESQL_URL DB_URL DB_PATH CLOCKS_DB CLOCKS_DATABASE_URL",
	"CLOCKS_BACKUP_DIR":        "BACKUP_DIR CLOCKS_BACKUPS_DIR",
	"CLOCKS_INTERACTIONS_ADDR": "INTERACTIONS_ADDR",
	"CLOCKS_METRICS_ADDR":      "METRICS_ADDR",
}

var (
	otherDotenvNames = []string{".env.txt", ".env.local", ".env.example", "env", "env.txt", "bot.env"}
	// ownPrefix matches names that look like the bot's settings. Its length is
	// limited, so that a token pasted as a name is never quoted.
	ownPrefix = regexp.MustCompile(`^(CLOCKS?_|DISCORD_?TO)[A-Z_]{1,24}$`)
)

// nearMisses warns of variables and files that were probably meant to give a setting that is unset. It never quotes a value.
func nearMisses(values, file map[string]string, getenv func(string) string) (warnings []string) {
	unset := func(name string) bool { return values[name] == "" && values[name+fileSuffix] == "" }
	known := settingNames()
	for _, name := range settingNames() {
		for other := range strings.FieldsSeq(otherNames[name]) {
			known = append(known, other)
			if unset(name) && (getenv(other) != "" || file[other] != "") {
				warnings = append(warnings, fmt.Sprintf("%s is set, but the bot reads only %s; if it is meant for the bot, put its value there", other, name))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file)) {
		if ownPrefix.MatchString(name) && !slices.Contains(known, name) {
			warnings = append(warnings, fmt.Sprintf("%s in .env is not read; check its spelling against `bot help`", name))
		}
	}
	for _, path := range otherDotenvNames {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !unset("DISCORD_TOKEN") {
			continue
		}
		if variables, _ := readDotenv(path); variables["DISCORD_TOKEN"] != "" { // A file that cannot be read gives no warning.
			warnings = append(warnings, fmt.Sprintf("%s holds a token, but the bot reads only .env; rename the file", path))
		}
	}
	return warnings
}

// missingToken says how to get a token, and where one may be already.
func (s settings) missingToken() string {
	return strings.Join(append([]string{noToken}, s.warnings...), "\n")
}
