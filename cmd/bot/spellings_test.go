package main

import (
	"os"
	"strings"
	"testing"
)

// People's scripts may use these spellings, so each must keep its exit code. Arguments are split at "|".
func TestReleasedSpellingsKeepTheirMeaning(t *testing.T) {
	const solved, overview, solveHelp = "4 5 8 9\n", "Settings, from", "Usage: bot solve"
	inFolderWith(t, "")
	for _, tc := range []struct {
		args string
		code int
		text string
	}{
		{"solve|-notation|turns|-lines", exitOK, solved},
		{"solve|-notation=TURNS|--lines=false", exitOK, solved},
		{"solve|--notation|hours|--notation|auto", exitOK, solved},
		{"solve|330|--lines|222|-notation|turns|212", exitOK, solved},
		{"solve|-|--lines", exitOK, solved},
		{"solve|--|-", exitOK, solved},
		{"solve|330|--|222|212", exitOK, solved},
		{"solve|- 330222212|--notation|turns", exitOK, solved},
		{"solve|3 3 0 2 2 2 2 1|-2", exitFailure, "-2"},
		{"solve|-2|--lines", exitFailure, "line 1"},
		{"solve|--2", exitFailure, ""},
		{"solve|--|--lines", exitFailure, "!line 1"},
		{"solve|help", exitFailure, "!Usage"},
		{"solve|", exitFailure, "no board"},
		{"solve|-2|--frob", exitSetup, "frob"},
		{"solve|-_", exitSetup, "bot solve -h"},
		{"solve|---lines", exitSetup, "bot solve -h"},
		{"solve|330222212|--notation", exitSetup, "needs an argument"},
		{"solve|--notation=", exitSetup, "hours or turns"},
		{"solve|--notation|roman|--notation|turns", exitSetup, "hours or turns"},
		{"solve|--lines=maybe", exitSetup, "maybe"},
		{"solve|--frob|-h", exitSetup, "frob"},
		{"solve|-h|--frob", exitOK, "bot solve [--notation"},
		{"solve|330222212|-help", exitOK, solveHelp},
		{"solve|--h|-2", exitOK, solveHelp},
		{"help|solve|more", exitOK, solveHelp},
		{"--help|solve", exitOK, solveHelp},
		{"-help", exitOK, overview},
		{"help|help", exitOK, overview},
		{"help|--frob", exitOK, overview},
		{"help|slove", exitSetup, `no command "slove"`},
		{"-h|slove", exitSetup, `no command "slove"`},
		{"-version", exitOK, "clocksbot "},
		{"--version", exitOK, "clocksbot "},
		{"--version|-h", exitOK, "Usage: bot version"},
		{"version|--", exitOK, "clocksbot "},
		{"version|more", exitSetup, "only flags"},
		{"try|more", exitSetup, "only flags"},
		{"copy|--to", exitSetup, "needs an argument"},
		{"copy|--to|a.db|b.db", exitSetup, "only flags"},
		{"backup|a.db|b.db", exitSetup, "one file"},
		{"", exitSetup, "no command"},
		{"--", exitSetup, "no command"},
		{"--|solve", exitSetup, "no command"},
		{"-", exitSetup, "no command"},
		{"-v", exitSetup, "no command"},
		{"h", exitSetup, "no command"},
	} {
		t.Run(tc.args, func(t *testing.T) {
			runWith(t, nil, "330222212\n", strings.Split(tc.args, "|")...).expect(t, tc.code, tc.text)
		})
	}
}

func TestAFileMayBeNamedLikeAFlagOrACommand(t *testing.T) {
	inFolderWith(t, "CLOCKS_STORE=-1.db")
	for file, args := range map[string]string{"help": "backup help", "-2": "backup -2", "-h": "backup -- -h", "--": "copy -to --"} {
		runWith(t, nil, "", "try", "-data", "-1.db").expect(t, exitOK)
		runWith(t, nil, "", strings.Fields(args)...).expect(t, exitOK, "Copied")
		_, err := os.Stat(file)
		check(t, err)
	}
}

func TestShellCompletion(t *testing.T) {
	inFolderWith(t, "")
	for _, shell := range []string{"bash", "zsh", "fish", "pwsh"} {
		runWith(t, nil, "", "completion", shell).expect(t, exitOK, completionRequest)
	}
	for _, args := range []string{"completion", "completion tcsh", "completion --frob", "completion bash --frob"} {
		runWith(t, nil, "", strings.Fields(args)...).expect(t, exitSetup, "bot completion")
	}
	runWith(t, nil, "", "help", "completion").expect(t, exitOK, ".bashrc")
	runWith(t, nil, "", "solve", "--no", completionRequest).expect(t, exitOK, "--notation", "!--lines")
	runWith(t, nil, "", "solve", "--", completionRequest).expect(t, exitOK, "--notation", "--lines")
	if got := runWith(t, nil, "", "backup", "copy.db", completionRequest); got != (outcome{}) {
		t.Errorf("completing a command ran it: %+v", got)
	}
}
