package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"clocksbot/internal/app/config"
	"clocksbot/solver"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An outcome is how a run of the program went.
type outcome struct {
	code           int
	stdout, stderr string
}

// runWith runs the program in this process.
func runWith(t *testing.T, env map[string]string, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), config.Process{Args: args, Getenv: func(name string) string { return env[name] }, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr})
	return outcome{code, stdout.String(), stderr.String()}
}

// expect checks the exit code, and that the output holds each text, or lacks it if it starts with "!".
func (o outcome) expect(t *testing.T, code int, texts ...string) {
	t.Helper()
	if o.code != code {
		t.Errorf("exit code %d, want %d:\n%s%s", o.code, code, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(o.stdout+o.stderr, wanted) == absent {
			t.Errorf("want %q in:\n%s%s", text, o.stdout, o.stderr)
		}
	}
}

// asPowerShellWrites is UTF-16 with a byte-order mark and CRLF.
func asPowerShellWrites(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestSolvePrintsTheJudgesLineAndNothingElse(t *testing.T) {
	for _, tc := range []struct{ args, stdin, want string }{
		{"9 9 12 6 6 6 6 3 6", "", "4 5 8 9\n"},
		{"", "3 3 0\n2 2 2\n2 1 2\n", "4 5 8 9\n"},
		{"-", asPowerShellWrites("9 9 12\n6 6 6\n6 3 6\n"), "4 5 8 9\n"},
		{"000000000", "", "\n"},
		{"330222212 --notation turns", "", "4 5 8 9\n"},
		{"--notation=hours 333333333", "", solver.Solve(0b01_01_01_01_01_01_01_01_01).String() + "\n"},
		{"--lines", "330222212\r\n000000000\r9 9 12 6 6 6 6 3 6", "4 5 8 9\n\n4 5 8 9\n"},
		{"--lines", asPowerShellWrites("330222212\n330222212\n"), "4 5 8 9\n4 5 8 9\n"},
		{"--lines", "", ""},
	} {
		if got := runWith(t, nil, tc.stdin, strings.Fields("solve "+tc.args)...); got != (outcome{stdout: tc.want}) {
			t.Errorf("%+v: got %+v", tc, got)
		}
	}
}

func TestABadBoardExitsOneWithItsCause(t *testing.T) {
	for board, cause := range map[string]string{
		"":                            "no board",
		"9 9 12":                      "3",
		"3 3 0 2 2 2 2 1 -2":          "-2",
		"333333333":                   "--notation",
		strings.Repeat(" ", 64<<10+1): "64 KiB",
	} {
		for _, got := range []outcome{runWith(t, nil, board, "solve"), runWith(t, nil, "", append([]string{"solve"}, strings.SplitN(board, " ", 9)...)...)} {
			if got.code != exitFailure || got.stdout != "" || !strings.Contains(got.stderr, cause) {
				t.Errorf("want %q, got %+v", cause, got)
			}
		}
	}
}

func TestLinesGoesOnPastABadLine(t *testing.T) {
	got := runWith(t, nil, "330222212\n1 2\n"+strings.Repeat("3 ", 200<<10)+"\n\n330222212\n", "solve", "--lines")
	got.expect(t, exitFailure, "line 2: ", "line 3: a board's text is limited", "line 4: no board", "3 of 5 lines")
	if got.stdout != "4 5 8 9\nerror\nerror\nerror\n4 5 8 9\n" {
		t.Errorf("got %q", got.stdout)
	}
}

func TestLinesIgnoresBlankLinesAtTheEnd(t *testing.T) {
	for _, end := range []string{"\n\n\n", "\r\n \t\r\n", "\n\u3000"} {
		if got := runWith(t, nil, "330222212"+end, "solve", "--lines"); got != (outcome{stdout: "4 5 8 9\n"}) {
			t.Errorf("%q: got %+v", end, got)
		}
	}
}

func TestSolveReadsUnmarkedUTF16(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		for _, unit := range []string{"%c\x00", "\x00%c"} {
			encode := func(lines ...string) (text string) {
				for _, r := range strings.Join(lines, end) + end {
					text += fmt.Sprintf(unit, r)
				}
				return text
			}
			if got := runWith(t, nil, encode("9 9 12", "6 6 6", "6 3 6"), "solve"); got != (outcome{stdout: "4 5 8 9\n"}) {
				t.Errorf("%q with %q: got %+v", unit, end, got)
			}
			got := runWith(t, nil, encode("9 9 12 6 6 6 6 3 6", "", "330222212", " ", ""), "solve", "--lines")
			if got.stdout != "4 5 8 9\nerror\n4 5 8 9\n" {
				t.Errorf("%q with %q, by lines: got %+v", unit, end, got)
			}
		}
	}
}

func TestLinesAnswersBeforeItsInputEnds(t *testing.T) {
	stdin, typed := io.Pipe()
	answers, stdout := io.Pipe()
	go func() { _ = stdout.CloseWithError(solveLines(stdin, solveRules{}, stdout, io.Discard)) }()
	reader := bufio.NewReader(answers)
	for range 2 {
		fmt.Fprintln(typed, "330222212")
		if line, err := reader.ReadString('\n'); line != "4 5 8 9\n" {
			t.Errorf("got %q, %v", line, err)
		}
	}
	check(t, typed.Close())
}

// everyBoard returns a line for each board, in turns.
func everyBoard() []byte {
	var text []byte
	for b := range solver.Board(solver.BoardCount) {
		for c := range solver.ClockCount {
			text = append(text, byte('0'+b.Turns(c)), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func TestLinesSolvesEveryBoard(t *testing.T) {
	got := runWith(t, nil, string(everyBoard()), "solve", "--lines", "--notation", "turns")
	lines := strings.Split(got.stdout, "\n")
	if got.code != exitOK || len(lines) != solver.BoardCount+1 {
		t.Fatalf("exit code %d after %d lines", got.code, len(lines))
	}
	for b := range solver.Board(solver.BoardCount) {
		if lines[b] != solver.Solve(b).String() {
			t.Fatalf("%v: got %q", b, lines[b])
		}
	}
}

// BenchmarkSolveLines streams all boards. Its bytes per run are the whole of its memory.
func BenchmarkSolveLines(b *testing.B) {
	input := everyBoard()
	b.ReportAllocs()
	for b.Loop() {
		check(b, solveLines(bytes.NewReader(input), solveRules{notation: solver.Turns}, io.Discard, io.Discard))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*solver.BoardCount), "ns/board")
}

func TestEveryCommandHasHelp(t *testing.T) {
	for _, command := range []string{"try", "solve", "doctor", "health", "backup", "copy", "version"} {
		runWith(t, nil, "", "help").expect(t, exitOK, "   "+command+" ")
		runWith(t, nil, "", command, "-h").expect(t, exitOK, "USAGE:\n   bot "+command)
		runWith(t, nil, "", "help", command).expect(t, exitOK, "USAGE:\n   bot "+command)
		runWith(t, nil, "", command, "--frob").expect(t, exitSetup, "frob", "bot "+command+" -h")
	}
	runWith(t, nil, "", "-h").expect(t, exitOK, config.Names()...)
	runWith(t, nil, "", "version").expect(t, exitOK, "clocksbot ")
	runWith(t, nil, "", "slove").expect(t, exitSetup, `no command "slove"`)
	runWith(t, nil, "", "solve", "--notation", "roman").expect(t, exitSetup, "hours or turns")
	runWith(t, nil, "", "backup").expect(t, exitSetup, "FILE")
	runWith(t, nil, "", "copy").expect(t, exitSetup, "--to")
}

func TestOperandsAndFlagsComeInAnyOrder(t *testing.T) {
	const solved = "4 5 8 9\n"
	inFolderWith(t, "")
	for _, tc := range []struct {
		args string // They are split at "|".
		code int
		text string
	}{
		{"solve|330|--lines|222|--notation|TURNS|212", exitOK, solved},
		{"solve|-|--lines", exitOK, solved},
		{"solve|--notation|turns|- 330222212", exitOK, solved},
		{"solve|- 030333030|--notation|hours", exitSetup, "put --notation before the board"},
		{"solve|330222212|-h", exitOK, "USAGE"},
		{"solve|help", exitFailure, "!USAGE"},
		{"solve|330222212|--notation", exitSetup, "needs an argument"},
		{"help|slove", exitSetup, "slove"},
		{"try|more", exitSetup, "only flags"},
		{"copy|--to|a.db|b.db", exitSetup, "only flags"},
		{"backup|a.db|b.db", exitSetup, "one file"},
	} {
		runWith(t, nil, "330222212\n", strings.Split(tc.args, "|")...).expect(t, tc.code, tc.text)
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
	const completionRequest = "--generate-shell-completion"
	inFolderWith(t, "")
	for _, shell := range []string{"bash", "zsh", "fish", "pwsh"} {
		runWith(t, nil, "", "completion", shell).expect(t, exitOK, completionRequest)
	}
	runWith(t, nil, "", "help", "completion").expect(t, exitOK, ".bashrc")
	runWith(t, nil, "", "solve", "--no", completionRequest).expect(t, exitOK, "--notation", "!--lines")
	runWith(t, nil, "", "solve", "--", completionRequest).expect(t, exitOK, "--notation", "--lines")
	if got := runWith(t, nil, "", "backup", "copy.db", completionRequest); got != (outcome{}) {
		t.Errorf("completing a command ran it: %+v", got)
	}
}
