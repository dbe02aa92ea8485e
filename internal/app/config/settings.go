package config

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"clocksbot/internal/app/backups"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/store"
)

const (
	defaultStore   = "data/clocks.db"
	defaultBackups = 7
	maxBackups     = 3650
	maxContact     = 100
)

// Settings are what the operator has chosen.
type Settings struct {
	Token            string
	Guild            game.GuildID
	APIURL           *url.URL
	Contact          string
	Store            string
	Backups          int // It is 0 if the bot takes none, as on PostgreSQL.
	BackupDir        string
	InteractionsAddr string
	PublicKey        ed25519.PublicKey
	MetricsAddr      string
	LogLevel         slog.Level
	LogJSON          bool

	// Warnings name what was probably meant as a setting, and has no effect.
	Warnings []string
}

// A setting reads one variable. Its error says what a right value is, and never
// quotes the wrong one, which may be a token pasted in the wrong place.
type setting struct {
	name string
	help string // its line in `bot help`
	read func(s *Settings, value string) (fix string)
}

var allSettings = []setting{
	{"DISCORD_TOKEN", "the bot's token; the only one required", readToken},
	{"DISCORD_TOKEN_FILE", "read the token from this file", fromFile(readToken)},
	{"DISCORD_GUILD_ID", "register the commands in this one server only", func(s *Settings, value string) string {
		id, err := strconv.ParseInt(value, 10, 64)
		s.Guild = game.GuildID(id)
		return fixIf(err != nil || id <= 0, "it is a server's number: turn on Developer Mode in Discord, right-click the server, Copy Server ID")
	}},
	{"DISCORD_API_URL", "use this in place of https://discord.com", func(s *Settings, value string) string {
		u, err := url.Parse(strings.TrimRight(value, "/"))
		s.APIURL = u
		return fixIf(err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https", "it is a URL such as http://localhost:8080")
	}},
	{"CLOCKS_CONTACT", "an address or link at which players can reach you", readContact},
	{"CLOCKS_STORE", "a file (data/clocks.db) or a postgres:// URL", readStore},
	{"CLOCKS_STORE_FILE", "read that setting from this file", fromFile(readStore)},
	{"CLOCKS_BACKUPS", "daily backups to keep: 7 (default), or 0 for none", func(s *Settings, value string) string {
		var err error
		s.Backups, err = strconv.Atoi(value)
		return fixIf(err != nil || s.Backups < 0 || s.Backups > maxBackups, fmt.Sprintf("it is how many daily backups to keep, from 0 for none up to %d", maxBackups))
	}},
	{"CLOCKS_BACKUP_DIR", "their folder (backups, beside the data file)", func(s *Settings, value string) string {
		s.BackupDir = value
		return fixIf(notAFolder.MatchString(value), "it is the path of a folder on this machine, written in full: ~ and variables are not expanded")
	}},
	{"CLOCKS_INTERACTIONS_ADDR", "serve HTTP interactions here, instead of the gateway", func(s *Settings, value string) string { return readAddress(&s.InteractionsAddr, value) }},
	{"DISCORD_PUBLIC_KEY", "the key for those; fetched when unset", func(s *Settings, value string) string {
		var err error
		if s.PublicKey, err = discord.ParsePublicKey(value); err != nil {
			return err.Error()
		}
		return ""
	}},
	{"CLOCKS_METRICS_ADDR", "serve /healthz, /readyz and /metrics here", func(s *Settings, value string) string { return readAddress(&s.MetricsAddr, value) }},
	{"LOG_LEVEL", "debug, info (default), warn or error", func(s *Settings, value string) string {
		return fixIf(s.LogLevel.UnmarshalText([]byte(strings.Replace(strings.ToLower(value), "warning", "warn", 1))) != nil, "it is debug, info, warn or error")
	}},
	{"LOG_FORMAT", "text (default) or json", func(s *Settings, value string) string {
		s.LogJSON = strings.EqualFold(value, "json")
		return fixIf(!s.LogJSON && !strings.EqualFold(value, "text"), "it is text or json")
	}},
}

// notAFolder matches a URL, or a path that only a shell could complete.
var notAFolder = regexp.MustCompile(`://|^~|\$[{(A-Za-z_]|%\w+%`)

func readToken(s *Settings, value string) string {
	s.Token = CleanToken(value)
	return fixIf(strings.ContainsFunc(s.Token, func(r rune) bool { return r <= ' ' || r > '~' }),
		"it holds a space or a character that no token has; copy it again from the developer portal")
}

// anAddress matches an email address, a link or a domain. It does not match a token, which every player would then see.
var anAddress = regexp.MustCompile(`[@/]|\.\pL{2,12}$`)

func readContact(s *Settings, value string) string {
	s.Contact = value
	unfit := strings.ContainsFunc(value, func(r rune) bool { return r == '`' || !unicode.IsGraphic(r) })
	return fixIf(unfit || utf8.RuneCountInString(value) > maxContact || !anAddress.MatchString(value),
		fmt.Sprintf("it is an address such as help@example.com, @name or https://example.com/help, on one line of at most %d characters, without backticks", maxContact))
}

func readStore(s *Settings, value string) string {
	s.Store = value
	return ""
}

// fromFile reads a setting from the one line of the file that a variable names.
func fromFile(read func(*Settings, string) string) func(*Settings, string) string {
	const limit = 8 << 10
	return func(s *Settings, path string) string {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Sprintf("its file cannot be opened (%v); name one that this user may read", errors.Unwrap(err))
		}
		defer func() { _ = file.Close() }() // It was only read.
		data, err := io.ReadAll(io.LimitReader(AsUTF8(file), limit))
		value := strings.Trim(string(data), quotesAndSpaces)
		if err != nil || value == "" || len(data) == limit || strings.ContainsFunc(value, unicode.IsControl) {
			return "it names a text file that holds the value on one line, and nothing else"
		}
		return read(s, value)
	}
}

// Names lists the variables that the bot reads.
func Names() []string {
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
	if _, err := strconv.ParseUint(value, 10, 16); err == nil {
		value = ":" + value
	}
	*address = value
	_, port, err := net.SplitHostPort(value)
	_, badPort := strconv.ParseUint(port, 10, 16)
	return fixIf(err != nil || badPort != nil, "it is a port or an address, such as 8080 or 127.0.0.1:8080")
}

const quotesAndSpaces = "\"'`“”‘’ \t\r\n\u00a0\u200b\ufeff"

// CleanToken removes the quotes, the spaces and the word "Bot" that get pasted with a token.
func CleanToken(value string) string {
	if words := strings.Fields(value); len(words) > 0 && strings.EqualFold(words[0], "Bot") {
		value = strings.Join(words[1:], " ")
	}
	return strings.Trim(value, quotesAndSpaces)
}

// Load takes each variable from the environment, or if it is empty there, from .env.
func Load(getenv func(string) string) (Settings, error) {
	s, mistakes := Read(getenv)
	return s, errors.Join(mistakes...)
}

// LoadAndWarn is Load for a command that has no log, and so prints the warnings.
func LoadAndWarn(p Process) (Settings, error) {
	s, err := Load(p.Getenv)
	if err != nil {
		return s, err
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(p.Stderr, "bot:", warning)
	}
	return s, nil
}

// Read goes on after a mistake, and returns them all.
func Read(getenv func(string) string) (s Settings, mistakes []error) {
	s.Store, s.Backups = defaultStore, defaultBackups
	file, err := ReadDotenv(DotenvPath)
	if err = errors.Join(err, exportForLibraries(file, getenv)); err != nil {
		mistakes = append(mistakes, err)
	}
	values := settingValues(getenv, file)
	for _, setting := range allSettings {
		value := values[setting.name]
		if value == "" {
			continue
		}
		if values[setting.name+fileSuffix] != "" {
			both := fmt.Errorf("%[1]s and %[1]s%[2]s are both set; keep one", setting.name, fileSuffix)
			mistakes = append(mistakes, Mistake{both, setting.name + fileSuffix})
		} else if fix := setting.read(&s, value); fix != "" {
			mistakes = append(mistakes, Mistake{fmt.Errorf("%s is not valid: %s", setting.name, fix), setting.name})
		}
	}
	if values["CLOCKS_STORE"]+values["CLOCKS_STORE_FILE"] == "" && getenv("DATABASE_URL")+file["DATABASE_URL"] != "" {
		s.Warnings = append(s.Warnings, "DATABASE_URL is set, but the bot reads only CLOCKS_STORE; if it is meant for the bot, put its value there")
	}
	if isFolder(DotenvPath) {
		s.Warnings = append(s.Warnings, dotenvIsFolder)
	}
	if !store.IsFile(s.Store) && s.Backups > 0 && values["CLOCKS_BACKUPS"]+values["CLOCKS_BACKUP_DIR"] != "" {
		s.Warnings = append(s.Warnings, "CLOCKS_BACKUPS and CLOCKS_BACKUP_DIR have no effect on PostgreSQL; back it up with its own tools, or with `bot backup`")
	}
	if !store.IsFile(s.Store) {
		s.Backups = 0
	}
	return s, mistakes
}

const fileSuffix = "_FILE"

// settingValues takes a variable, together with its _FILE form, from the environment if that has either.
func settingValues(getenv func(string) string, file map[string]string) map[string]string {
	environment := map[string]string{}
	for _, name := range Names() {
		environment[name] = strings.Trim(getenv(name), quotesAndSpaces) // Docker's --env-file passes quotes through.
	}
	values := maps.Clone(environment)
	for name := range values {
		if plain := strings.TrimSuffix(name, fileSuffix); environment[plain] == "" && environment[plain+fileSuffix] == "" {
			values[name] = strings.Trim(file[name], quotesAndSpaces)
		}
	}
	return values
}

// libraryVariable matches what the HTTP, TLS and PostgreSQL clients read from the environment themselves.
var libraryVariable = regexp.MustCompile(`^((HTTPS?|NO)_PROXY|SSL_CERT_(FILE|DIR)|PG[A-Z_]+)$`)

// exportForLibraries copies those variables from .env to the environment. It must run before
// the first request, because Go reads the proxy variables only once.
func exportForLibraries(file map[string]string, getenv func(string) string) error {
	for name, value := range file {
		if libraryVariable.MatchString(name) && getenv(name) == "" && getenv(strings.ToLower(name)) == "" && os.Setenv(name, value) != nil {
			return Mistakef("%s is not valid: it holds a character that no variable may", name)
		}
	}
	return nil
}

// Help lists the settings for `bot help`.
func Help() string {
	var lines []string
	for _, s := range allSettings {
		lines = append(lines, fmt.Sprintf("  %-25s %s", s.name, s.help))
	}
	return strings.Join(lines, "\n")
}

// BadSetting returns the variable that a mistake is about, or "".
func BadSetting(mistake error) string {
	found, _ := errors.AsType[Mistake](mistake)
	return found.Setting
}

// BackupFolder returns the folder for the automatic backups of the store with this id.
func (s Settings) BackupFolder(id store.ID) backups.Folder {
	path := cmp.Or(s.BackupDir, filepath.Join(filepath.Dir(s.Store), "backups"))
	return backups.Folder{Path: path, DataFile: s.Store, Store: id, Days: s.Backups}
}
