package manual

import (
	"bytes"
	"encoding/base64"
	"flag"
	"fmt"
	"html"
	"image/png"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

var update = flag.Bool("update", false, "redraw docs/game.svg")

func TestThePictureShowsWhatTheBotSends(t *testing.T) {
	w := bottest.New(t)
	alice := bottest.User(1, "Alice")
	for _, overPar := range "021-00130102001-040010201" { // A dash is a day off.
		if overPar != '-' {
			w.SeedSolves([]discordtest.User{alice}, int(overPar-'0'))
		}
		w.Advance(24 * time.Hour)
	}
	w.UploadEmojis()
	alice.AttachFiles = true
	game := w.Press(alice, w.Run(alice, "clocks play", "board:9 6 9 6 6 9 9 6 12"), "Hint")

	picture := draw(w.Discord, game, w.Run(alice, "clocks stats"))
	if *update {
		check(t, os.WriteFile(root+"docs/game.svg", []byte(picture), 0o644))
	}
	// Processors round differently as they draw, so the images' own bytes are not compared.
	if imageData.ReplaceAllString(read(t, "docs/game.svg"), "") != imageData.ReplaceAllString(picture, "") {
		t.Error("docs/game.svg is out of date; run go test ./internal/testing/manual -update")
	}
}

var imageData = regexp.MustCompile(`base64,[^"]*`)

// Sizes are in pixels, but lineLength is in characters.
const (
	panelWidth = 320
	margin     = 20
	lineHeight = 19
	lineLength = 40
)

// A panel is one message, drawn from the top down in the manner of Discord's dark theme.
type panel struct {
	discord *discordtest.Server
	svg     strings.Builder
	y       int
}

// draw sets messages side by side.
func draw(discord *discordtest.Server, messages ...discordtest.Message) string {
	var panels strings.Builder
	height := 0
	for i, m := range messages {
		p := panel{discord: discord, y: margin}
		p.board(m.Content)
		p.embed(m)
		p.buttons(m.Rows)
		fmt.Fprintf(&panels, "<g transform=\"translate(%d)\">\n%s</g>\n", margin+i*(panelWidth+margin), p.svg.String())
		height = max(height, p.y+margin)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#dbdee1">
<rect width="100%%" height="100%%" rx="10" fill="#313338"/>
%s</svg>
`, margin+len(messages)*(panelWidth+margin), height, panels.String())
}

func (p *panel) image(png []byte, x, y, width, height int) {
	fmt.Fprintf(&p.svg, `<image x="%d" y="%d" width="%d" height="%d" href="data:image/png;base64,%s"/>`+"\n", x, y, width, height, base64.StdEncoding.EncodeToString(png))
}

var emojiID = regexp.MustCompile(`:(\d+)>`)

func (p *panel) board(content string) {
	for row := range strings.Lines(content) {
		for i, face := range emojiID.FindAllStringSubmatch(row, -1) {
			p.image(p.discord.EmojiImage(face[1]), 52*i, p.y, 48, 48)
		}
		p.y += 52
	}
}

func (p *panel) embed(m discordtest.Message) {
	inside, embed := panel{y: p.y + 6}, m.Embeds[0]
	if embed.Title != "" {
		inside.text("**" + embed.Title + "**")
	}
	inside.text(embed.Description)
	for _, file := range m.Files {
		const width = panelWidth - 32
		size, _ := png.DecodeConfig(bytes.NewReader(file))
		inside.image(file, 16, inside.y+12, width, width*size.Height/size.Width)
		inside.y += 12 + width*size.Height/size.Width
	}
	height := inside.y + 14 - p.y
	fmt.Fprintf(&p.svg, "<rect y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"#2b2d31\" stroke=\"#404249\"/>\n%s", p.y, panelWidth, height, inside.svg.String())
	p.y += height
}

var (
	bold = regexp.MustCompile(`\*\*(.*?)\*\*`)
	code = regexp.MustCompile("`(.*?)`")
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

func (p *panel) buttons(rows []discordtest.Row) {
	colours := map[int]string{1: "#5865f2", 2: "#4e5058", 3: "#248046", 4: "#da373c"}
	for _, row := range rows {
		p.y += 8
		for i, button := range row.Buttons {
			x, centre := 88*i, 88*i+40
			fmt.Fprintf(&p.svg, "<rect x=\"%d\" y=\"%d\" width=\"80\" height=\"32\" rx=\"4\" fill=\"%s\"/>\n", x, p.y, colours[button.Style])
			if button.Emoji != nil {
				p.image(p.discord.EmojiImage(button.Emoji.ID), x+18, p.y+5, 22, 22)
				centre += 14
			}
			fmt.Fprintf(&p.svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" fill=\"#fff\">%s</text>\n", centre, p.y+21, html.EscapeString(button.Label))
		}
		p.y += 32
	}
}
