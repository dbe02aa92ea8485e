package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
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

func TestGenRepeatsNoBoardAndNamesTheSeedThatItChose(t *testing.T) {
	got := runWith(t, nil, "", "gen", "--count", "9", "--par", "1")
	if boards := strings.Split(got.stdout+"\n", "\n\n"); len(slices.Compact(slices.Sorted(slices.Values(boards)))) != len(boards) {
		t.Errorf("a board is repeated in:\n%s", got.stdout)
	}
	words := strings.Fields(got.stderr)
	if again := runWith(t, nil, "", "gen", "--count", "9", "--par", "1", "--seed", words[len(words)-1]); again.stdout != got.stdout || again.stderr != "" {
		t.Errorf("the seed in %q gives %+v", got.stderr, again)
	}
}

// BenchmarkSolveAll runs the program on a file of 1 MiB, and on a tenth of it.
func BenchmarkSolveAll(b *testing.B) {
	bot, err := binary()
	check(b, err)
	for _, boards := range []int{5_500, 55_000} {
		b.Run(fmt.Sprint(boards, " boards"), func(b *testing.B) {
			file, err := exec.Command(bot, "gen", "--seed", "1", "--count", strconv.Itoa(boards)).Output()
			check(b, err)
			var peakKiB int64
			for b.Loop() {
				solve := exec.Command(bot, "solve", "--all", "--notation", "turns")
				solve.Stdin = bytes.NewReader(file)
				answers, err := solve.Output()
				if err != nil || bytes.Count(answers, []byte("\n")) != boards {
					b.Fatal(len(answers), err)
				}
				peakKiB = max(peakKiB, solve.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
			}
			b.ReportMetric(float64(peakKiB)/1024, "peak-MiB")
		})
	}
}

func TestSolveExplains(t *testing.T) {
	runWith(t, nil, "330 222 212", "solve", "--explain").expect(t, exitOK, "Left two columns: A, B, H. Press key 4.", "After that, corner I points sideways, so press key 9.", "\n4 5 8 9\n")
}

// judgeScript judges a shell script on 21 boards. In it, "solve" is a right program that reads turns, and "hours" one that reads hours.
func judgeScript(t *testing.T, script string, flags ...string) outcome {
	t.Helper()
	bot, err := binary()
	check(t, err)
	functions := fmt.Sprintf(`solve() { %[1]s solve --notation turns; }; hours() { %[1]s solve --notation hours; }; `, bot)
	return runWith(t, nil, "", slices.Concat([]string{"judge", "--count", "21", "--timeout", "1m"}, flags, []string{"--", "sh", "-c", functions + script})...)
}

var usacoFiles = []string{"--input", "clocks.in", "--output", "clocks.out"}

func TestTheJudgeGivesEachHabitItsVerdictAndNoOtherAdvice(t *testing.T) {
	_, err := binary() // It is built in this package's folder.
	check(t, err)
	t.Chdir(t.TempDir())
	for habit, tc := range map[string]struct {
		script string
		flags  []string
		want   []string
		notes  int
	}{
		"is right":                {`solve | sed 's/$/ \r/'; echo`, nil, []string{"Passed all 21 boards", "The slowest board took"}, 0},
		"prints a move a line":    {`solve | tr ' ' '\n'`, nil, []string{"Passed all 21 boards", "on several lines"}, 1},
		"uses files":              {`solve <clocks.in >clocks.out`, usacoFiles, []string{"Passed all 21 boards"}, 0},
		"uses files and prints":   {`solve <clocks.in | tee clocks.out; echo done`, usacoFiles, []string{"Passed all 21 boards"}, 0},
		"leaves its file empty":   {`solve <clocks.in; : >clocks.out`, usacoFiles, []string{"the sample", "wrote no moves to clocks.out", "on the screen"}, 1},
		"uses files unannounced":  {`hours <clocks.in >clocks.out`, nil, []string{"--input clocks.in --output clocks.out", "--notation hours"}, 2},
		"uses other files":        {`hours <CLOCK.DAT >result`, nil, []string{"--input CLOCK.DAT --output result", "--notation hours"}, 2},
		"writes another file":     {`solve >answer`, nil, []string{"--output answer before"}, 1},
		"misuses other files":     {`cat <a.in >a.out; true`, nil, []string{"mentions a.in and a.out"}, 1},
		"floods its file":         {`yes >clocks.out`, usacoFiles, []string{"longer than 64 KiB"}, 0},
		"floods another file":     {`yes >clocks.out`, nil, []string{"Passed 0 of 1", "more than 64 MiB"}, 0},
		"uses no files":           {`solve`, usacoFiles, []string{"Leave out --input and --output"}, 1},
		"fails the solved board":  {`solve | grep .`, nil, []string{"Passed 20 of 21", "Failed only on the solved board"}, 0},
		"and one hard board":      {`solve | grep . | grep -v '1 1 1 2 2 2'`, nil, []string{"Passed 19 of 21", "of par 27", "!only"}, 0},
		"stops a loop early":      {`solve | sed 's/1 1 1/1/'`, nil, []string{"of par 3", "Expected: 1 1 1\nGot:      1\n", "leave the clocks at 2 2 0 / 2 2 0 / 0 0 0"}, 0},
		"is not shortest":         {`solve | sed 's/^1$/1 2 2 2 2/'`, nil, []string{"of par 1", "not shortest"}, 0},
		"does not sort":           {`solve | rev`, nil, []string{"the sample", "3 3 0\n2 2 2\n2 1 2\n", "unordered"}, 0},
		"reads one line":          {`head -1 | solve`, nil, []string{"on one line"}, 1},
		"reads hours":             {`hours`, nil, []string{"--notation hours"}, 1},
		"ignores its input":       {`echo 4 5 8 9`, nil, []string{"Passed 1 of 21", "of par 1", "same output for every board"}, 1},
		"packs its moves":         {`solve | tr -d ' '`, nil, []string{"spaces between them"}, 1},
		"exits with 10":           {`solve; exit 10`, nil, []string{"Passed 0 of 21", "exits with status 10"}, 1},
		"crashes":                 {`echo oops >&2; exit 3`, nil, []string{"the sample", "crashed: exit status 3", "oops"}, 0},
		"prints a NUL":            {`printf '\0%s' $$`, nil, []string{`Got:      \x00`, "!\x00"}, 0},
		"prints without stopping": {`yes 1`, nil, []string{"longer than 64 KiB"}, 0},
	} {
		t.Run(habit, func(t *testing.T) {
			got, code := judgeScript(t, tc.script, tc.flags...), exitFailure
			if strings.HasPrefix(tc.want[0], "Passed all") {
				code = exitOK
			}
			if got.expect(t, code, tc.want...); strings.Count(got.stdout, "Note:") != tc.notes {
				t.Errorf("want %d notes in:\n%s", tc.notes, got.stdout)
			}
		})
	}
	if left, err := os.ReadDir("."); len(left) > 0 || err != nil {
		t.Errorf("the judge left %v behind: %v", left, err)
	}
}

func TestAProgramThatNeverEndsOrDoesNotExistGetsItsVerdictSoon(t *testing.T) {
	runWith(t, nil, "", "judge", "--timeout", "50ms", "--", "sleep", "60").expect(t, exitFailure, "Passed 0 of 3", "197 more untried", "too slow", "!Note:")
	runWith(t, nil, "", "judge", "--", "./no-such-program").expect(t, exitSetup, "no program of that name", "!clocks.in")
}

func TestTheStudentsFilesAreWholeEvenIfTheJudgeIsKilled(t *testing.T) {
	bot, err := binary()
	check(t, err)
	t.Chdir(t.TempDir())
	pipe := filepath.Join(t.TempDir(), "pipe")
	check(t, syscall.Mkfifo(pipe, 0o600))
	files := map[string]string{
		"clocks.in": "my own input", "clocks.out": "my own output", "helper.sh": bot + " solve --notation turns <clocks.in >clocks.out",
		"clocks": "#!/bin/sh\n. ./helper.sh\n[ -z \"$1\" ] || { echo >\"$1\"; sleep 5; }",
	}
	for name, text := range files {
		check(t, os.WriteFile(name, []byte(text), 0o700))
	}
	judge := slices.Concat([]string{"judge", "--count", "3"}, usacoFiles, []string{"--", "./clocks"})
	runWith(t, nil, "", judge...).expect(t, exitOK, "Passed all 3")

	killed := exec.Command(bot, append(judge, pipe)...)
	killed.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	check(t, killed.Start())
	_, err = os.ReadFile(pipe) // The program has written its answer by now.
	check(t, errors.Join(err, killed.Process.Kill()))
	_ = killed.Wait() // Its error only says that the process was killed.
	for name, want := range files {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s now holds %q: %v", name, got, err)
		}
	}
}

// The pipe reaches its end only once no process has it open.
func TestTheJudgeLeavesNoProcessBehindWhetherItEndsOrIsStopped(t *testing.T) {
	s := newSite(t)
	for _, signal := range []os.Signal{nil, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		interrupted := signal != nil
		pipe := filepath.Join(t.TempDir(), "pipe")
		check(t, syscall.Mkfifo(pipe, 0o600))
		script := "exec 3>" + pipe + "; sleep 600 & " + map[bool]string{false: "echo 4 5 8 9", true: "wait"}[interrupted]
		judging := s.launch([]string{"judge", "--count", "1", "--timeout", "10m", "--", "/bin/sh", "-c", script}, "PATH="+os.Getenv("PATH"))
		held, err := os.Open(pipe)
		check(t, err)
		if interrupted {
			check(t, judging.cmd.Process.Signal(signal))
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
