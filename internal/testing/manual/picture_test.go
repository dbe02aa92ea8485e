package manual

import (
	"flag"
	"fmt"
	"html"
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
	game := w.Run(alice, "clocks coop", "board:9 9 12 6 6 6 6 3 6")
	game = w.Press(alice, game, "5")
	game = w.Press(bottest.User(2, "Bob"), game, "Hint")

	picture := draw(game, w.Run(alice, "clocks stats"))
	if *update {
		check(t, os.WriteFile(root+"docs/game.svg", []byte(picture), 0o644))
	}
	if read(t, "docs/game.svg") != picture {
		t.Error("docs/game.svg is out of date; run go test ./internal/testing/manual -update")
	}
}

// Sizes are in pixels, but lineLength is in characters.
const (
	panelWidth = 440
	margin     = 20
	lineHeight = 19
	lineLength = 57
)

// A panel is one message, drawn from the top down in the manner of Discord's dark theme.
type panel struct {
	svg strings.Builder
	y   int
}

// draw sets messages side by side.
func draw(messages ...discordtest.Message) string {
	var panels strings.Builder
	height := 0
	for i, m := range messages {
		p := panel{y: margin}
		p.board(m.Content)
		p.embed(m.Embeds[0])
		p.buttons(m.Rows)
		fmt.Fprintf(&panels, "<g transform=\"translate(%d)\">\n%s</g>\n", margin+i*(panelWidth+margin), p.svg.String())
		height = max(height, p.y+margin)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#dbdee1">
<rect width="100%%" height="100%%" rx="10" fill="#313338"/>
%s</svg>
`, margin+len(messages)*(panelWidth+margin), height, panels.String())
}

// board draws the clock emoji as shapes, which look the same with any fonts.
func (p *panel) board(content string) {
	degrees := map[rune]int{'🕛': 0, '🕒': 90, '🕕': 180, '🕘': 270}
	for row := range strings.Lines(content) {
		for i, clock := range []rune(strings.TrimSpace(row)) {
			fmt.Fprintf(&p.svg, `<g transform="translate(%d %d)" stroke="#31373d" stroke-width="3" stroke-linecap="round">`+
				`<circle r="20" fill="#e8ecf0" stroke="#99aab5"/><path d="M0 0V-15"/><path d="M0 0V-10" transform="rotate(%d)"/></g>`+"\n",
				22+48*i, p.y+22, degrees[clock])
		}
		p.y += 48
	}
}

func (p *panel) embed(embed discordtest.Embed) {
	inside := panel{y: p.y + 6}
	inside.text("**" + embed.Title + "**\n" + embed.Description)
	for _, field := range embed.Fields {
		inside.text("\n**" + field.Name + "**\n" + field.Value)
	}
	if embed.Footer.Text != "" {
		inside.text("\n" + embed.Footer.Text)
	}
	height := inside.y + 14 - p.y
	fmt.Fprintf(&p.svg, "<rect y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"#2b2d31\" stroke=\"#404249\"/>\n%s", p.y, panelWidth, height, inside.svg.String())
	p.y += height
}

var (
	bold = regexp.MustCompile(`\*\*(.*?)\*\*`)
	code = regexp.MustCompile("`(.*?)`")
)

// text draws the markdown that the bot uses: bold, code and code blocks.
func (p *panel) text(markdown string) {
	inBlock := false
	for paragraph := range strings.SplitSeq(markdown, "\n") {
		switch {
		case strings.HasPrefix(paragraph, "```"):
			inBlock = !inBlock
			p.y += 4
			continue
		case paragraph == "":
			p.y += lineHeight / 2
			continue
		case inBlock:
			paragraph = "`" + paragraph + "`"
		}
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
			if button.Emoji != nil {
				button.Label = button.Emoji.Name + " " + button.Label
			}
			fmt.Fprintf(&p.svg, "<rect x=\"%d\" y=\"%d\" width=\"104\" height=\"32\" rx=\"4\" fill=\"%s\"/>\n", 112*i, p.y, colours[button.Style])
			fmt.Fprintf(&p.svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\" fill=\"#fff\">%s</text>\n", 112*i+52, p.y+21, html.EscapeString(button.Label))
		}
		p.y += 32
	}
}
