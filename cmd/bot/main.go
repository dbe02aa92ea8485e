// Command bot is clocksbot: a Discord bot for The Clocks (IOI 1994). Run `bot help` for its commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
)

// version may be set with -ldflags "-X main.version=…".
var version string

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

// A setupError is a mistake in the arguments or the settings.
type setupError struct{ error }

func setupErrorf(format string, values ...any) error {
	return setupError{fmt.Errorf(format, values...)}
}

func run(ctx context.Context, p process) int {
	err := dispatch(ctx, p)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	fmt.Fprintln(p.stderr, "bot:", err)
	if errors.As(err, &setupError{}) {
		return exitSetup
	}
	return exitFailure
}

func dispatch(ctx context.Context, p process) error {
	if len(p.args) == 0 {
		return serve(ctx, p)
	}
	name := p.args[0]
	p.args = p.args[1:]
	switch name {
	case "try":
		return try(ctx, p)
	case "solve":
		return solve(p)
	case "backup":
		return backup(ctx, p)
	case "copy":
		return copyStore(ctx, p)
	case "version", "--version", "-version":
		return printVersion(p)
	case "help", "-h", "--help", "-help":
		if len(p.args) > 0 && !strings.HasPrefix(p.args[0], "-") {
			p.args = []string{p.args[0], "-h"}
			return dispatch(ctx, p)
		}
		_, err := io.WriteString(p.stdout, usage)
		return err
	}
	return setupErrorf("there is no command %q; see `bot help`", name)
}

const usage = `clocksbot is a Discord bot for The Clocks (IOI 1994).

Usage:
  bot                  run the bot
  bot try              play in the terminal, with no token or network
  bot solve [BOARD]    print a board's shortest solution
  bot backup FILE      copy the live data to a new file
  bot copy --to URL    copy all data into an empty store
  bot version          print the version
  bot help [COMMAND]   print this, or more on one command

Settings, from the environment and then from .env:
  DISCORD_TOKEN             the bot's token; the only one required
  DISCORD_GUILD_ID          register the commands in this one server only
  DISCORD_API_URL           use this in place of https://discord.com
  CLOCKS_STORE              a file (data/clocks.db) or a postgres:// URL
  CLOCKS_INTERACTIONS_ADDR  serve HTTP interactions here, instead of the gateway
  DISCORD_PUBLIC_KEY        the key for those; fetched when unset
  CLOCKS_METRICS_ADDR       serve /healthz, /readyz and /metrics here
  LOG_LEVEL                 debug, info (default), warn or error
  LOG_FORMAT                text (default) or json
`

// untilSignal ends the context at SIGINT or SIGTERM. A second signal ends the process at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func printVersion(p process) error {
	if err := parseOnlyFlags(p, flag.NewFlagSet("version", flag.ContinueOnError), "Usage: bot version\n\nPrints the version.\n"); err != nil {
		return err
	}
	_, err := fmt.Fprintln(p.stdout, "clocksbot", buildVersion(), runtime.Version())
	return err
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
