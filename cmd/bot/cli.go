package main

import (
	"context"

	"github.com/urfave/cli/v3"
)

// runCommand runs the command that the arguments name, or the bot if there are none.
func runCommand(ctx context.Context, p process) error {
	root := &cli.Command{
		Name:        "bot",
		Usage:       "clocksbot, a Discord bot for The Clocks (IOI 1994)",
		UsageText:   "bot [COMMAND]",
		Description: "Without a command, it runs the bot.\n\nSettings, from the environment and then from .env:\n" + settingsHelp(),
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
		Writer:                          p.stdout,
		ErrWriter:                       p.stderr,
		EnableShellCompletion:           true,
		ConfigureShellCompletionCommand: func(c *cli.Command) { c.Hidden = false },
		OnUsageError:                    usageError,
		ExitErrHandler:                  func(context.Context, *cli.Command, error) {}, // The default would call os.Exit.
		Action: func(ctx context.Context, c *cli.Command) error {
			if c.Args().Present() {
				return setupErrorf("there is no command %q; see `bot help`", c.Args().First())
			}
			return waitIfAsked(ctx, p, serve(ctx, p))
		},
	}
	for _, c := range root.Commands {
		c.OnUsageError = usageError
		c.HideHelpCommand = true // `bot backup help` must write a file named help.
		if c.ArgsUsage == "" {
			c.ArgValidator = noOperands
		}
	}
	return root.Run(ctx, append([]string{root.Name}, p.args...))
}

func noOperands(_ context.Context, c *cli.Command) error {
	if c.Args().Present() {
		return setupErrorf("`%[1]s` takes only flags; see `%[1]s -h`", c.FullName())
	}
	return nil
}

func usageError(_ context.Context, c *cli.Command, err error, _ bool) error {
	return setupErrorf("%w; see `%s -h`", err, c.FullName())
}
