package judge

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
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

var errFlood = errors.New("too much output")

// run tries one board. Why is empty if the program passed. None of its processes is left running.
func (j Judge) run(parent context.Context, b solver.Board) (Failure, error) {
	timed, cancel := context.WithTimeout(parent, j.Timeout)
	defer cancel()
	ctx, stop := context.WithCancelCause(timed)
	defer stop(nil)
	stdout, stderr := &capped{full: func() { stop(errFlood) }}, &capped{}
	cmd := exec.CommandContext(ctx, j.Program[0], j.Program[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(Input(b, j.Notation)), stdout, stderr, pipeGrace
	cmd.Cancel = func() error { return killAll(cmd) }
	isolate(cmd)
	err := cmd.Start()
	if err != nil && ctx.Err() == nil {
		return Failure{}, fmt.Errorf("start the program: %w", err)
	}
	if err == nil {
		err = cmd.Wait()
		_ = killAll(cmd) // Usually nothing is left.
	}

	f := Failure{Board: b, Output: string(stdout.data), Errors: string(stderr.data)}
	switch finished := cmd.ProcessState != nil && cmd.ProcessState.Success(); {
	case parent.Err() != nil:
		return f, parent.Err()
	case errors.Is(context.Cause(ctx), errFlood):
		f.Why = "wrong: it prints without end, and was stopped after 64 KiB"
	case finished:
		f.Why = j.verdict(b, f.Output)
	case ctx.Err() != nil:
		f.Why = fmt.Sprintf("too slow: it was still running after %v", j.Timeout)
	default:
		f.Why = fmt.Sprintf("crashed: %v", err)
	}
	return f, nil
}
