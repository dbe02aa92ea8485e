package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/doctor"
	"clocksbot/internal/app/metrics"
	"clocksbot/internal/app/try"
	"clocksbot/internal/game"
)

// runCommand runs the command that the arguments name, or the bot if there are none.
func runCommand(ctx context.Context, p config.Process) error {
	root := &cli.Command{
		Name:        "bot",
		Usage:       "clocksbot, a Discord bot for The Clocks (IOI 1994)",
		UsageText:   "bot [COMMAND]",
		Description: "Without a command, it runs the bot.\n\nSettings, from the environment and then from .env:\n" + config.Help(),
		Version:     buildVersion(),
		Commands: []*cli.Command{
			tryCommand(p),
			solveCommand(p),
			genCommand(p),
			judgeCommand(p),
			setupCommand(p),
			doctorCommand(p),
			healthCommand(p),
			backupCommand(p),
			restoreCommand(p),
			copyCommand(p),
			versionCommand(p),
		},
		Writer:                          p.Stdout,
		ErrWriter:                       p.Stderr,
		EnableShellCompletion:           true,
		ConfigureShellCompletionCommand: func(c *cli.Command) { c.Hidden = false },
		OnUsageError:                    usageError,
		ExitErrHandler:                  func(context.Context, *cli.Command, error) {}, // The default would call os.Exit.
		Action: func(ctx context.Context, c *cli.Command) error {
			if c.Args().Present() {
				return config.Mistakef("there is no command %q; see `bot help`", c.Args().First())
			}
			return waitIfAsked(ctx, p, serve(ctx, p))
		},
	}
	for _, c := range root.Commands {
		c.OnUsageError = usageError
		c.CommandNotFound = showOwnHelp
		c.HideHelpCommand = true // `bot backup help` must write a file named help.
		if c.ArgsUsage == "" {
			c.ArgValidator = noOperands
		}
	}
	return root.Run(ctx, append([]string{root.Name}, p.Args...))
}

func noOperands(_ context.Context, c *cli.Command) error {
	if c.Args().Present() {
		return config.Mistakef("`%[1]s` takes only flags; see `%[1]s -h`", c.FullName())
	}
	return nil
}

// showOwnHelp answers -h after an operand, which the library would take for the topic.
func showOwnHelp(ctx context.Context, c *cli.Command, _ string) {
	_ = cli.ShowCommandHelp(ctx, c.Root(), c.Name) // It fails only on an unknown name.
}

func usageError(_ context.Context, c *cli.Command, err error, _ bool) error {
	return config.Mistakef("%w; see `%s -h`", err, c.FullName())
}

func setupCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "setup",
		Usage:     "save the bot's token, and prepare its Discord application",
		UsageText: "bot setup",
		Description: `Reads the bot's token from the terminal, without showing it, or from standard
input. If you give none, it uses the token that is already set. It checks the
token with Discord, and saves it in .env, which it makes private.

It gives the application an icon and a description if it has none, and adds what
the bot needs to its install link. It lists what it changed, and ends with the
invite link. It is safe to run again.`,
		Action: func(ctx context.Context, _ *cli.Command) error { return doctor.Setup(ctx, p) },
	}
}

func doctorCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "doctor",
		Usage:     "check the set-up, and say how to mend it",
		UsageText: "bot doctor [--channel ID]",
		Description: `Checks the settings, the store, the token and the developer portal, and prints
each problem with its fix. It changes nothing, and exits 1 if there is a problem.

With --channel it also sends one message of each kind to that channel, edits one,
and deletes them all. It says which ones Discord refused, and why. It pings nobody.`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "channel", Usage: "send test messages to the channel with this `ID` or link"}},
		Action: func(ctx context.Context, c *cli.Command) (err error) {
			var channel game.ChannelID
			if c.IsSet("channel") {
				if channel, err = doctor.ParseChannel(c.String("channel")); err != nil {
					return err
				}
			}
			return doctor.Examine(ctx, p, channel)
		},
	}
}

func healthCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "health",
		Usage:     "exit 0 while the bot on this machine is ready",
		UsageText: "bot health",
		Description: `Asks the bot that runs on this machine, with the same settings, whether it is
ready. It needs no port. Exits 0 if so, and otherwise 1.`,
		Action: func(ctx context.Context, _ *cli.Command) error {
			s, err := config.Load(p.Getenv)
			if err != nil {
				return errors.New(err.Error()) // Docker reserves exit code 2 in a health check.
			}
			if err := metrics.AskHealth(ctx, s); err != nil {
				return err
			}
			_, err = fmt.Fprintln(p.Stdout, "ready")
			return err
		},
	}
}

func tryCommand(p config.Process) *cli.Command {
	return &cli.Command{
		Name:      "try",
		Usage:     "play in the terminal or a browser, with no token or network",
		UsageText: "bot try [--web] [--listen ADDR] [--data FILE]",
		Description: `Runs the bot's commands in the terminal, or with --web on a page in your browser.
Type /clocks daily to begin, or help. The language follows LANG.`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "web", Usage: "play in a browser, with the drawn clocks and keys"},
			&cli.StringFlag{Name: "listen", Usage: "the loopback `ADDR` of the page", DefaultText: "a free port on 127.0.0.1"},
			&cli.StringFlag{Name: "data", Usage: "the `FILE` that keeps the games", DefaultText: try.DefaultData},
		},
		Action: func(ctx context.Context, c *cli.Command) error {
			ctx, stop := config.UntilSignal(ctx)
			defer stop()
			switch {
			case c.Bool("web"):
				return try.InBrowser(ctx, p, c.String("data"), c.String("listen"))
			case c.IsSet("listen"):
				return config.Mistakef("--listen is the address of the browser page, so it needs --web")
			}
			return try.InTerminal(ctx, p, c.String("data"))
		},
	}
}
