package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestGenPrintsSeededBoardsOfAPar(t *testing.T) {
	generated := runWith(t, nil, "", "gen", "--count", "3", "--par", "2", "--seed", "7").stdout
	answers := runWith(t, nil, generated, "solve", "--all", "--notation", "turns").stdout
	if again := runWith(t, nil, "", "gen", "--seed=7", "--par=2", "--count=3").stdout; again != generated || len(answers) != 3*len("1 2\n") {
		t.Errorf("%q and %q are solved by %q", generated, again, answers)
	}
	runWith(t, nil, "", "gen", "--par", "27", "--notation", "hours").expect(t, exitOK, "9 12 9\n12 3 12\n9 12 9\n")
	runWith(t, nil, "", "gen", "--par", "28").expect(t, exitSetup, "0 to 27")
}

func TestSolveExplains(t *testing.T) {
	runWith(t, nil, "330 222 212", "solve", "--explain").expect(t, exitOK, "4: the sum is 17, so 1 press", "6: the sum is 20, so 0 presses", "9: I is at 9, so 1 press", "\n4 5 8 9\n")
}

func TestTheJudgeNamesEachCause(t *testing.T) {
	bot, err := binary()
	check(t, err)
	solve := bot + " solve --notation turns"
	for script, want := range map[string][]string{
		solve + ` | sed 's/$/ \r/'; echo`:   {"Passed all 4 boards"},
		solve + ` | sed 's/1 1 1/1/'`:       {"par 3", "Expected: 1 1 1\nGot:      1\n", "wrong: its moves leave the clocks at 2 2 0 / 2 2 0 / 0 0 0"},
		solve + ` | sed 's/^1$/1 2 2 2 2/'`: {"par 1", "not shortest"},
		solve + ` | rev`:                    {"par 4", "3 3 0\n2 2 2\n2 1 2\n", "unordered"},
		`echo 'Answer: 4'`:                  {"par 0", `"Answer:" is not a move`},
		`echo oops >&2; exit 3`:             {"crashed: exit status 3", "oops"},
		solve + ` | tr ' ' '\n'`:            {"Passed all 4 boards.\nNote:     its moves are on several lines"},
		solve + ` >/dev/null`:               {"par 1", "wrong: it printed no moves", "clocks.out"},
		bot + " solve --notation hours":     {"put --notation hours before the --"},
		`yes 1`:                             {"prints without end"},
	} {
		code := map[bool]int{true: exitOK, false: exitFailure}[len(want) == 1 && strings.HasPrefix(want[0], "Passed")]
		runWith(t, nil, "", "judge", "--count", "4", "--timeout", "1m", "--", "sh", "-c", script).expect(t, code, want...)
	}
	runWith(t, nil, "", "judge", "--count", "1", "--timeout", "50ms", "--", "sleep", "60").expect(t, exitFailure, "too slow")
	runWith(t, nil, "", "judge", "--", "./no-such-program").expect(t, exitSetup, "start the program", "./clocks once it is compiled")
}

// The pipe reaches its end only once no process has it open.
func TestTheJudgeLeavesNoProcessBehindWhetherItEndsOrIsStopped(t *testing.T) {
	s := newSite(t)
	for _, interrupted := range []bool{false, true} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		check(t, syscall.Mkfifo(pipe, 0o600))
		script := "exec 3>" + pipe + "; sleep 600 & " + map[bool]string{false: "echo 4 5 8 9", true: "wait"}[interrupted]
		judging := s.launch([]string{"judge", "--count", "1", "--timeout", "10m", "--", "/bin/sh", "-c", script}, "PATH="+os.Getenv("PATH"))
		held, err := os.Open(pipe)
		check(t, err)
		if interrupted {
			check(t, judging.cmd.Process.Signal(os.Interrupt))
			judging.wait().expect(t, exitFailure, "stopped")
		} else {
			judging.wait().expect(t, exitOK, "Passed")
		}
		if n, _ := held.Read(make([]byte, 1)); n != 0 {
			t.Error("something wrote to the pipe")
		}
		check(t, held.Close())
	}
}
