package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

const tokenVariable = "DISCORD_TOKEN"

const whereToGetToken = `To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.`

// askToken returns the token that the operator gives, or else the one that is already set. Its errors never quote the input.
func askToken(ctx context.Context, p process, s settings) (token string, isNew bool, err error) {
	if s.token == "" {
		fmt.Fprintf(p.stderr, "%s\n\n", whereToGetToken)
	}
	text, err := readSecret(ctx, p, s.token != "")
	if err != nil {
		return "", false, fmt.Errorf("no token was read, so nothing was changed: %w", err)
	}
	token, err = parseToken(text)
	switch {
	case err != nil:
		return "", false, err
	case token != "":
		return token, true, nil
	case s.token == "":
		return "", false, setupErrorf("no token was given; paste it when asked, or send it to standard input: bot setup < token.txt")
	}
	fmt.Fprintln(p.stderr, "No new token was given, so the one that is already set is used.")
	return s.token, false, nil
}

func readSecret(ctx context.Context, p process, hasToken bool) (string, error) {
	const limit = 8 << 10 // A token has about 70 characters.
	terminal, isFile := p.stdin.(*os.File)
	if !isFile || !isTerminal(terminal) {
		fmt.Fprintln(p.stderr, "Reading the token from standard input.")
		data, err := io.ReadAll(io.LimitReader(asUTF8(p.stdin), limit))
		return string(data), err
	}
	prompt := "Paste the token and press Enter. It will not be shown: "
	if hasToken {
		prompt = "A token is already set. Press Enter to keep it, or paste a new one. It will not be shown: "
	}
	defer fmt.Fprintln(p.stderr)
	return readUnseen(ctx, int(terminal.Fd()), func() { fmt.Fprint(p.stderr, prompt) })
}

// readUnseen reads a line without showing it. It catches Ctrl-C, which would
// otherwise end the process and leave the terminal showing nothing that is typed.
func readUnseen(ctx context.Context, terminal int, prompt func()) (string, error) {
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	ctx, stop := untilSignal(ctx)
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
		return "", errors.Join(errInterrupted, term.Restore(terminal, before))
	}
}
