// Command bot is clocksbot: a Discord bot for The Clocks (IOI 1994). Run `bot help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v3"

	"clocksbot/store"
)

// A process is everything that the program takes from outside.
type process struct {
	args           []string
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
}

func main() {
	os.Exit(run(context.Background(), process{os.Args[1:], os.Getenv, os.Stdin, os.Stdout, os.Stderr}))
}

// Exit codes. A supervisor should not restart after exitSetup, which needs a person.
const (
	exitOK      = 0
	exitFailure = 1
	exitSetup   = 2
)

// A setupError is a mistake in the arguments or the settings, which a restart cannot mend.
type setupError struct {
	error
	Setting string // The variable that has a bad value, if that is the mistake.
}

func setupErrorf(format string, values ...any) error {
	return setupError{error: fmt.Errorf(format, values...)}
}

func run(ctx context.Context, p process) int {
	err := runCommand(ctx, p)
	if err == nil {
		return exitOK
	}
	fmt.Fprintln(p.stderr, "bot:", err)
	if needsPerson(err) {
		return exitSetup
	}
	return exitFailure
}

func needsPerson(err error) bool {
	_, isUsage := errors.AsType[cli.ExitCoder](err) // The library has no help on that topic.
	return isUsage || errors.As(err, &setupError{}) || errors.Is(err, store.ErrBadLocation)
}

// waitIfAsked stays idle until a signal after a mistake that a restart cannot mend.
// It is for Docker, whose restart policies cannot tell one exit code from another.
func waitIfAsked(ctx context.Context, p process, err error) error {
	if needsPerson(err) && p.getenv("CLOCKS_WAIT_ON_SETUP_ERROR") == "1" {
		ctx, stop := untilSignal(ctx)
		defer stop()
		fmt.Fprintf(p.stderr, "bot: %v\nbot: a restart cannot help, so it is idle until you mend this and start it again\n", err)
		<-ctx.Done()
	}
	return err
}

// untilSignal ends the context at SIGINT or SIGTERM. A second signal ends the process at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
