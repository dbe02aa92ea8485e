package manual

import (
	"encoding/base64"
	"flag"
	"fmt"
	"html"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

var update = flag.Bool("update", false, "redraw docs/game.svg")

func TestThePictureShowsWhatTheBotSends(t *testing.T) {
	w := bottest.New(t)
	w.UploadEmojis()
	alice := bottest.User(1, "Alice")
	classic := w.Run(alice, "clocks daily")
	first := record(w, alice, classic, bottest.Needed(t, classic))
	wild := w.Run(alice, "clocks daily", "variant:wild")
	picture := draw(w.Discord, first, record(w, alice, wild, bottest.Needed(t, wild)))
	if *update {
		check(t, os.WriteFile(root+"docs/game.svg", []byte(picture), 0o644))
	}
	// Processors round differently as they draw, so the images' own bytes are not compared.
	if imageData.ReplaceAllString(read(t, "docs/game.svg"), "") != imageData.ReplaceAllString(picture, "") {
		t.Error("docs/game.svg is out of date; run go test ./internal/testing/manual -update")
	}
}

var imageData = regexp.MustCompile(`base64,[^"]*`)

// A frame is a message, and the label of the button that is about to be pressed on it, if any.
type frame struct {
	message discordtest.Message
	next    string
}

// record plays a game, and returns a frame for each press and one for its end.
func record(w *bottest.World, u discordtest.User, m discordtest.Message, keys []string) (frames []frame) {
	for _, key := range keys {
		frames = append(frames, frame{m, key})
		m = w.Press(u, m, key)
	}
	return append(frames, frame{message: m})
}

// Sizes are in pixels, but lineLength is in characters.
const (
	panelWidth   = 320
	margin       = 20
	lineHeight   = 19
	lineLength   = 40
	frameSeconds = 2
)

// A panel is one frame, drawn from the top down in the manner of Discord's dark theme.
type panel struct {
	emojis map[string]bool // the ids of those that the whole picture uses
	svg    strings.Builder
	y      int
}

// draw sets games side by side, and shows the frames of each in turn. A viewer that cannot animate shows the first.
func draw(discord *discordtest.Server, games ...[]frame) string {
	var panels, images strings.Builder
	emojis, height := map[string]bool{}, 0
	for column, frames := range games {
		for i, f := range frames {
			p := panel{emojis: emojis, y: margin}
			p.board(f.message.Content)
			p.embed(f.message.Embeds[0].Description)
			p.buttons(f)
			shown := slices.Repeat([]string{"hidden"}, len(frames))
			shown[i] = "visible"
			fmt.Fprintf(&panels, `<g transform="translate(%d)" visibility="%s"><animate attributeName="visibility" values="%s" dur="%ds" repeatCount="indefinite"/>`+"\n%s</g>\n",
				margin+column*(panelWidth+margin), shown[0], strings.Join(shown, ";"), frameSeconds*len(frames), p.svg.String())
			height = max(height, p.y+margin)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(emojis)) {
		fmt.Fprintf(&images, `<symbol id="e%s" viewBox="0 0 1 1"><image width="1" height="1" href="data:image/png;base64,%s"/></symbol>`+"\n",
			id, base64.StdEncoding.EncodeToString(discord.EmojiImage(id)))
	}
	width := margin + len(games)*(panelWidth+margin)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" viewBox="0 0 %[1]d %d" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#dbdee1">
<rect width="100%%" height="100%%" rx="10" fill="#313338"/>
%s%s</svg>
`, width, height, images.String(), panels.String())
}

func (p *panel) emoji(id string, x, y, size int) {
	p.emojis[id] = true
	fmt.Fprintf(&p.svg, `<use href="#e%s" x="%d" y="%d" width="%d" height="%[4]d"/>`+"\n", id, x, y, size)
}

var emojiID = regexp.MustCompile(`:(\d+)>`)

func (p *panel) board(content string) {
	for row := range strings.Lines(content) {
		for i, face := range emojiID.FindAllStringSubmatch(row, -1) {
			p.emoji(face[1], 52*i, p.y, 48)
		}
		p.y += 52
	}
}

func (p *panel) embed(description string) {
	inside := panel{y: p.y + 6}
	before, table, _ := strings.Cut(description, "\n```\n")
	inside.text(timestamp.ReplaceAllString(command.ReplaceAllString(before, "`$1\u00a0$2`"), "tomorrow"))
	for row := range strings.Lines(strings.TrimSuffix(table, "```")) {
		inside.text("`" + strings.TrimSpace(row) + "`")
	}
	height := inside.y + 14 - p.y
	fmt.Fprintf(&p.svg, "<rect y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"#2b2d31\" stroke=\"#404249\"/>\n%s", p.y, panelWidth, height, inside.svg.String())
	p.y += height
}

var (
	command   = regexp.MustCompile(`<(/\w+) (\w+):\d+>`)
	timestamp = regexp.MustCompile(`<t:\d+:R>`)
	bold      = regexp.MustCompile(`\*\*(.*?)\*\*`)
	code      = regexp.MustCompile("`(.*?)`")
)

// text draws bold and code.
func (p *panel) text(markdown string) {
	for paragraph := range strings.SplitSeq(markdown, "\n") {
		for _, line := range wrap(paragraph) {
			p.y += lineHeight
			line = bold.ReplaceAllString(html.EscapeString(line), `<tspan font-weight="bold" fill="#fff">$1</tspan>`)
			line = code.ReplaceAllString(line, `<tspan font-family="Menlo, Consolas, monospace">$1</tspan>`)
			fmt.Fprintf(&p.svg, "<text x=\"16\" y=\"%d\" xml:space=\"preserve\">%s</text>\n", p.y, line)
		}
	}
}

func wrap(paragraph string) (lines []string) {
	for word := range strings.SplitSeq(paragraph, " ") {
		if last := len(lines) - 1; last >= 0 && len([]rune(strings.ReplaceAll(lines[last]+word, "*", ""))) <= lineLength {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// buttons draws a ring around the one that is about to be pressed, and a menu as a wide button.
func (p *panel) buttons(f frame) {
	colours := map[int]string{0: "#1e1f22", 1: "#5865f2", 2: "#4e5058", 3: "#248046", 4: "#da373c"}
	for _, row := range f.message.Rows {
		p.y += 8
		for i, button := range row.Buttons {
			x, width, ring := 88*i, 80, "none"
			if button.Placeholder != "" {
				width = 256
			} else if button.Label == f.next {
				ring = "#f0b232"
			}
			centre := x + width/2
			fmt.Fprintf(&p.svg, `<rect x="%d" y="%d" width="%d" height="32" rx="4" fill="%s" stroke="%s" stroke-width="2"/>`+"\n", x, p.y, width, colours[button.Style], ring)
			if button.Emoji != nil {
				p.emoji(button.Emoji.ID, x+18, p.y+5, 22)
				centre += 14
			}
			fmt.Fprintf(&p.svg, `<text x="%d" y="%d" text-anchor="middle" fill="#fff">%s</text>`+"\n", centre, p.y+21, html.EscapeString(button.Label+button.Placeholder))
		}
		p.y += 32
	}
}
