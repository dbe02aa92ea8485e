package main

import (
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"
)

// subcommands lists the commands in the order of `bot help`. Each is built anew
// for a run, because the library keeps what it has parsed in the command.
var subcommands = []func(process) *cli.Command{
	tryCommand,
	solveCommand,
	genCommand,
	judgeCommand,
	setupCommand,
	doctorCommand,
	healthCommand,
	backupCommand,
	restoreCommand,
	copyCommand,
	versionCommand,
	helpCommand,
}

// completionRequest ends the arguments when a shell asks what may come next.
const completionRequest = "--generate-shell-completion"

// runCommand runs the command that the arguments name, or the bot if there are none.
func runCommand(ctx context.Context, p process) error {
	root := &cli.Command{
		Name:                            "bot",
		Writer:                          p.stdout,
		ErrWriter:                       p.stderr,
		CustomRootCommandHelpTemplate:   usage,
		SkipFlagParsing:                 true, // -h and --version are aliases of commands, and `bot --` must not start the bot.
		HideHelpCommand:                 true, // `bot backup help` must write a file named help.
		EnableShellCompletion:           true,
		ConfigureShellCompletionCommand: configureCompletion,
		ExitErrHandler:                  func(context.Context, *cli.Command, error) {}, // The default would call os.Exit.
		Action: func(ctx context.Context, c *cli.Command) error {
			if c.Args().Present() {
				return noSuchCommand(c.Args().First())
			}
			return waitIfAsked(ctx, p, serve(ctx, p))
		},
	}
	for _, build := range subcommands {
		c := build(p)
		c.CustomHelpTemplate, c.OnUsageError, c.CommandNotFound = commandHelp, usageError, showOwnHelp
		root.Commands = append(root.Commands, c)
	}
	args := p.args
	if len(args) > 0 && args[len(args)-1] != completionRequest {
		if c := root.Command(args[0]); c != nil && !c.SkipFlagParsing {
			args = append([]string{args[0]}, flagsFirst(c, args[1:])...)
		}
	}
	return root.Run(ctx, append([]string{root.Name}, args...))
}

func configureCompletion(completion *cli.Command) {
	completion.Hidden, completion.Usage = false, "print a script for shell completion"
	completion.Action = func(context.Context, *cli.Command) error {
		return setupErrorf("name a shell: bot completion bash|zsh|fish|pwsh")
	}
	for _, c := range append([]*cli.Command{completion}, completion.Commands...) {
		c.OnUsageError, c.CommandNotFound = usageError, showOwnHelp
	}
}

// flagsFirst moves a command's operands behind "--". A board may hold operands such
// as -2 or "- 9 9 12", and the library would read no flag after one of those.
func flagsFirst(c *cli.Command, args []string) []string {
	var flags, operands []string
	for i := 0; i < len(args); i++ {
		switch name := strings.TrimLeft(args[i], "-"); {
		case args[i] == "--":
			return slices.Concat(flags, []string{"--"}, operands, args[i+1:])
		case name == args[i] || name == "" || name[0] < 'A':
			operands = append(operands, args[i])
		default:
			flags = append(flags, "--"+strings.TrimPrefix(args[i][1:], "-"))
			if takesValue(c, name) {
				if i++; i == len(args) {
					return flags // The library reports the missing value.
				}
				flags = append(flags, args[i])
			}
		}
	}
	return slices.Concat(flags, []string{"--"}, operands)
}

func takesValue(c *cli.Command, name string) bool {
	return slices.ContainsFunc(c.Flags, func(f cli.Flag) bool {
		described, ok := f.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(f.Names(), name)
	})
}

// noOperands is the ArgValidator of a command that takes only flags.
func noOperands(_ context.Context, c *cli.Command) error {
	if c.Args().Present() {
		return setupErrorf("`%[1]s` takes only flags; see `%[1]s -h`", c.FullName())
	}
	return nil
}

func usageError(_ context.Context, c *cli.Command, err error, _ bool) error {
	return setupErrorf("%w; see `%s -h`", err, c.FullName())
}

func noSuchCommand(name string) error {
	return setupErrorf("there is no command %q; see `bot help`", name)
}
