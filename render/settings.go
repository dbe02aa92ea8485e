package render

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A SettingsView is what a player has set, and what follows from it.
type SettingsView struct {
	Player   game.Player
	Reminder game.Reminder
	Changed  bool
	Opened   []game.Game // the puzzles that a change of zone would have skipped
	Hidden   bool        // by the server in which they ask
	Now      time.Time
}

// Settings shows a player's settings.
func (p *Printer) Settings(v SettingsView) interaction.Message {
	player, now := v.Player, v.Now
	zoneText, listed := p.Text("settings.no_zone", nil), p.Text("settings.listed", nil)
	if player.Zone.IsSet() {
		zoneText = lines(p.zoneLine(player.Zone, now), p.Text("daily.next", Vars{"When": relative(player.NextPuzzleAt(now))}))
	}
	if player.Unlisted {
		listed = p.Text("settings.unlisted", nil)
	}
	style := p.Text("settings.pictures", nil)
	if player.TextLook {
		style = p.Text("settings.text", nil)
	}
	var notes []string
	if v.Hidden {
		notes = append(notes, p.Text("leaderboard.hidden", nil))
	}
	for _, g := range v.Opened {
		notes = append(notes, p.Text("settings.skipped", Vars{"Puzzle": p.puzzleName(g.Variant, g.Puzzle), "When": absolute(g.Deadline)}))
	}
	if player.Zone.IsSet() && player.Today(now) > game.PuzzleAt(now, player.Zone) {
		notes = append(notes, p.Text("settings.ahead", Vars{"Number": num(player.Today(now))}))
	}
	title := p.Text("settings.title", nil)
	if v.Changed {
		title = p.Text("settings.saved", nil)
	}
	text := paragraphs(lines(zoneText, listed, style, p.reminderLine(v.Reminder)), lines(notes...), p.Text("settings.how", nil))
	return private(p.card("", interaction.Embed{Title: title, Description: text, Color: blue}))
}
