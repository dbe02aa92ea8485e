package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
)

// doctorChecks run in this order. Those that ask Discord are skipped unless the token worked.
var doctorChecks = []struct {
	name       string
	needsLogin bool
	run        func(*examination, context.Context)
}{
	{"settings", false, (*examination).checkSettings},
	{"store", false, (*examination).checkStore},
	{"daily posts", false, (*examination).checkPosts},
	{"token", false, (*examination).checkToken},
	{"endpoint URL", true, (*examination).checkEndpoint},
	{"install link", true, (*examination).checkInstallLink},
	{"user installs", true, (*examination).checkUserInstalls},
	{"commands", true, (*examination).checkCommands},
	{"emojis", true, (*examination).checkEmojis},
	{"process", false, (*examination).checkProcess},
}

// An examination is one run of the doctor. Later checks use what earlier ones learnt.
type examination struct {
	settings
	mistakes    []error
	failedPosts []game.GuildID
	app         *discord.Application // nil until the token has worked
	portal      discord.Portal

	findings []finding // of the present check
	problems int
}

type finding struct{ verdict, text string }

func (e *examination) note(verdict, format string, values ...any) {
	e.findings = append(e.findings, finding{verdict, fmt.Sprintf(format, values...)})
}

// problem takes what is wrong, followed by its fix.
func (e *examination) problem(format string, values ...any) {
	e.problems++
	e.note("PROBLEM", format, values...)
}

func doctorCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "doctor",
		Usage:     "check the set-up, and say how to mend it",
		UsageText: "bot doctor",
		Description: `Checks the settings, the store, the token and the developer portal, and prints
each problem with its fix. It changes nothing, and exits 1 if there is a problem.`,
		ArgValidator: noOperands,
		Action:       func(ctx context.Context, _ *cli.Command) error { return doctor(ctx, p) },
	}
}

func doctor(ctx context.Context, p process) error {
	var e examination
	e.settings, e.mistakes = readSettings(p.getenv)
	for _, check := range doctorChecks {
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
	if e.problems > 0 {
		return fmt.Errorf("problems found: %d", e.problems)
	}
	_, err := fmt.Fprintln(p.stdout, "No problems found.")
	return err
}
