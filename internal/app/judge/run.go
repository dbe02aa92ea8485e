package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"clocksbot/solver"
)

const (
	maxOutput = 64 << 10
	// pipeGrace is how long output is awaited from children that the program leaves behind.
	pipeGrace = 200 * time.Millisecond
	// sizeCheck is how often the output file is measured, so that a program cannot fill the disk.
	sizeCheck = 50 * time.Millisecond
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

var errFlood = errors.New("too much output")

// A result is what the program did with one board.
type result struct {
	board             solver.Board
	answer            string // from the output file if there is one, and otherwise the same as screen
	screen, stderr    string
	madeFile          bool // the output file exists
	status            int  // the exit status, or -1 if a signal ended the program
	timedOut, flooded bool
	took              time.Duration
	why               string // what is wrong, or empty if the program passed
}

// run tries one board. None of the program's processes is left running.
func (j Judge) run(parent context.Context, folder workspace, b solver.Board) (result, error) {
	stdin, err := j.giveBoard(folder, b)
	if err != nil {
		return result{}, err
	}
	timed, cancel := context.WithTimeout(parent, j.Timeout)
	defer cancel()
	ctx, stop := context.WithCancelCause(timed)
	defer stop(nil)
	stdout, stderr, flood := &capped{}, &capped{}, func() { stop(errFlood) }
	if j.Files.Output == "" {
		stdout.full = flood
	} else {
		go watchSize(ctx, folder.path(j.Files.Output), flood)
	}
	cmd := exec.CommandContext(ctx, j.Program[0], j.Program[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = folder.dir, stdin, stdout, stderr, pipeGrace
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

	r := result{board: b, screen: string(stdout.data), stderr: string(stderr.data), took: time.Since(started)}
	r.answer, r.status = r.screen, cmd.ProcessState.ExitCode()
	if j.Files.Output != "" {
		r.answer, r.madeFile = readAnswer(folder.path(j.Files.Output))
	}
	switch {
	case parent.Err() != nil:
		return r, parent.Err()
	case errors.Is(context.Cause(ctx), errFlood), len(r.answer) > maxOutput:
		r.why, r.flooded = "wrong: its output is longer than 64 KiB", true
	case r.status == 0:
		r.why = j.verdict(r)
	case ctx.Err() != nil:
		r.why, r.timedOut, r.status = fmt.Sprintf("too slow: it was still running after %v", j.Timeout), true, -1
	default:
		r.why = fmt.Sprintf("crashed: %v", err)
	}
	return r, nil
}

// giveBoard puts the board where the program will look for it, and returns its standard input.
func (j Judge) giveBoard(folder workspace, b solver.Board) (io.Reader, error) {
	if err := folder.clear(); err != nil {
		return nil, err
	}
	text := j.layout.write(b, j.Notation)
	if j.Files.Input == "" {
		return strings.NewReader(text), nil
	}
	return strings.NewReader(""), os.WriteFile(folder.path(j.Files.Input), []byte(text), 0o600)
}

// readAnswer returns the start of the output file, with one byte too many if it is too long.
func readAnswer(path string) (text string, exists bool) {
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxOutput+1))
	return string(data), err == nil
}

// watchSize calls full if the file grows too long before ctx ends.
func watchSize(ctx context.Context, path string, full func()) {
	for ticks := time.Tick(sizeCheck); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if info, err := os.Stat(path); err == nil && info.Size() > maxOutput {
				full()
			}
		}
	}
}
