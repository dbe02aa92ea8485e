package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clocksbot/solver"
)

const (
	maxOutput = 64 << 10
	// pipeGrace is how long output is awaited from children that the program leaves behind.
	pipeGrace = 200 * time.Millisecond
)

// A capped keeps the start of a stream, and calls full, if set, when there is more.
type capped struct {
	data []byte
	full func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := maxOutput - len(c.data)
	if c.data = append(c.data, p[:min(room, len(p))]...); len(p) > room && c.full != nil {
		c.full()
	}
	return len(p), nil
}

var (
	errFlood = errors.New("its output is longer than 64 KiB")
	errFull  = fmt.Errorf("it has written more than %d MiB to files", maxWritten>>20)
)

// A result is what the program did with one board.
type result struct {
	board          solver.Board
	answer         string // from the output file if there is one, and otherwise the same as screen
	screen, stderr string
	madeFile       bool // the output file exists
	status         int  // the exit status, or -1 if a signal ended the program
	timedOut       bool
	excess         error // errFlood, errFull or nil
	took           time.Duration
	why            string // what is wrong, or empty if the program passed
}

// run tries one board. None of the program's processes is left running.
func (j Judge) run(parent context.Context, folder *workspace, b solver.Board) (result, error) {
	stdin, err := j.giveBoard(folder, b)
	if err != nil {
		return result{}, err
	}
	timed, cancel := context.WithTimeout(parent, j.Timeout)
	defer cancel()
	ctx, stop := context.WithCancelCause(timed)
	defer stop(nil)
	stdout, stderr := &capped{}, &capped{}
	if j.Files.Output == "" {
		stdout.full = func() { stop(errFlood) }
	}
	excess := make(chan error, 1)
	go func() {
		err := j.watchFiles(ctx, folder)
		stop(err)
		excess <- err
	}()
	cmd := exec.CommandContext(ctx, folder.command[0], folder.command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = folder.dir, stdin, stdout, stderr, pipeGrace
	cmd.Env = append(cmd.Environ(), "PYTHONDONTWRITEBYTECODE=1") // Python would write to the real virtual environment.
	cmd.Cancel = func() error { return killAll(cmd) }
	isolate(cmd)
	started := time.Now()
	if err = cmd.Start(); err != nil && ctx.Err() == nil {
		return result{}, startError(j.Program[0], err)
	}
	if err == nil {
		err = cmd.Wait()
		_ = killAll(cmd) // Usually nothing is left.
	}

	r := result{board: b, screen: string(stdout.data), took: time.Since(started)}
	r.stderr = strings.ReplaceAll(string(stderr.data), folder.root, "") // A traceback then names the student's own files.
	stop(nil)
	r.excess = <-excess
	r.answer, r.status = r.screen, cmd.ProcessState.ExitCode()
	if j.Files.Output != "" {
		r.answer, r.madeFile = readStart(folder.path(j.Files.Output), maxOutput+1)
	}
	if errors.Is(context.Cause(ctx), errFlood) || len(r.answer) > maxOutput {
		r.excess = errFlood
	}
	switch {
	case parent.Err() != nil:
		return r, parent.Err()
	case r.status == 127 && scriptFault(j.Program[0]) != "": // This is how env says that it found no interpreter.
		return r, startError(j.Program[0], err)
	case r.excess != nil:
		r.why = "wrong: " + r.excess.Error()
	case r.status == 0:
		r.why = j.verdict(r)
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		r.why, r.timedOut, r.status = fmt.Sprintf("too slow: it was still running after %v", j.Timeout), true, -1
	default:
		r.why = fmt.Sprintf("crashed: %v", err)
	}
	return r, nil
}

// giveBoard puts the board where the program will look for it, and returns its standard input.
func (j Judge) giveBoard(folder *workspace, b solver.Board) (io.Reader, error) {
	// Neither an earlier run's files nor the student's own may pass for this board or its answer.
	for _, name := range slices.Concat(usualInputs, usualOutputs, []string{j.Files.Input, j.Files.Output}) {
		if name == "" {
			continue
		}
		path := folder.path(name)
		if err := errors.Join(os.RemoveAll(path), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
			return nil, err
		}
	}
	text := Input(b, j.Notation)
	if j.oneLine {
		text = strings.Replace(text, "\n", " ", 2)
	}
	if j.Files.Input == "" {
		return strings.NewReader(text), nil
	}
	return strings.NewReader(""), os.WriteFile(folder.path(j.Files.Input), []byte(text), 0o600)
}

// readStart returns the start of a regular file, and reports whether there is one.
func readStart(path string, limit int64) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return string(data), err == nil
}

// watchFiles returns an error as soon as the program has written too much, or nil when ctx ends.
// All runs share the workspace's ticks, so that a series of short runs is measured too.
func (j Judge) watchFiles(ctx context.Context, folder *workspace) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-folder.sizeCheck:
		}
		if answer, _ := readStart(folder.path(j.Files.Output), maxOutput+1); len(answer) > maxOutput {
			return errFlood
		}
		if folder.measure() > folder.size+maxWritten {
			return errFull
		}
	}
}

// verdict says what is wrong with the answer of a run that ended normally, or returns "". Any white space may separate the moves.
func (j Judge) verdict(r result) string {
	var moves []solver.Move
	for word := range strings.FieldsSeq(r.answer) {
		if len(word) != 1 || word < "1" || word > "9" {
			return fmt.Sprintf("wrong: %.30q is not a move from 1 to 9", word)
		}
		moves = append(moves, solver.Move(word[0]-'0'))
	}
	switch end := r.board.Apply(moves...); {
	case j.Files.Output != "" && !r.madeFile:
		return "wrong: it did not create " + j.Files.Output
	case end != solver.Solved && len(moves) == 0 && j.Files.Output != "":
		return "wrong: it wrote no moves to " + j.Files.Output
	case end != solver.Solved && len(moves) == 0:
		return "wrong: it printed no moves"
	case end != solver.Solved:
		return "wrong: its moves leave the clocks at " + strings.ReplaceAll(strings.TrimSpace(Input(end, j.Notation)), "\n", " / ")
	case len(moves) > r.board.Par():
		return fmt.Sprintf("not shortest: it makes %d moves where %d will do", len(moves), r.board.Par())
	case !slices.IsSorted(moves):
		return "unordered: the moves are right, but judges want them in ascending order"
	}
	return ""
}

// hasRightMoves reports whether text is the moves of the board's solution, in any order and with
// or without spaces. It is false for the solved board, where printing nothing proves nothing.
func hasRightMoves(b solver.Board, text string) bool {
	digits := []byte(strings.Join(strings.Fields(text), ""))
	slices.Sort(digits)
	return b != solver.Solved && string(digits) == strings.ReplaceAll(solver.Solve(b).String(), " ", "")
}
