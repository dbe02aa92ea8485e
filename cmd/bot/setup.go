package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/draw"
)

// applicationDescription appears on the bot's profile. Discord allows 400 characters.
const applicationDescription = "A puzzle with nine clocks. Each key turns some of them one step clockwise. " +
	"Bring them all to 12 in as few presses as you can. Type /clocks learn for a first lesson, or /clocks daily for today's puzzle."

func setupCommand(p process) *cli.Command {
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
		Action: func(ctx context.Context, _ *cli.Command) error { return setup(ctx, p) },
	}
}

func setup(ctx context.Context, p process) error {
	s, mistakes := readSettings(p.getenv)
	// A malformed token is no reason to stop, because a new one can replace it.
	others := slices.DeleteFunc(slices.Clone(mistakes), func(err error) bool { return badSetting(err) == tokenVariable })
	if len(others) > 0 {
		return errors.Join(others...)
	}
	if len(mistakes) > 0 {
		s.token = ""
	}
	token, isNew, err := askToken(ctx, p, s)
	if err != nil {
		return err
	}
	app, err := discord.NewClient(token, s.apiURL).Application(ctx)
	if errors.Is(err, discord.ErrBadToken) {
		return setupErrorf("Discord rejected the token, so nothing was changed. Copy a new one from the developer portal: under Bot, choose Reset Token. " +
			"The client secret and the public key are not the token")
	}
	if err != nil {
		return fmt.Errorf("the token could not be checked, so nothing was changed: %w; check the network, HTTPS_PROXY and DISCORD_API_URL", err)
	}
	fmt.Fprintf(p.stdout, "The token belongs to %s.\n", app.Name)
	changes, err := keepToken(p, s, token, isNew)
	if err != nil {
		return err
	}
	edited, err := app.CompleteProfile(ctx, draw.PNG(draw.AppIcon()), applicationDescription)
	if changes = append(changes, describeChanges(edited)...); len(changes) > 0 {
		fmt.Fprintf(p.stdout, "\nChanged:\n  - %s\n", strings.Join(changes, "\n  - "))
	} else if err == nil {
		fmt.Fprintln(p.stdout, "\nNothing needed changing.")
	}
	if err != nil {
		return fmt.Errorf("the application is not fully prepared: %w\nThe bot can run without this. Run `bot setup` again to retry, and `bot` prints the invite link too", err)
	}
	return printNextSteps(ctx, p.stdout, app, s)
}

// keepToken saves a new token in .env, and makes sure that a .env with a token is private. It returns what it changed.
func keepToken(p process, s settings, token string, isNew bool) (changes []string, err error) {
	file, err := readDotenv(dotenvPath)
	if err != nil {
		return nil, err
	}
	switch hasTokenFile := p.getenv(tokenVariable+fileSuffix) != "" || file[tokenVariable+fileSuffix] != ""; {
	case hasTokenFile && token != s.token:
		return nil, setupErrorf("DISCORD_TOKEN_FILE is set, so the bot would not use a token in .env, and nothing was changed; put the new token in that file, or unset the variable")
	case isNew && !hasTokenFile && token != cleanToken(file[tokenVariable]):
		if err := saveToken(dotenvPath, token); err != nil {
			return nil, fmt.Errorf("the token could not be saved, so nothing was changed: %w", err)
		}
		changes = []string{"Saved the token in .env, which other users may not read."}
	case file[tokenVariable] != "":
		changed, err := makePrivate(dotenvPath)
		if err != nil {
			return nil, err
		}
		if changed {
			changes = []string{"Made .env private."}
		}
	}
	if other := cleanToken(p.getenv(tokenVariable)); other != "" && other != token {
		fmt.Fprintln(p.stdout, "The environment has another DISCORD_TOKEN, which the bot prefers to the one in .env. Unset it before you start the bot.")
	}
	return changes, nil
}

func describeChanges(edited discord.ProfileChanges) (changes []string) {
	if edited.Icon {
		changes = append(changes, "Gave the application an icon.")
	}
	if edited.Avatar {
		changes = append(changes, "Gave the bot an avatar.")
	}
	if edited.Description {
		changes = append(changes, "Gave the application a description.")
	}
	if edited.InstallLink {
		changes = append(changes, "Made the install link add the bot and its commands, with "+invitePermissionNames+".")
	}
	return changes
}

// printNextSteps names the settings that only the owner can decide on, and ends with the invite link.
func printNextSteps(ctx context.Context, out io.Writer, app *discord.Application, s settings) error {
	portal, err := app.Portal(ctx)
	if err != nil {
		return fmt.Errorf("read the application's settings: %w", err)
	}
	for _, obstacle := range inviteObstacles(portal) {
		fmt.Fprintf(out, "\nIn the developer portal, %s.\n", obstacle)
	}
	if s.interactionsAddr == "" && app.EndpointURL != "" {
		fmt.Fprintf(out, "\nThe bot will not start yet: %s.\n", leftoverEndpoint)
	}
	if portal.UserInstalls {
		fmt.Fprintf(out, "\nUser installs are on, so %s.\n", userInstallsOn)
	}
	_, err = fmt.Fprintf(out, "\nNow start the bot by running `bot`, and add it to your server with this link:\n%s\n", app.InviteURL())
	return err
}
