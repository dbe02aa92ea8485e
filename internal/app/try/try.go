package try

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/pkg/browser"

	"clocksbot/commands"
	"clocksbot/internal/app/config"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

// DefaultData is the file that keeps the games if the player names none.
const DefaultData = "data/try.db"

// InTerminal plays until the input or ctx ends. The admin is the first player.
func InTerminal(ctx context.Context, p config.Process, chosenData string) error {
	return withRoom(ctx, p, chosenData, interaction.Assets{}, func(room *Room, file string) error {
		seat := Seat{Player: playerNamed(admin), Place: InServer, Locale: p.Locale()}
		c := console{room: room, out: p.Stdout, seat: seat, printer: room.printer}
		fmt.Fprintln(p.Stdout, room.printer.Text("console.welcome", render.Vars{"File": file}))
		if config.IsTerminal(p.Stdin) {
			return c.run(ctx, p.Stdin, false) // The decoder would wait for three bytes, and a typed line may be shorter.
		}
		return c.run(ctx, config.AsUTF8(p.Stdin), true)
	})
}

// withRoom opens the data file, and calls use with a room on it and with the file's full name.
func withRoom(ctx context.Context, p config.Process, chosenData string, assets interaction.Assets, use func(*Room, string) error) (err error) {
	data, file, err := openData(ctx, chosenData)
	if err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if data.Created() && chosenData != "" {
		fmt.Fprintln(p.Stderr, "Created a new, empty store:", store.Describe(file))
	}
	room, err := newRoom(ctx, p, data, assets)
	if err != nil {
		return err
	}
	return use(room, store.Describe(file))
}

// newRoom wires the bot and its timed work to an empty chat.
func newRoom(ctx context.Context, p config.Process, data *store.Store, assets interaction.Assets) (*Room, error) {
	catalog, err := render.NewCatalog()
	if err != nil {
		return nil, err
	}
	clock, err := newClock(ctx, data)
	if err != nil {
		return nil, err
	}
	r := &Room{
		Transcript: newTranscript(clock.Now), store: data, clock: clock,
		catalog: catalog, printer: catalog.In(p.Locale()), pictures: assets.Emojis != nil,
	}
	log := config.NewLogger(p.Stderr, config.Settings{LogLevel: slog.LevelWarn})
	r.bot = commands.New(commands.Config{
		Store: data, Catalog: catalog, Log: log, Now: clock.Now, IntN: rand.IntN,
		Assets: func() interaction.Assets { return assets }, SendDM: r.SendDM,
	})
	r.commands = r.bot.Definitions().List
	r.scheduler = schedule.New(schedule.Config{
		Store: data, Catalog: catalog, Discord: r, Redraw: r.bot.Redraw, Log: log, Now: clock.Now,
		CheckedNow: func(context.Context) (time.Time, error) { return clock.Now(), nil },
		Sleep:      func(time.Duration) {}, InFlight: 1, // There is no rate limit to keep to, and the order should not vary.
	})
	return r, r.scheduler.Purge(ctx)
}

// openData opens the data file. If the default one cannot be created in the working folder, it uses the user's cache folder.
func openData(ctx context.Context, chosen string) (*store.Store, string, error) {
	file := cmp.Or(chosen, DefaultData)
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

// usualPageAddress is tried first, so that a page that is still open finds the bot again after a restart.
const usualPageAddress = "127.0.0.1:1994"

// InBrowser serves the page until ctx ends. An empty address stands for any free port.
func InBrowser(ctx context.Context, p config.Process, chosenData, address string) error {
	listener, err := listenOnLoopback(ctx, address)
	if err != nil {
		return config.Mistakef("--listen: %w", err)
	}
	defer func() { _ = listener.Close() }() // The server may have closed it already.
	return withRoom(ctx, p, chosenData, pageAssets(), func(room *Room, file string) error {
		link := "http://" + listener.Addr().String() + "/"
		fmt.Fprintln(p.Stdout, room.printer.Text("web.serving", render.Vars{"Link": link, "File": file}))
		if config.IsTerminal(p.Stdin) {
			browser.Stdout, browser.Stderr = nil, nil
			go func() { _ = browser.OpenURL(link) }() // The address is printed in any case.
		}
		return servePages(ctx, listener, room, p.Locale())
	})
}

// listenOnLoopback takes a bare port to be on 127.0.0.1. The page has no passwords, so other machines must not reach it.
func listenOnLoopback(ctx context.Context, address string) (net.Listener, error) {
	var listening net.ListenConfig
	if address == "" {
		if listener, err := listening.Listen(ctx, "tcp", usualPageAddress); err == nil {
			return listener, nil
		}
		address = "0"
	}
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address with a port, such as 127.0.0.1:8080; the page is for this machine only", address)
	}
	listener, err := listening.Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, or leave out --listen to get a free one", err)
	}
	return listener, nil
}
