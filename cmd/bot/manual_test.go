package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/app/config"
)

func projectFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile("../../" + path)
	check(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// captures returns the first group of each match.
func captures(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestEveryListOfSettingsAgreesWithTheCode(t *testing.T) {
	for where, names := range map[string][]string{
		".env.example":       captures(`(?m)^#?([A-Z_]+)=`, projectFile(t, ".env.example")),
		"docs/operations.md": captures("(?m)^\\| `([A-Z_]+)` \\|", projectFile(t, "docs/operations.md")),
		"bot help":           captures(`(?m)^ +([A-Z_]+) `, runWith(t, nil, "", "help").stdout),
	} {
		if diff := cmp.Diff(config.Names(), names); diff != "" {
			t.Errorf("(-code +%s):\n%s", where, diff)
		}
	}
}

func TestTheExampleSettingsAreValidAndShowTheDefaults(t *testing.T) {
	example := projectFile(t, ".env.example")
	load := func(dotenv string) config.Settings {
		inFolderWith(t, dotenv)
		s, err := config.Load(func(string) string { return "" })
		check(t, err)
		return s
	}
	defaults := load("")
	if copied := load(example); !cmp.Equal(copied, defaults) {
		t.Errorf("a plain copy sets something: %+v", copied)
	}
	all := load(regexp.MustCompile(`(?m)^#([A-Z_]+=)`).ReplaceAllString(example, "$1"))
	if all.Guild == 0 || all.Store != defaults.Store || all.LogLevel != defaults.LogLevel || all.LogJSON != defaults.LogJSON {
		t.Errorf("with every line enabled: %+v", all)
	}
}

func TestTheCommandReferenceHasEachCommandsOwnUsage(t *testing.T) {
	want := []string{"bot"}
	for _, name := range captures(`(?m)^   ([a-z]+)  `, runWith(t, nil, "", "help").stdout) {
		if name != "completion" { // The reference has a sentence on it instead.
			line := captures(`USAGE:\s+(.*)`, runWith(t, nil, "", name, "-h").stdout)[0]
			want = append(want, strings.ReplaceAll(line, "|", `\|`))
		}
	}
	want = append(want, "bot help [COMMAND]")
	if diff := cmp.Diff(want, captures("(?m)^\\| `(bot.*?)` \\|", projectFile(t, "docs/commands.md"))); diff != "" {
		t.Errorf("(-code +docs):\n%s", diff)
	}
}

func TestTheReadmesTranscriptIsReal(t *testing.T) {
	transcript := captures("(?s)```\n(admin> .*?)```", projectFile(t, "README.md"))[0]
	typed := strings.Join(captures(`(?m)^admin> (.*)`, transcript), "\n")
	t.Chdir(t.TempDir())
	runWith(t, nil, typed+"\n", "try").expect(t, exitOK, transcript)
}
