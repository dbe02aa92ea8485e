package console

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// draw lays a message out as plain text in a frame.
func (s *screen) draw(m interaction.Message) string {
	audience := s.printer.Text("console.public", nil)
	if m.Private {
		audience = s.printer.Text("console.private", nil)
	}
	parts := []string{s.plain(m.Content)}
	for _, embed := range m.Embeds {
		parts = append(parts, strings.TrimSpace(embed.Title+"\n"+s.plain(embed.Description)))
		for _, field := range embed.Fields {
			parts = append(parts, field.Name+"\n"+s.plain(field.Value))
		}
		parts = append(parts, embed.Footer.Text)
	}
	if m.File != nil {
		parts = append(parts, "📎 "+m.File.Name+"\n"+strings.ToValidUTF8(string(m.File.Data), "?"))
	}
	parts = append(parts, drawButtons(controls(m)))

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

// controls returns a message's buttons, and then the items of its menu as buttons.
func controls(m interaction.Message) [][]interaction.Button {
	if m.Select == nil {
		return m.Rows
	}
	var items []interaction.Button
	for _, item := range m.Select.Items {
		items = append(items, interaction.Button{ID: item.ID, Label: item.Label, Emoji: item.Emoji})
	}
	return slices.AppendSeq(slices.Clip(m.Rows), slices.Chunk(items, 1))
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
			if isKey = isKey && button.Style != 0; isKey {
				label = fmt.Sprintf("%-5s", strings.ToUpper(strings.TrimSpace(label)))
			} else {
				label = button.Label
			}
			if button.Emoji != "" {
				label += " " + button.Emoji
			}
			frame := "[%d %s]"
			switch {
			case button.Style == 0: // an item of the menu
				frame = "[%d] %s"
			case button.Disabled:
				frame = "(%d %s)"
			case isKey && button.Style == interaction.Green:
				frame = "»%d %s«"
			}
			cells = append(cells, fmt.Sprintf(frame, count, label))
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "\n")
}

var markup = regexp.MustCompile("\\\\.|```\n|\n```|\\*\\*|`|<t:\\d+:[Rf]>|<#\\d+>|<@&\\d+>")

// plain does what a Discord client would with the markdown that views use.
func (s *screen) plain(text string) string {
	return markup.ReplaceAllStringFunc(text, func(match string) string {
		switch {
		case match[0] == '\\':
			return match[1:]
		case strings.HasPrefix(match, "<#"):
			return "#general"
		case strings.HasPrefix(match, "<@&"):
			return "@role"
		case match[0] == '<':
			seconds, _ := strconv.ParseInt(match[3:len(match)-3], 10, 64)
			return s.moment(time.Unix(seconds, 0), match[len(match)-2] == 'R')
		}
		return ""
	})
}

// moment writes a time in full, or as a countdown.
func (s *screen) moment(t time.Time, relative bool) string {
	if left := t.Sub(s.now().Truncate(time.Second)); relative && left >= 0 {
		return s.printer.Text("console.countdown", render.Vars{"Time": left.String()})
	}
	return t.Format("2006-01-02 15:04 MST")
}
