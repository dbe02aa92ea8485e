package try

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// A console is one session of `bot try` in a terminal.
type console struct {
	room    *Room
	out     io.Writer
	seat    Seat
	printer *render.Printer

	shown     int // the version of the transcript that has been printed
	prompting bool
}

// run reads lines of UTF-8 until the input or ctx ends. Between them, and every second, it does the timed work.
// With echo it prints each line, which a pipe would not show.
func (c *console) run(ctx context.Context, in io.Reader, echo bool) error {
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
			c.prompting = false
			if echo {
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
func (c *console) execute(ctx context.Context, line string) {
	before := c.seat
	c.seat = c.room.Type(ctx, c.seat, line)
	c.printChanges()
	if entries := c.room.WithButtons(c.seat); c.seat != before && len(entries) > 0 {
		fmt.Fprint(c.out, c.draw(entries[0]))
	}
}

// printChanges prints what is new for the player, in whichever place it is.
func (c *console) printChanges() {
	var entries []Entry
	entries, c.shown, _ = c.room.Since(c.seat.Player.ID, c.shown)
	for _, entry := range entries {
		if c.prompting {
			fmt.Fprintln(c.out)
			c.prompting = false
		}
		fmt.Fprint(c.out, c.draw(entry))
	}
}

// draw lays a message out as plain text in a frame.
func (c *console) draw(m Entry) string {
	if m.IsNote {
		return m.Content + "\n"
	}
	if m.IsChat { // Every player here has seen it typed.
		return ""
	}
	audience := c.printer.Text("console.public", nil)
	if m.Private {
		audience = c.printer.Text("console.private", nil)
	}
	if m.Place != c.seat.Place {
		audience += " · " + c.printer.Text("place."+string(m.Place), nil)
	}
	parts := []string{c.plain(m.Content)}
	for _, embed := range m.Embeds {
		parts = append(parts, strings.TrimSpace(embed.Title+"\n"+c.plain(embed.Description)))
		for _, field := range embed.Fields {
			parts = append(parts, field.Name+"\n"+c.plain(field.Value))
		}
		parts = append(parts, embed.Footer.Text)
	}
	if m.File != nil {
		parts = append(parts, "📎 "+m.File.Name+"\n"+strings.ToValidUTF8(string(m.File.Data), "?"))
	}
	parts = append(parts, drawButtons(m.Rows), drawMenu(m.Message))

	var out strings.Builder
	gap := "╭─ " + audience + "\n"
	for _, part := range parts {
		if part == "" {
			continue
		}
		out.WriteString(gap)
		for line := range strings.SplitSeq(part, "\n") {
			out.WriteString(strings.TrimRight("│ "+line, " ") + "\n")
		}
		gap = "│\n"
	}
	return out.String() + "╰─\n"
}

// drawButtons numbers the buttons in reading order, as the keypad's labels already are.
func drawButtons(rows [][]interaction.Button) string {
	var lines []string
	count := 0
	for _, row := range rows {
		var cells []string
		for _, button := range row {
			count++
			label, isKey := strings.CutPrefix(button.Label, strconv.Itoa(count))
			if isKey {
				label = fmt.Sprintf("%-5s", strings.ToUpper(strings.TrimSpace(label)))
			} else {
				label = button.Label
			}
			if button.Emoji != nil {
				label += " " + button.Emoji.Name
			}
			frame := "[%d %s]"
			switch {
			case button.Disabled:
				frame = "(%d %s)"
			case button.Style == interaction.Green && (isKey || strings.HasPrefix(button.ID, string(interaction.VerbUndo))):
				frame = "»%d %s«"
			}
			cells = append(cells, fmt.Sprintf(frame, count, label))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "\n")
}

// drawMenu numbers a menu's items on from the buttons. Those of a menu that takes several go three to a line, with a box to tick.
func drawMenu(m interaction.Message) string {
	if m.Select == nil {
		return ""
	}
	text, buttons := m.Select.Placeholder, len(slices.Concat(m.Rows...))
	for i, item := range m.Select.Options {
		gap, mark := "\n", ""
		if item.Emoji != nil {
			mark = item.Emoji.Name
		}
		if m.Select.CustomID != interaction.ButtonMenu {
			if mark = "☐"; item.Default {
				mark = "☒"
			}
			if i%3 > 0 {
				gap = "  "
			}
		}
		text += strings.TrimRight(fmt.Sprintf("%s[%d] %s %s", gap, buttons+i+1, item.Label, mark), " ")
	}
	return text
}

var discordMarks = regexp.MustCompile("\\\\.|```\n|\n```|\\*\\*|`|<t:\\d+:[Rf]>")

// plain does what a Discord client would with the markdown that views use.
func (c *console) plain(text string) string {
	return discordMarks.ReplaceAllStringFunc(text, func(match string) string {
		switch match[0] {
		case '\\':
			return match[1:]
		case '<':
			seconds, _ := strconv.ParseInt(match[3:len(match)-3], 10, 64)
			return c.moment(time.Unix(seconds, 0), match[len(match)-2] == 'R')
		}
		return ""
	})
}

// moment writes a time in full, or as a countdown.
func (c *console) moment(t time.Time, relative bool) string {
	if left := t.Sub(c.room.clock.Now().Truncate(time.Second)); relative && left >= 0 {
		return c.printer.Countdown(left)
	}
	return c.printer.Moment(t)
}
