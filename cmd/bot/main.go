// Command bot is clocksbot: a Discord bot for The Clocks (IOI 1994). Run `bot help` for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/config"
	"clocksbot/store"
)

func main() {
	os.Exit(run(context.Background(), config.Process{Args: os.Args[1:], Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}

// Exit codes. A supervisor should not restart after exitSetup, which needs a person.
const (
	exitOK      = 0
	exitFailure = 1
	exitSetup   = 2
)

func run(ctx context.Context, p config.Process) int {
	err := runCommand(ctx, p)
	if err == nil {
		return exitOK
	}
	fmt.Fprintln(p.Stderr, "bot:", err)
	if needsPerson(err) {
		return exitSetup
	}
	return exitFailure
}

func needsPerson(err error) bool {
	_, isUsage := errors.AsType[cli.ExitCoder](err) // The library has no help on that topic.
	return isUsage || errors.As(err, &config.Mistake{}) || errors.Is(err, store.ErrBadLocation)
}

// waitIfAsked stays idle until a signal after a mistake that a restart cannot mend.
// It is for Docker, whose restart policies cannot tell one exit code from another.
func waitIfAsked(ctx context.Context, p config.Process, err error) error {
	if needsPerson(err) && p.Getenv("CLOCKS_WAIT_ON_SETUP_ERROR") == "1" {
		ctx, stop := config.UntilSignal(ctx)
		defer stop()
		fmt.Fprintf(p.Stderr, "bot: %v\nbot: a restart cannot help, so it is idle until you mend this and start it again\n", err)
		<-ctx.Done()
	}
	return err
}

// version may be set with -ldflags "-X main.version=…".
var version string

func versionCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "version",
		Usage:     "print the version",
		UsageText: "bot version",
		Action: func(context.Context, *cli.Command) error {
			_, err := fmt.Fprintln(p.Stdout, "clocksbot", buildVersion(), runtime.Version())
			return err
		},
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
