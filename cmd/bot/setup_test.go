package main

import (
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/discordtest"
)

const (
	tokenLine  = "DISCORD_TOKEN=" + discordtest.Token
	inviteLink = "https://discord.com/oauth2/authorize?client_id=" + discordtest.ApplicationID + "&scope=bot+applications.commands&permissions=274878024704"
)

// A newcomer has a new application, and a folder to run `bot setup` in.
type newcomer struct {
	*discordtest.Server
	t   *testing.T
	env map[string]string
}

func newNewcomer(t *testing.T) newcomer {
	t.Helper()
	t.Chdir(t.TempDir())
	fake := discordtest.New(t, time.Now)
	fake.SetProfile(discordtest.NewProfile())
	return newcomer{fake, t, map[string]string{"DISCORD_API_URL": fake.URL}}
}

func (n newcomer) setup(stdin string) outcome {
	n.t.Helper()
	got := runWith(n.t, n.env, stdin, "setup")
	if printed := got.stdout + got.stderr; strings.Contains(printed, discordtest.Token) || strings.Contains(printed, "hunter2") {
		n.t.Errorf("a token was printed:\n%s", printed)
	}
	return got
}

func (n newcomer) expectDotenv(want string) {
	n.t.Helper()
	got, err := os.ReadFile(config.DotenvPath)
	check(n.t, err)
	info, err := os.Stat(config.DotenvPath)
	check(n.t, err)
	if string(got) != want || info.Mode().Perm() != config.PrivateMode && runtime.GOOS != "windows" {
		n.t.Errorf(".env has mode %v and holds %q, want %q", info.Mode(), got, want)
	}
}

func (n newcomer) expectEdits(want int) {
	n.t.Helper()
	if _, edits := n.Profile(); edits != want {
		n.t.Errorf("the application was edited %d times, want %d", edits, want)
	}
}

func TestSetupPreparesANewApplicationOnce(t *testing.T) {
	n := newNewcomer(t)
	first := n.setup(discordtest.Token + "\n")
	first.expect(t, exitOK, "discord.com/developers", "Saved the token", "an icon", "an avatar", "a description", "install link", "User installs are on")
	if !strings.HasSuffix(first.stdout, inviteLink+"\n") {
		t.Errorf("it does not end with the invite link:\n%s", first.stdout)
	}
	if p, _ := n.Profile(); p.Icon == "" || p.Avatar != p.Icon || !strings.Contains(p.Description, "/clocks learn") {
		t.Errorf("the profile is %+v", p)
	}
	saved, err := os.Stat(config.DotenvPath)
	check(t, err)
	for _, again := range []string{discordtest.Token, ""} {
		n.setup(again).expect(t, exitOK, "Nothing needed changing", inviteLink, "!Changed")
	}
	n.expectDotenv(tokenLine + "\n")
	n.expectEdits(2)
	if now, err := os.Stat(config.DotenvPath); err != nil || !os.SameFile(saved, now) {
		t.Errorf(".env was written again: %v", err)
	}
	runWith(t, n.env, "", "doctor").expect(t, exitOK, "No problems", "registers them when it first starts", "uploads them when it first starts")
}

func TestSetupKeepsWhatTheOwnerChose(t *testing.T) {
	type installs = map[string]discordtest.Install
	link := func(permissions string, scopes ...string) *discordtest.InstallLink {
		return &discordtest.InstallLink{Scopes: scopes, Permissions: permissions}
	}
	bare, full := link("0", "applications.commands"), link("274878024704", "applications.commands", "bot")
	wider := link("274878024768", "bot", "applications.commands")
	for name, tc := range map[string]struct {
		before, after discordtest.Profile // after is empty if nothing may change
		says          string
	}{
		"user installs on": {
			before: discordtest.NewProfile(),
			after:  discordtest.Profile{Link: full, Installs: installs{"0": {Link: full}, "1": {Link: bare}}},
		},
		"user installs off": {
			before: discordtest.Profile{Installs: installs{"0": {Link: bare}}},
			after:  discordtest.Profile{Link: full, Installs: installs{"0": {Link: full}}},
			says:   "!User installs",
		},
		"no kinds of install": {before: discordtest.Profile{Link: bare}, after: discordtest.Profile{Link: full}},
		"no install link":     {before: discordtest.Profile{Installs: installs{"0": {}, "1": {}}}, says: "!install link"},
		"no history":          {before: discordtest.Profile{Link: link("274877959168", "applications.commands", "bot")}, after: discordtest.Profile{Link: full}, says: "Read Message History"},
		"another permission":  {before: discordtest.Profile{Link: link("64", "bot")}, after: discordtest.Profile{Link: wider}},
		"administrator":       {before: discordtest.Profile{Link: link("8", "bot", "applications.commands")}},
		"a private bot":       {before: discordtest.Profile{Private: true, Installs: installs{"0": {}, "1": {}}}},
		"a link of its own":   {before: discordtest.Profile{CustomLink: "https://example.com/add"}},
		"only user installs":  {before: discordtest.Profile{Installs: installs{"1": {Link: bare}}}, says: "Guild Install is off"},
		"a code grant":        {before: discordtest.Profile{Link: full, NeedsCodeGrant: true}, says: "Requires OAuth2 Code Grant"},
	} {
		t.Run(name, func(t *testing.T) {
			if tc.after.Link == nil {
				tc.after = tc.before
			}
			tc.before.Icon, tc.before.Description = "mine", "My own words"
			tc.after.Icon, tc.after.Description = "mine", "My own words"
			n := newNewcomer(t)
			n.SetProfile(tc.before)
			n.setup(discordtest.Token).expect(t, exitOK, tc.says, "!an icon", "!a description")
			if got, _ := n.Profile(); !cmp.Equal(got, tc.after) {
				t.Errorf("(-want +got):\n%s", cmp.Diff(tc.after, got))
			}
		})
	}
}

func TestSetupChangesNothingWithoutAGoodToken(t *testing.T) {
	n := newNewcomer(t)
	for stdin, cause := range map[string]string{
		"hunter2":                       "Discord rejected the token",
		"":                              "no token was given",
		"my hunter2":                    "not a token",
		discordtest.Token + "\nhunter2": "more than one line",
	} {
		n.setup(stdin).expect(t, exitSetup, cause)
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("something was created: %v", files)
	}
	check(t, os.WriteFile(config.DotenvPath, []byte(tokenLine), config.PrivateMode))
	n.setup("hunter2").expect(t, exitSetup, "nothing was changed")
	n.expectDotenv(tokenLine)
	n.expectEdits(0)
}

func TestSetupReadsATokenHoweverItIsSent(t *testing.T) {
	for _, stdin := range []string{
		asPowerShellWrites(discordtest.Token + "\n"), "\ufeff" + discordtest.Token + "\r\n", "\n \"" + discordtest.Token + "\" \n\n",
		"Bot " + discordtest.Token, "export " + tokenLine, "DISCORD_TOKEN = '" + discordtest.Token + "'",
	} {
		n := newNewcomer(t)
		n.setup(stdin).expect(t, exitOK)
		n.expectDotenv(tokenLine + "\n")
	}
}

func TestSetupKeepsTheRestOfDotenv(t *testing.T) {
	example := projectFile(t, ".env.example")
	const key = "KEY=\"one\nDISCORD_TOKEN=inside\ntwo\"\n"
	for _, tc := range []struct{ before, after string }{
		{example, strings.Replace(example, "DISCORD_TOKEN=", tokenLine, 1)},
		{"A=$b\\c # caf\xe9", "A=$b\\c # caf\xe9\n" + tokenLine + "\n"},
		{"A=1\r\n#DISCORD_TOKEN=old\r\n", "A=1\r\n#DISCORD_TOKEN=old\r\n" + tokenLine + "\r\n"},
		{"A=1\rDISCORD_TOKEN=old\rB=2", "A=1\r" + tokenLine + "\rB=2"},
		{"export discord_token = 'old'  # mine # too\nB=2\n", "export " + tokenLine + "  # mine # too\nB=2\n"},
		{"DISCORD_TOKEN=old\nA=1\nDISCORD_TOKEN=older\n", tokenLine + "\nA=1\n" + tokenLine + "\n"},
		{"DISCORD_TOKEN=paste it here\n", tokenLine + "\n"},
		{`DISCORD_TOKEN="old" A=1`, `DISCORD_TOKEN="old" A=1` + "\n" + tokenLine + "\n"},
		{key, key + tokenLine + "\n"},
		{asPowerShellWrites("# café\nDISCORD_TOKEN=old\n"), "# café\r\n" + tokenLine + "\r\n"},
		{"DISCORD_TOKEN='" + discordtest.Token + "'", "DISCORD_TOKEN='" + discordtest.Token + "'"},
	} {
		n := newNewcomer(t)
		check(t, os.WriteFile(config.DotenvPath, []byte(tc.before), 0o644))
		n.setup(discordtest.Token).expect(t, exitOK)
		n.expectDotenv(tc.after)
	}
}

func TestSetupLeavesADotenvThatItCannotEditSafely(t *testing.T) {
	n := newNewcomer(t)
	check(t, os.WriteFile("token", []byte("hunter2"), config.PrivateMode))
	for dotenv, cause := range map[string]string{
		"A=1\nhunter2\n":           "line 2 of .env",
		"DISCORD_TOKEN_FILE=token": "put the new token in that file",
	} {
		check(t, os.WriteFile(config.DotenvPath, []byte(dotenv), config.PrivateMode))
		n.setup(discordtest.Token).expect(t, exitSetup, cause)
		n.expectDotenv(dotenv)
	}
	n.expectEdits(0)
}

func TestSetupRespectsATokenInTheEnvironment(t *testing.T) {
	n := newNewcomer(t)
	n.env[config.TokenVariable] = discordtest.Token
	n.setup("").expect(t, exitOK, "an icon", "!.env")
	if _, err := os.Stat(config.DotenvPath); err == nil {
		t.Error(".env was made")
	}
	n.env[config.TokenVariable] = "hunter2"
	n.setup(discordtest.Token).expect(t, exitOK, "Saved the token", "Unset it")
}

func TestSetupFinishesWhatDiscordRefusedBefore(t *testing.T) {
	n := newNewcomer(t)
	n.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/users/@me") {
			http.Error(w, `{"code":50035,"message":"You are changing your avatar too fast"}`, http.StatusBadRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
	n.setup(discordtest.Token).expect(t, exitFailure, "Saved the token", "install link", "too fast", "!Gave the bot")
	n.Intercept(nil)
	n.setup("").expect(t, exitOK, "an icon", "an avatar", "!a description")
}

func TestTheDoctorNamesWhatStopsAnInvite(t *testing.T) {
	n := newNewcomer(t)
	n.env[config.TokenVariable] = discordtest.Token
	profile := discordtest.NewProfile()
	profile.NeedsCodeGrant, profile.Private = true, true
	n.SetProfile(profile)
	runWith(t, n.env, "", "doctor").expect(t, exitFailure, "Requires OAuth2 Code Grant", "Send Messages in Threads", "untick User Install", "problems found: 2")
}
