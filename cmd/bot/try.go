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

	"clocksbot/commands"
	"clocksbot/internal/app/config"
	"clocksbot/internal/app/try"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

const defaultTryData = "data/try.db"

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
			&cli.StringFlag{Name: "data", Usage: "the `FILE` that keeps the games", DefaultText: defaultTryData},
		},
		Action: func(ctx context.Context, c *cli.Command) error {
			ctx, stop := config.UntilSignal(ctx)
			defer stop()
			switch {
			case c.Bool("web"):
				return tryInBrowser(ctx, p, c.String("data"), c.String("listen"))
			case c.IsSet("listen"):
				return config.Mistakef("--listen is the address of the browser page, so it needs --web")
			}
			return tryInTerminal(ctx, p, c.String("data"))
		},
	}
}

func tryInTerminal(ctx context.Context, p config.Process, chosenData string) error {
	return withRoom(ctx, p, chosenData, interaction.Assets{}, func(room *try.Room, file string) error {
		locale := terminalLocale(p)
		fmt.Fprintln(p.Stdout, room.Catalog.In(locale).Text("console.welcome", render.Vars{"File": file}))
		return try.New(room, locale, p.Stdout).Run(ctx, typedText(p.Stdin), !config.IsTerminal(p.Stdin))
	})
}

// withRoom opens the data file, and calls use with a room on it and with the file's full name.
func withRoom(ctx context.Context, p config.Process, chosenData string, assets interaction.Assets, use func(*try.Room, string) error) (err error) {
	data, file, err := openTryData(ctx, chosenData)
	if err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if data.Created() && chosenData != "" {
		fmt.Fprintln(p.Stderr, "Created a new, empty store:", store.Describe(file))
	}
	clock, err := try.NewClock(ctx, data, time.Now)
	if err != nil {
		return err
	}
	transcript := try.NewTranscript(clock.Now)
	roles := &try.Roles{Transcript: transcript, Store: data}
	c, err := newCore(commands.Config{
		Store: data, Log: config.NewLogger(p.Stderr, config.Settings{LogLevel: slog.LevelWarn}), Now: clock.Now,
		Assets: func() interaction.Assets { return assets }, SendDM: transcript.SendDM, Roles: roles,
	})
	if err != nil {
		return err
	}
	roles.Printer = c.catalog.In(terminalLocale(p))
	timed := c.scheduler(transcript)
	timed.Roles = roles
	timed.Sleep, timed.InFlight = func(time.Duration) {}, 1 // There is no rate limit to keep to, and the order should not vary.
	if err := timed.Purge(ctx); err != nil {
		return err
	}
	return use(try.NewRoom(try.Config{
		Handle: c.bot.Handle, Report: c.bot.Delivered, Commands: c.bot.Definitions().List, Catalog: c.catalog, Clock: clock,
		TimedWork: func(ctx context.Context) error {
			return errors.Join(timed.Refresh(ctx), timed.SendDue(ctx), timed.FollowUp(ctx), timed.AwardRoles(ctx))
		},
		Pictures: assets.Emojis != nil,
	}, transcript), store.Describe(file))
}

// openTryData opens the data file. If the default one cannot be created in the working folder, it uses the user's cache folder.
func openTryData(ctx context.Context, chosen string) (*store.Store, string, error) {
	file := cmp.Or(chosen, defaultTryData)
	if condition, _ := store.Examine(ctx, file); condition.Served { // Opening the file reports any other trouble.
		return nil, file, config.Mistakef("a real bot has used %s, and `bot try` would change its data; name a new file", store.Describe(file))
	}
	data, err := store.Open(ctx, file)
	unusable := errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOTDIR)
	if cache, noCache := os.UserCacheDir(); chosen == "" && unusable && noCache == nil {
		file = filepath.Join(cache, "clocksbot", "try.db")
		data, err = store.Open(ctx, file)
	}
	return data, file, err
}

func terminalLocale(p config.Process) string {
	return discordLocale(cmp.Or(p.Getenv("LC_ALL"), p.Getenv("LC_MESSAGES"), p.Getenv("LANG")))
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

// typedText decodes piped input, but not a terminal's. The decoder waits for three bytes, and a typed line may be shorter.
func typedText(stdin io.Reader) io.Reader {
	if config.IsTerminal(stdin) {
		return stdin
	}
	return config.AsUTF8(stdin)
}
