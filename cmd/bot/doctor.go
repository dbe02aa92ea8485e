package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
)

var errInterrupted = errors.New("interrupted")

type doctorCheck struct {
	name       string
	needsLogin bool // It is skipped unless the token worked.
	run        func(*examination, context.Context)
}

// doctorChecks run in this order, and change nothing.
var doctorChecks = []doctorCheck{
	{"settings", false, (*examination).checkSettings},
	{"store", false, (*examination).checkStore},
	{"backups", false, (*examination).checkBackups},
	{"daily posts", false, (*examination).checkPosts},
	{"token", false, (*examination).checkToken},
	{"endpoint URL", true, (*examination).checkEndpoint},
	{"install link", true, (*examination).checkInstallLink},
	{"user installs", true, (*examination).checkUserInstalls},
	{"commands", true, (*examination).checkCommands},
	{"emojis", true, (*examination).checkEmojis},
	{"process", false, (*examination).checkProcess},
	{"replies", false, (*examination).checkReplies},
}

// An examination is one run of the doctor. Later checks use what earlier ones learnt.
type examination struct {
	settings
	channel      game.ChannelID // where to send test messages, or zero
	mistakes     []error
	storeMissing bool
	failedPosts  []game.GuildID
	app          *discord.Application // nil until the token has worked
	portal       discord.Portal

	findings    []finding // of the present check
	problems    int
	interrupted bool
}

type finding struct{ verdict, text string }

func (e *examination) note(verdict, format string, values ...any) {
	e.findings = append(e.findings, finding{verdict, fmt.Sprintf(format, values...)})
}

// problem records a problem. Its text says what is wrong, and then how to fix it.
func (e *examination) problem(format string, values ...any) {
	e.problems++
	e.note("PROBLEM", format, values...)
}

func doctorCommand(p process) *cli.Command {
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
				if channel, err = parseChannel(c.String("channel")); err != nil {
					return err
				}
			}
			return doctor(ctx, p, channel)
		},
	}
}

func doctor(ctx context.Context, p process, channel game.ChannelID) error {
	e := examination{channel: channel}
	e.settings, e.mistakes = readSettings(p.getenv)
	checks := slices.Clone(doctorChecks)
	if channel != 0 {
		checks = append(checks, doctorCheck{"channel", true, (*examination).checkChannel})
	}
	for _, check := range checks {
		e.findings = nil
		if check.needsLogin && e.app == nil {
			e.note("skipped", "it needs a token that works")
		} else {
			check.run(&e, ctx)
		}
		if len(e.findings) == 0 {
			fmt.Fprintf(p.stdout, "%-8s %s\n", "ok", check.name)
		}
		for _, f := range e.findings {
			text := strings.ReplaceAll(f.text, "\n", "\n         ")
			if e.token != "" {
				text = strings.ReplaceAll(text, e.token, "[token]")
			}
			fmt.Fprintf(p.stdout, "%-8s %s: %s\n", f.verdict, check.name, text)
		}
	}
	if e.interrupted {
		return errInterrupted
	}
	if e.problems > 0 {
		return fmt.Errorf("problems found: %d", e.problems)
	}
	_, err := fmt.Fprintln(p.stdout, "No problems found.")
	return err
}
