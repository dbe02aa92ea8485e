package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/draw"
)

// applicationDescription appears on the bot's profile. Discord allows 400 characters.
const applicationDescription = "A puzzle with nine clocks. Each key turns some of them one step clockwise. " +
	"Bring them all to 12 in as few presses as you can. Type /clocks learn for a first lesson, or /clocks daily for today's puzzle."

// Setup saves the token, and prepares the application.
func Setup(ctx context.Context, p config.Process) error {
	s, mistakes := config.Read(p.Getenv)
	// A malformed token is no reason to stop, because a new one can replace it.
	others := slices.DeleteFunc(slices.Clone(mistakes), func(err error) bool { return config.BadSetting(err) == config.TokenVariable })
	if len(others) > 0 {
		return errors.Join(others...)
	}
	if len(mistakes) > 0 {
		s.Token = ""
	}
	token, isNew, err := askToken(ctx, p, s)
	if err != nil {
		return err
	}
	app, err := discord.NewClient(token, s.APIURL).Application(ctx)
	if errors.Is(err, discord.ErrBadToken) {
		return config.Mistakef("Discord rejected the token, so nothing was changed. Copy a new one from the developer portal: under Bot, choose Reset Token. " +
			"The client secret and the public key are not the token")
	}
	if err != nil {
		return fmt.Errorf("the token could not be checked, so nothing was changed: %w; check the network, HTTPS_PROXY and DISCORD_API_URL", err)
	}
	fmt.Fprintf(p.Stdout, "The token belongs to %s.\n", app.Name)
	changes, err := keepToken(p, s, token, isNew)
	if err != nil {
		return err
	}
	edited, err := app.CompleteProfile(ctx, draw.PNG(draw.AppIcon()), applicationDescription)
	if changes = append(changes, edited...); len(changes) > 0 {
		fmt.Fprintf(p.Stdout, "\nChanged:\n  - %s\n", strings.Join(changes, "\n  - "))
	} else if err == nil {
		fmt.Fprintln(p.Stdout, "\nNothing needed changing.")
	}
	if err != nil {
		return fmt.Errorf("the application is not fully prepared: %w\nThe bot can run without this. Run `bot setup` again to retry, and `bot` prints the invite link too", err)
	}
	return printNextSteps(p.Stdout, app, s)
}

// keepToken saves a new token in .env, and makes sure that a .env with a token is private. It returns what it changed.
func keepToken(p config.Process, s config.Settings, token string, isNew bool) (changes []string, err error) {
	file, err := config.ReadDotenv(config.DotenvPath)
	if err != nil {
		return nil, err
	}
	switch hasTokenFile := p.Getenv("DISCORD_TOKEN_FILE") != "" || file["DISCORD_TOKEN_FILE"] != ""; {
	case hasTokenFile && token != s.Token:
		return nil, config.Mistakef("DISCORD_TOKEN_FILE is set, so the bot would not use a token in .env, and nothing was changed; put the new token in that file, or unset the variable")
	case isNew && !hasTokenFile && token != config.CleanToken(file[config.TokenVariable]):
		if err := config.SaveToken(config.DotenvPath, token); err != nil {
			return nil, fmt.Errorf("the token could not be saved, so nothing was changed: %w", err)
		}
		changes = []string{"Saved the token in .env, which other users may not read."}
	case file[config.TokenVariable] != "":
		changed, err := config.MakePrivate(config.DotenvPath)
		if err != nil {
			return nil, err
		}
		if changed {
			changes = []string{"Made .env private."}
		}
	}
	if other := config.CleanToken(p.Getenv(config.TokenVariable)); other != "" && other != token {
		fmt.Fprintln(p.Stdout, "The environment has another DISCORD_TOKEN, which the bot prefers to the one in .env. Unset it before you start the bot.")
	}
	return changes, nil
}

// printNextSteps names the settings that only the owner can decide on, and ends with the invite link.
func printNextSteps(out io.Writer, app *discord.Application, s config.Settings) error {
	for _, obstacle := range inviteObstacles(app.Portal) {
		fmt.Fprintf(out, "\nIn the developer portal, %s.\n", obstacle)
	}
	if s.InteractionsAddr == "" && app.EndpointURL != "" {
		fmt.Fprintf(out, "\nThe bot will not start yet: %s.\n", LeftoverEndpoint)
	}
	if app.AllowsUserInstalls() {
		fmt.Fprintf(out, "\nUser installs are on, so %s.\n", userInstallsOn)
	}
	_, err := fmt.Fprintf(out, "\nNow start the bot by running `bot`, and add it to your server with this link:\n%s\n", app.InviteURL())
	return err
}

const whereToGetToken = `To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.`

// askToken returns the token that the operator gives, or else the one that is already set. Its errors never quote the input.
func askToken(ctx context.Context, p config.Process, s config.Settings) (token string, isNew bool, err error) {
	if s.Token == "" {
		fmt.Fprintf(p.Stderr, "%s\n\n", whereToGetToken)
	}
	text, err := readSecret(ctx, p, s.Token != "")
	if err != nil {
		return "", false, fmt.Errorf("no token was read, so nothing was changed: %w", err)
	}
	token, err = config.ParseToken(text)
	switch {
	case err != nil:
		return "", false, err
	case token != "":
		return token, true, nil
	case s.Token == "":
		return "", false, config.Mistakef("no token was given; paste it when asked, or send it to standard input: bot setup < token.txt")
	}
	fmt.Fprintln(p.Stderr, "No new token was given, so the one that is already set is used.")
	return s.Token, false, nil
}

func readSecret(ctx context.Context, p config.Process, hasToken bool) (string, error) {
	const limit = 8 << 10 // A token has about 70 characters.
	terminal, isFile := p.Stdin.(*os.File)
	if !isFile || !config.IsTerminal(terminal) {
		fmt.Fprintln(p.Stderr, "Reading the token from standard input.")
		data, err := io.ReadAll(io.LimitReader(config.AsUTF8(p.Stdin), limit))
		return string(data), err
	}
	prompt := "Paste the token and press Enter. It will not be shown: "
	if hasToken {
		prompt = "A token is already set. Press Enter to keep it, or paste a new one. It will not be shown: "
	}
	defer fmt.Fprintln(p.Stderr)
	return readUnseen(ctx, int(terminal.Fd()), func() { fmt.Fprint(p.Stderr, prompt) })
}

// readUnseen reads a line without showing it. It catches Ctrl-C, which would
// otherwise end the process and leave the terminal showing nothing that is typed.
func readUnseen(ctx context.Context, terminal int, prompt func()) (string, error) {
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	ctx, stop := config.UntilSignal(ctx)
	defer stop()
	type result struct {
		line []byte
		err  error
	}
	read := make(chan result, 1)
	prompt()
	go func() {
		line, err := term.ReadPassword(terminal)
		read <- result{line, err}
	}()
	select {
	case r := <-read:
		return string(r.line), r.err
	case <-ctx.Done():
		return "", errors.Join(errors.New("interrupted"), term.Restore(terminal, before))
	}
}
