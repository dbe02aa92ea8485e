// Package console is `bot try`: the real handlers, with a terminal in place of
// Discord. There is one server with one channel, one group DM, and a DM for each player.
package console

import (
	"bufio"
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

const (
	guild   game.GuildID   = 1
	channel game.ChannelID = 1
	// admin is the first player, and the only one with any permission.
	admin = "admin"
)

// Config is what a Console works with.
type Config struct {
	Handle   interaction.Handler
	Report   interaction.Reporter
	Commands []interaction.Command
	Printer  *render.Printer
	Locale   string
	Now      func() time.Time
	Out      io.Writer
	Echo     bool // repeat each line of input, which a pipe does not show
}

// A Console is one sitting at the terminal.
type Console struct {
	Config
	screen *screen
	player game.Person
	place  place
	lastID game.ID
}

// New returns a Console at which the admin is playing.
func New(config Config) *Console {
	return &Console{Config: config, player: person(admin), place: inServer, screen: &screen{channel: channel, out: config.Out, printer: config.Printer, now: config.Now}}
}

// person gives a name the same id in every sitting.
func person(name string) game.Person {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, strings.ToLower(name))
	return game.Person{ID: game.UserID(hash.Sum64()>>1 | 1), Name: name}
}

// Run reads lines of UTF-8 until the input or ctx ends. Between them, and every second, it calls timedWork.
func (c *Console) Run(ctx context.Context, in io.Reader, dataFile string, timedWork func(context.Context) error) error {
	lines, readErr := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, math.MaxInt) // A long paste is refused like any other mistake, and the sitting goes on.
		for scanner.Scan() {
			select {
			case lines <- strings.TrimSpace(scanner.Text()):
			case <-ctx.Done():
				return
			}
		}
		readErr <- scanner.Err()
	}()
	c.say("console.welcome", render.Vars{"File": dataFile})
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		if err := timedWork(context.WithoutCancel(ctx)); err != nil {
			return err
		}
		c.screen.prompt(c.player.Name)
		select {
		case line := <-lines:
			c.screen.entered(line, c.Echo)
			if quit := c.execute(context.WithoutCancel(ctx), line); quit {
				return nil
			}
		case <-ticker.C:
		case err := <-readErr:
			fmt.Fprintln(c.Out)
			return err
		case <-ctx.Done():
			fmt.Fprintln(c.Out)
			return nil
		}
	}
}

func (c *Console) say(id string, vars render.Vars) { fmt.Fprintln(c.Out, c.Printer.Text(id, vars)) }

func (c *Console) execute(ctx context.Context, line string) (quit bool) {
	word, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch word = strings.ToLower(word); {
	case line == "":
	case word == "quit", word == "exit":
		return true
	case word == "help", word == "?", word == "as" && rest == "":
		c.say("console.help", nil)
	case word == "as":
		c.player = person(rest)
		c.say("console.switched", render.Vars{"Name": rest})
		c.arrive()
	case word == "in" && arrivals[place(strings.ToLower(rest))] != "":
		c.place = place(strings.ToLower(rest))
		c.say(arrivals[c.place], nil)
		c.arrive()
	case word == "in":
		c.say("console.help", nil)
	case word == "menu":
		c.send(ctx, interaction.Request{Command: c.menuCommand(), Texts: []string{rest}}, nil)
	case strings.HasPrefix(word, "/"), strings.HasPrefix(word, "clocks"):
		if req, ok := c.parseCommand(line); ok {
			c.send(ctx, req, nil)
		}
	default:
		c.press(ctx, line)
	}
	return false
}

func (c *Console) press(ctx context.Context, text string) {
	on, button := c.screen.findButton(c.player.ID, text)
	switch {
	case on == nil:
		c.say("console.no_button", render.Vars{"Text": text})
	case button.Disabled:
		c.say("console.disabled", nil)
	default:
		c.send(ctx, interaction.Request{Kind: interaction.KindButton, ButtonID: button.ID, OnContent: on.Content, OnPrivate: on.Private}, on)
	}
}

// send completes a request, and shows the response. pressed is nil unless it is a button's.
func (c *Console) send(ctx context.Context, req interaction.Request, pressed *shown) {
	c.lastID = max(c.lastID+1, game.IDAt(c.Now()))
	req.ID, req.Token = c.lastID, strconv.FormatInt(int64(c.lastID), 10)
	req.User, req.Locale = c.player, c.Locale
	req.Guild, req.Channel = c.where()
	if c.player.ID == person(admin).ID && c.place == inServer {
		req.Permissions = interaction.Administrator
	}
	response := c.Handle(ctx, req)
	c.screen.show(c.player.ID, req.Token, pressed, response)
	c.Report(ctx, req, interaction.Delivery{Shown: true, MessageID: interaction.Original, Shows: response.Shows})
}

// Post shows a daily post or a reminder.
func (c *Console) Post(_ context.Context, to game.ChannelID, _ string, message interaction.Message) (game.PostOutcome, error) {
	if to == channel {
		c.screen.announce("", message)
	} else {
		c.showDM(game.UserID(to), message)
	}
	return game.Delivered, nil
}

// Edit shows a live message, redrawn.
func (c *Console) Edit(_ context.Context, token, _ string, message interaction.Message) (again bool, err error) {
	c.screen.announce(token, message)
	return false, nil
}

// Servers returns the one server.
func (c *Console) Servers(context.Context) ([]game.GuildID, error) { return []game.GuildID{guild}, nil }
