// Package console shows the chat of `bot try` in a terminal.
package console

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"clocksbot/internal/app/chat"
	"clocksbot/render"
)

// A Console is one session of `bot try` in a terminal.
type Console struct {
	room    *chat.Room
	out     io.Writer
	seat    chat.Seat
	printer *render.Printer

	shown     int // the version of the transcript that has been printed
	prompting bool
}

// New returns a Console at which the admin is playing in the server.
func New(room *chat.Room, locale string, out io.Writer) *Console {
	seat := chat.Seat{Player: chat.PlayerNamed(chat.Admin), Place: chat.InServer, Locale: locale}
	return &Console{room: room, out: out, seat: seat, printer: room.Catalog.In(locale)}
}

// Run reads lines of UTF-8 until the input or ctx ends. Between them, and every second, it does the timed work.
// With echo it prints each line, which a pipe would not show.
func (c *Console) Run(ctx context.Context, in io.Reader, echo bool) error {
	lines, readErr := readLines(ctx, in)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		if err := c.room.Tick(context.WithoutCancel(ctx)); err != nil {
			return err
		}
		c.printChanges()
		if !c.prompting {
			fmt.Fprintf(c.out, "\n%s> ", c.seat.Player.Name)
			c.prompting = true
		}
		select {
		case line := <-lines:
			if c.prompting = false; echo {
				fmt.Fprintln(c.out, line)
			}
			if word, _, _ := strings.Cut(strings.ToLower(line), " "); word == "quit" || word == "exit" {
				return nil
			}
			c.execute(context.WithoutCancel(ctx), line)
		case <-ticker.C:
		case err := <-readErr:
			fmt.Fprintln(c.out)
			return err
		case <-ctx.Done():
			fmt.Fprintln(c.out)
			return nil
		}
	}
}

// readLines sends each line of input, and then the reason why the input ended, which is nil at its end.
func readLines(ctx context.Context, in io.Reader) (<-chan string, <-chan error) {
	lines, ended := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, math.MaxInt) // Accept a line of any length, so that a long paste is refused with a message and does not end the session.
		for scanner.Scan() {
			select {
			case lines <- strings.TrimSpace(scanner.Text()):
			case <-ctx.Done():
				return
			}
		}
		ended <- scanner.Err()
	}()
	return lines, ended
}

// execute acts on a line. After a change of player or place it prints the message that a number would now press on.
func (c *Console) execute(ctx context.Context, line string) {
	before := c.seat
	c.seat = c.room.Type(ctx, c.seat, line)
	c.printChanges()
	if entries := c.room.WithButtons(c.seat); c.seat != before && len(entries) > 0 {
		fmt.Fprint(c.out, c.draw(entries[0]))
	}
}

// printChanges prints what is new for the player, in whichever place it is.
func (c *Console) printChanges() {
	var entries []chat.Entry
	entries, c.shown, _ = c.room.Since(c.seat.Player.ID, c.shown)
	for _, entry := range entries {
		if c.prompting {
			fmt.Fprintln(c.out)
			c.prompting = false
		}
		fmt.Fprint(c.out, c.draw(entry))
	}
}
