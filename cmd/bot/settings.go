package main

import (
	"cmp"
	"crypto/ed25519"
	"log/slog"
	"net"
	"net/url"
	"strconv"
	"strings"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
)

const defaultStore = "data/clocks.db"

type settings struct {
	token            string
	guild            game.GuildID
	apiURL           *url.URL
	store            string
	interactionsAddr string
	publicKey        ed25519.PublicKey
	metricsAddr      string
	logLevel         slog.Level
	logJSON          bool
}

// A setting reads one variable. Its error says what a right value is, and never
// quotes the wrong one, which may be a token pasted in the wrong place.
type setting struct {
	name string
	help string // its line in `bot help`
	read func(s *settings, value string) (fix string)
}

var allSettings = []setting{
	{"DISCORD_TOKEN", "the bot's token; the only one required", func(s *settings, value string) string {
		s.token = cleanToken(value)
		return fixIf(strings.ContainsFunc(s.token, func(r rune) bool { return r <= ' ' || r > '~' }),
			"it holds a space or a character that no token has; copy it again from the developer portal")
	}},
	{"DISCORD_GUILD_ID", "register the commands in this one server only", func(s *settings, value string) string {
		id, err := strconv.ParseInt(value, 10, 64)
		s.guild = game.GuildID(id)
		return fixIf(err != nil || id <= 0, "it is a server's number: turn on Developer Mode in Discord, right-click the server, Copy Server ID")
	}},
	{"DISCORD_API_URL", "use this in place of https://discord.com", func(s *settings, value string) string {
		u, err := url.Parse(strings.TrimRight(value, "/"))
		s.apiURL = u
		return fixIf(err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https", "it is a URL such as http://localhost:8080")
	}},
	{"CLOCKS_STORE", "a file (data/clocks.db) or a postgres:// URL", func(s *settings, value string) string {
		s.store = value
		return ""
	}},
	{"CLOCKS_INTERACTIONS_ADDR", "serve HTTP interactions here, instead of the gateway", func(s *settings, value string) string { return readAddress(&s.interactionsAddr, value) }},
	{"DISCORD_PUBLIC_KEY", "the key for those; fetched when unset", func(s *settings, value string) string {
		var err error
		if s.publicKey, err = discord.ParsePublicKey(value); err != nil {
			return err.Error()
		}
		return ""
	}},
	{"CLOCKS_METRICS_ADDR", "serve /healthz, /readyz and /metrics here", func(s *settings, value string) string { return readAddress(&s.metricsAddr, value) }},
	{"LOG_LEVEL", "debug, info (default), warn or error", func(s *settings, value string) string {
		return fixIf(s.logLevel.UnmarshalText([]byte(strings.Replace(strings.ToLower(value), "warning", "warn", 1))) != nil, "it is debug, info, warn or error")
	}},
	{"LOG_FORMAT", "text (default) or json", func(s *settings, value string) string {
		s.logJSON = strings.EqualFold(value, "json")
		return fixIf(!s.logJSON && !strings.EqualFold(value, "text"), "it is text or json")
	}},
}

func settingNames() []string {
	names := make([]string, len(allSettings))
	for i, s := range allSettings {
		names[i] = s.name
	}
	return names
}

func fixIf(wrong bool, fix string) string {
	if wrong {
		return fix
	}
	return ""
}

func readAddress(address *string, value string) string {
	*address = value
	_, port, err := net.SplitHostPort(value)
	_, badPort := strconv.ParseUint(port, 10, 16)
	return fixIf(err != nil || badPort != nil, "it is an address such as :8080 or 127.0.0.1:8080")
}

const quotesAndSpaces = "\"'`“”‘’ \t\r\n\u00a0\u200b\ufeff"

func cleanToken(value string) string {
	if words := strings.Fields(value); len(words) > 0 && strings.EqualFold(words[0], "Bot") {
		value = strings.Join(words[1:], " ")
	}
	return strings.Trim(value, quotesAndSpaces)
}

// loadSettings takes each variable from the environment, or if it is empty there, from .env.
func loadSettings(getenv func(string) string) (settings, error) {
	s := settings{store: defaultStore}
	file, err := readDotenv(".env")
	if err != nil {
		return s, err
	}
	for _, setting := range allSettings {
		// Docker's --env-file passes quotes through.
		value := cmp.Or(strings.Trim(getenv(setting.name), quotesAndSpaces), strings.Trim(file[setting.name], quotesAndSpaces))
		if value == "" {
			continue
		}
		if fix := setting.read(&s, value); fix != "" {
			return s, setupErrorf("%s is not valid: %s", setting.name, fix)
		}
	}
	return s, nil
}
