package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/urfave/cli/v3"
	"golang.org/x/text/language"

	"clocksbot/internal/app/console"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/store"
)

const defaultTryData = "data/try.db"

func tryCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "try",
		Usage:     "play in the terminal, with no token or network",
		UsageText: "bot try [--data FILE]",
		Description: `Runs the bot's commands in the terminal, with no token or network. Type
/clocks daily to begin, or help. The language follows LANG.`,
		Flags:        []cli.Flag{&cli.StringFlag{Name: "data", Usage: "the `FILE` that keeps the games", DefaultText: defaultTryData}},
		ArgValidator: noOperands,
		Action:       func(ctx context.Context, c *cli.Command) error { return try(ctx, p, c.String("data")) },
	}
}

func try(ctx context.Context, p process, chosenData string) (err error) {
	ctx, stop := untilSignal(ctx)
	defer stop()
	data, file, err := openTryData(ctx, chosenData)
	if err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if data.Created() && chosenData != "" {
		fmt.Fprintln(p.stderr, "Created a new, empty store:", store.Describe(file))
	}
	var terminal *console.Console // It needs the bot, which needs it only later.
	sendDM := func(ctx context.Context, user game.UserID, nonce string, m interaction.Message) (game.ChannelID, game.PostOutcome, error) {
		return terminal.SendDM(ctx, user, nonce, m)
	}
	c, err := newCore(data, newLogger(p.stderr, settings{logLevel: slog.LevelWarn}), nil, sendDM)
	if err != nil {
		return err
	}
	locale := terminalLocale(p)
	terminal = console.New(console.Config{
		Handle: c.bot.Handle, Report: c.bot.Delivered, Commands: c.bot.Definitions().List, Printer: c.catalog.In(locale), Locale: locale,
		Now: time.Now, Out: p.stdout, Echo: !isTerminal(p.stdin),
	})
	timed := c.scheduler(terminal, nil)
	if err := timed.Purge(ctx); err != nil {
		return err
	}
	return terminal.Run(ctx, typedText(p.stdin), store.Describe(file), func(ctx context.Context) error {
		return errors.Join(timed.Refresh(ctx), timed.SendDue(ctx))
	})
}

// openTryData falls back to the user's cache when the working folder has no room for the default.
func openTryData(ctx context.Context, chosen string) (*store.Store, string, error) {
	file := cmp.Or(chosen, defaultTryData)
	data, err := store.Open(ctx, file)
	unusable := errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOTDIR)
	if cache, noCache := os.UserCacheDir(); chosen == "" && unusable && noCache == nil {
		file = filepath.Join(cache, "clocksbot", "try.db")
		data, err = store.Open(ctx, file)
	}
	return data, file, err
}

func terminalLocale(p process) string {
	return discordLocale(cmp.Or(p.getenv("LC_ALL"), p.getenv("LC_MESSAGES"), p.getenv("LANG")))
}

// discordLocale turns a POSIX locale such as zh_HK.UTF-8 into Discord's nearest.
func discordLocale(posix string) string {
	names := interaction.Locales()
	tags := make([]language.Tag, len(names))
	for i, name := range names {
		tags[i] = language.MustParse(name)
	}
	name, _, _ := strings.Cut(strings.ReplaceAll(posix, "@", "."), ".") // A charset or a modifier may follow.
	_, nearest := language.MatchStrings(language.NewMatcher(tags), name)
	return names[nearest]
}

// typedText leaves a terminal undecoded, so that a first line as short as "5" is answered at once.
func typedText(stdin io.Reader) io.Reader {
	if isTerminal(stdin) {
		return stdin
	}
	return asUTF8(stdin)
}

func isTerminal(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}
