package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"clocksbot/internal/testing/casefile"
)

// expectAnswer wants exactly these lines, or with "refuse" a failure whose message holds what follows it.
func expectAnswer(t *testing.T, flags, input, want string) {
	t.Helper()
	got := runWith(t, nil, input, strings.Fields("solve "+flags)...)
	if cause, refused := strings.CutPrefix(want, "refuse"); refused {
		if got.code != exitFailure || got.stdout != "" || !strings.Contains(got.stderr, strings.TrimSpace(cause)) {
			t.Errorf("%s %q: got %+v, want %q", flags, input, got, want)
		}
	} else if got != (outcome{stdout: want + "\n"}) {
		t.Errorf("%s %q: got %+v, want %q", flags, input, got, want)
	}
}

func TestSolveTellsABoardFromTheNumbersBesideIt(t *testing.T) {
	for input, want := range map[string]string{
		"3,3,0,2,2,#DIV/0!,2,1,2":                   "refuse #DIV/0!",
		"#2 3 0 2 2 2 2 1 2":                        "refuse found 8",
		"v1.2.3 3 3 0 2 2 2":                        "refuse found 6",
		"2.1.2\n3 3 0\n2 2 2":                       "refuse found 6",
		"a[3]={3,0,2,2,2,2,1,2}":                    "refuse found 8",
		"1) 3 3 0 2 2 2 2 1":                        "refuse found 8",
		"1\n3 3 0\n2 2 2\n2 1":                      "refuse found 8",
		"3 3 0\n2 2 2\nOutput\n1 2 3":               "refuse found 6",
		"3 3 0\n2 2 2\n2 1 2\n1 1 1":                "refuse found 12",
		"330222212\n330222212":                      "refuse --all",
		"9\xb5\xe3 9\xb5\xe3 12 6 6 6 6 3 6":        "refuse UTF-8",
		"3.3.0\n2.2.2\n2.1.2":                       "4 5 8 9",
		"1. 3 3 0\n2. 2 2 2\n3. 2 1 2":              "4 5 8 9",
		"3 3 0\n2 2 2\n2 1 2\n4 5 8 9":              "4 5 8 9",
		"solve 3 3 0 2 2\n2 2 1 2":                  "4 5 8 9",
		"solve 3 3 7\n2 2 2\n2 1 2":                 `refuse "7"`,
		"row 1 is 330, row 2 is 222, row 3 is 212":  "4 5 8 9",
		"1\n330222212":                              "4 5 8 9",
		"I get 1 1 2 2 2 4 8 8 8 on 330222212":      "4 5 8 9",
		"task 2 is 330222212, all must reach 12:00": "4 5 8 9",
	} {
		expectAnswer(t, "", input, want)
	}
}

func TestAllAnswersEachBoardOrNone(t *testing.T) {
	for input, want := range map[string]string{
		"2\r\n330\r\n222\r\n212\r\n030333030":        "4 5 8 9\n5",
		"9 9 12 6 6 6 6 3 6\n0 3 0 3 3 3 0 3 0":      "4 5 8 9\n5 5 5",
		"Case 1:\n330222212\nCase 2:\n030333030":     "4 5 8 9\n5",
		"Case 1 330222212\nCase 2 0 3 0 3 3 3 0 3 0": "4 5 8 9\n5",
		"Saved 2024-01-31 at 9:30\n330222212":        "4 5 8 9",
		"Case 1: 330222212\nCase 2: 3302222":         "refuse line 2",
		"1\n330222212\n330222212":                    "refuse says 1, but found 2",
		"3 3 0 2 2 2 2 1\r\n2 3 3 0 2 2 2 2 1 2":     "refuse line 1",
		"330222212\r\n3 3":                           "refuse line 2",
		"3 3 0\n2 2 2\n\n2 1 2\n3 3 0\n2 2 2\n2 1 2": "refuse found 6",
		"":                                 "refuse no board",
		strings.Repeat(" ", maxFileText+1): "refuse 1 MiB",
	} {
		expectAnswer(t, "--all", input, want)
	}
	runWith(t, nil, "", "solve", "--all", "--lines").expect(t, exitSetup, "not both")
}

func TestSolveReadsAFileWhereTheArgumentIsNoBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"input", "000000000.in", "030333030"} {
		check(t, os.WriteFile(name, []byte(asPowerShellWrites("330222212\n")), 0o600))
	}
	for _, args := range []string{"input", "--lines input", "input --all", "000000000.in"} {
		expectAnswer(t, args, "", "4 5 8 9")
	}
	expectAnswer(t, "030333030", "", "5")
	expectAnswer(t, "absent.txt", "", "refuse absent.txt")
}

func TestSolveGivesTheResultsOfTypedCases(t *testing.T) {
	for _, line := range slices.AppendSeq(slices.Collect(casefile.Typed()), casefile.Pasted()) {
		if rest, ours := strings.CutPrefix(line, "board"); ours {
			fields := strings.Split(strings.TrimRight(rest, "\r\n"), "\t")
			input, err := strconv.Unquote(`"` + fields[1] + `"`)
			check(t, err)
			expectAnswer(t, fields[0], input, strings.ReplaceAll(fields[2], `\n`, "\n"))
		}
	}
}

func TestLinesNamesAllForBoardsOfThreeRows(t *testing.T) {
	runWith(t, nil, "3 3 0\n2 2 2\n2 1 2\n", "solve", "--lines").expect(t, exitFailure, "use --all")
}
