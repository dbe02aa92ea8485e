package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v3"
)

// commandHelp is the template of `bot COMMAND -h`.
const commandHelp = `Usage: {{.UsageText}}

{{.Description}}
{{with .VisibleFlags}}
{{range .}}  {{.}}
{{end}}{{end}}`

// usage is what `bot help` prints.
var usage = overview()

func overview() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "clocksbot is a Discord bot for The Clocks (IOI 1994).\n\nUsage:\n  bot\trun the bot\n")
	for _, build := range subcommands {
		c := build(process{})
		fmt.Fprintf(w, "  bot %s %s\t%s\n", c.Name, c.ArgsUsage, c.Usage)
	}
	fmt.Fprint(w, "\nFor shell completion, see `bot help completion`.\n\nSettings, from the environment and then from .env:\n")
	for _, s := range allSettings {
		fmt.Fprintf(w, "  %s\t%s\n", s.name, s.help)
	}
	_ = w.Flush() // A Builder never fails.
	return text.String()
}

// helpCommand replaces the library's help command, which exits 3 on an unknown command and refuses flags.
func helpCommand(process) *cli.Command {
	return &cli.Command{
		Name:            "help",
		Aliases:         []string{"-h", "-help", "--help"},
		ArgsUsage:       "[COMMAND]",
		Usage:           "print this, or more on one command",
		SkipFlagParsing: true,
		ShellComplete:   func(ctx context.Context, c *cli.Command) { cli.DefaultCompleteWithFlags(ctx, c.Root()) },
		Action: func(ctx context.Context, c *cli.Command) error {
			switch name := c.Args().First(); {
			case !c.Args().Present() || name == c.Name || strings.HasPrefix(name, "-"):
				return cli.ShowRootCommandHelp(c.Root())
			case c.Root().Command(name) == nil:
				return noSuchCommand(name)
			default:
				return cli.ShowCommandHelp(ctx, c.Root(), name)
			}
		},
	}
}

// showOwnHelp shows a command's help when -h follows an operand. The library would treat that operand as the topic.
func showOwnHelp(ctx context.Context, c *cli.Command, _ string) {
	_ = cli.ShowCommandHelp(ctx, c.Lineage()[1], c.Name) // It fails only on an unknown name.
}
