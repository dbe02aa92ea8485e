package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/storetest"
)

// sit pipes lines to `bot try`, in the test's working folder.
func sit(t *testing.T, env map[string]string, lines ...string) outcome {
	t.Helper()
	return runWith(t, env, strings.Join(lines, "\n"), "try")
}

const playSample = "/clocks play board:9 9 12 6 6 6 6 3 6"

func TestTryPlaysFromAPipeAndKeepsItsOwnData(t *testing.T) {
	inFolderWith(t, "CLOCKS_STORE=live.db")
	sit(t, nil, playSample, "4", "HINT", "1 abde", "10").expect(t, exitOK,
		"admin> 4\n", "│ 🕘🕘🕛\n", "[1 ABDE ] [2 ABC  ] [3 BCEF ]", "»5 BDEFH«", "was wrong", "Score 3 · 3 to go", "only you see this", "!**", "!```")
	sit(t, nil, "/clocks resume", "5", "8", "9", "quit", "/clocks help").expect(t, exitOK, "Solved, 2 over par", "!nine clocks")
	if _, err := os.Stat("live.db"); err == nil {
		t.Error("it opened the bot's own store")
	}
}

func TestTryReadsWhatPowerShellWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	runWith(t, nil, asPowerShellWrites("/clocks solve 🕘🕘🕛🕕🕕🕕🕕🕒🕕\n"), "try").expect(t, exitOK, "Moves: 4 5 8 9")
}

func TestTryReadsOptionsUpToTheNextName(t *testing.T) {
	t.Chdir(t.TempDir())
	sit(t, nil, "/clocks solve private:true board:9:00 9 12 6 6 6 6 3 6 steps:true").expect(t, exitOK, "Moves: 4 5 8 9", "9 EFHI\n", "only you")
	sit(t, nil, "/clocks solve 330222212").expect(t, exitOK, "Moves: 4 5 8 9", "everyone sees")
	sit(t, nil, "menu is 330222212 hard?").expect(t, exitOK, "Moves: 4 5 8 9")
	sit(t, nil, "/clocks-admin schedule channel:#general time:9:30 pm").expect(t, exitOK, "#general at 21:30", "!<t:")
	sit(t, nil, "/clocks-admin schedule channel:#puzzles time:9 role:@Early birds").expect(t, exitOK, "#puzzles at 09:00", "@Early birds")
}

func TestTryHelpsWithAMistake(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, help := range map[string]string{
		"/clocks dialy":                                 "Did you mean /clocks daily?",
		"/solve 330222212":                              "Did you mean /clocks solve?",
		"/priv":                                         "Export",
		"/clocks hint 330222212 private:true":           "I can't place “private:true”",
		"/clocks solve 330222212 variant=wild":          "I can't place “variant=wild”",
		"/clocks solve 330222212 private=true":          "only you see this",
		"/clocks solve 330222212 private":               "only you see this",
		"/clocks solve 330222212 --private yes":         "only you see this",
		"/clocks solve board:input: 330222212 got: 4 5": "Moves: 4 5 8 9",
		"/clocks race rounds:11":                        "from 1 to 10",
		"9 9 12 6 6 6 6 3 6":                            "Moves: 4 5 8 9",
		"9 9 12 6 6 6 6 3":                              "found 8",
		"hnit":                                          "no button “hnit”",
		"/clocks schedule":                              "Did you mean /clocks-admin schedule?",
		"/clocks play difficulty:nuts":                  "difficulty:easy|medium|hard|expert",
		"/clocks solve bord:330222212":                  "Write: /clocks solve board:…",
		"/clocks solve 330222212 key:A B":               "I can't place “key:A B”",
		"/clocks solve 330222212 explian:true":          "I can't place “explian:true”",
		"/clocks check 330222212 moves:4 moves: 5":      "“moves:” is not a move",
		"/clocks check 330222212 moves: Moves: 4 5":     "Read as: 4 5",
		"/clocks solve":                                 "“board” is required",
		"7":                                             "no button “7”",
		"help":                                          "as alice",
	} {
		sit(t, nil, line).expect(t, exitOK, help)
	}
}

func TestTryPlaysGroupGamesBySwitchingPlayers(t *testing.T) {
	t.Chdir(t.TempDir())
	sit(t, nil, "/clocks coop board:330222212", "4", "as alice", "5", "8", "as bob", "8", "as admin", "9").
		expect(t, exitOK, "alice pressed key 5", "Give the others a turn", "admin 2/2")
	sit(t, nil, "/clocks race", "join", "give up", "give up", "as alice", "join", "end joining", "/clocks-admin off", "give up", "give up", "as admin", "end joining").
		expect(t, exitOK, "Playing: alice", "who started", "Manage Server", "The race is over", "Rematch")
}

func TestTryFollowsLANG(t *testing.T) {
	t.Chdir(t.TempDir())
	for lang, want := range map[string]string{"zh_CN.UTF-8": "拨钟问题", "zh_TW.UTF-8": "撥鐘問題", "zh_HK": "撥鐘問題", "C.UTF-8": "The Clocks", "fi_FI": "The Clocks"} {
		sit(t, map[string]string{"LANG": lang}, "/clocks help").expect(t, exitOK, want)
	}
}

func TestAPOSIXLocaleBecomesDiscordsNearest(t *testing.T) {
	for want, locales := range map[string][]string{
		"en-US":  {"", "C", "C.UTF-8", "POSIX", "en_US.UTF-8", "sw_KE"},
		"zh-CN":  {"zh", "zh_CN.GB18030", "zh_SG", "zh-Hans"},
		"zh-TW":  {"zh_TW.Big5", "zh_HK", "zh_MO", "zh-Hant", "zh_Hant_HK"},
		"de":     {"de_AT@euro"},
		"es-419": {"es_MX.UTF-8"},
	} {
		for _, posix := range locales {
			if got := (config.Process{Getenv: func(string) string { return posix }}).Locale(); got != want {
				t.Errorf("%q: got %s, want %s", posix, got, want)
			}
		}
	}
}

func TestAButtonIsPressedOnlyWhereItsMessageIs(t *testing.T) {
	t.Chdir(t.TempDir())
	sit(t, nil, "in group", "/clocks coop board:330222212", "in server", "4", "in dm", "5", "in group", "as bob", "8").
		expect(t, exitOK, "no button “4”", "no button “5”", "bob pressed")
}

func TestSkipDoesWhatFallsDueInOrderAndIsRemembered(t *testing.T) {
	t.Chdir(t.TempDir())
	got := sit(t, nil, "/clocks-admin schedule channel:#general time:09:00", "/clocks settings remind:20:00", "/clocks sprint", "skip 3d")
	got.expect(t, exitOK, "Time is up", "Your DM")
	// Each post has the button Learn. Each reminder, after the one that confirms them, has Stop reminders.
	order := strings.Join(regexp.MustCompile(`Learn\]|Stop`).FindAllString(got.stdout, -1)[1:], "")
	if order != strings.Repeat("Learn]Stop", 3) && order != strings.Repeat("StopLearn]", 3) {
		t.Errorf("posts and reminders came in the order %s:\n%s", order, got.stdout)
	}

	got = sit(t, nil, "skip 1d")
	now, err := time.Parse("2 January 2006 15:04", regexp.MustCompile(`now (.*) UTC`).FindStringSubmatch(got.stdout)[1])
	if ahead := time.Until(now).Round(time.Hour); err != nil || ahead != 4*24*time.Hour {
		t.Errorf("the clock is %v ahead: %v", ahead, err)
	}
	sit(t, nil, "skip", "skip 400d").expect(t, exitOK, "such as skip 10m", "too far", "!moved forward")
}

func TestTryLeavesTheDataOfARealBotAsItIs(t *testing.T) {
	folder := t.TempDir()
	files := []string{filepath.Join(folder, "started.db")}
	started := storetest.Open(t, files[0])
	check(t, errors.Join(started.NoteServed(t.Context(), 1), started.Close()))
	for _, name := range releasedFiles {
		files = append(files, filepath.Join(folder, name))
		placeReleased(t, name, files[len(files)-1])
	}
	for _, file := range files {
		before := readAll(t, file)
		runWith(t, nil, "skip 1d", "try", "--data", file).expect(t, exitSetup, "a real bot has used")
		if readAll(t, file) != before {
			t.Errorf("%s was changed", file)
		}
	}
}
