package render

import (
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/zone"
)

// ZoneChoice offers a zone with its time now, so that a wrong one stands out.
func ZoneChoice(z zone.Zone, now time.Time) interaction.Choice {
	return interaction.Choice{Name: interaction.Text{English: z.String() + " (" + clockTime(z, now) + ")"}, Value: z.Name()}
}

func (p *Printer) severalZones(typed string, zones []zone.Zone) interaction.Message {
	names := make([]string, len(zones))
	for i, z := range zones {
		names[i] = "`" + z.String() + "`"
	}
	return note(lines(p.Text("refuse.several_zones", Vars{"Text": escape(typed, maxQuote)}), strings.Join(names, " · ")))
}

func clockTime(z zone.Zone, now time.Time) string { return now.In(z.Location()).Format("15:04") }

func (p *Printer) zoneLine(z zone.Zone, now time.Time) string {
	return p.Text("settings.zone", Vars{"Zone": z.String(), "Time": clockTime(z, now)})
}

// Settings is [Printer.SettingsWith] for a player with no reminder.
func (p *Printer) Settings(player game.Player, changed bool, opened []game.Game, now time.Time) interaction.Message {
	return p.SettingsWith(game.Reminder{}, player, changed, opened, now)
}

// SettingsWith shows a player's settings, and the puzzles that a change of zone has opened.
func (p *Printer) SettingsWith(reminder game.Reminder, player game.Player, changed bool, opened []game.Game, now time.Time) interaction.Message {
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
	for _, g := range opened {
		notes = append(notes, p.Text("settings.skipped", Vars{"Puzzle": p.puzzleName(g.Variant, g.Puzzle), "When": absolute(g.Deadline)}))
	}
	if player.Zone.IsSet() && player.Today(now) > game.PuzzleAt(now, player.Zone) {
		notes = append(notes, p.Text("settings.ahead", Vars{"Number": num(player.Today(now))}))
	}
	title := p.Text("settings.title", nil)
	if changed {
		title = p.Text("settings.saved", nil)
	}
	text := paragraphs(lines(zoneText, listed, style, p.reminderLine(reminder)), lines(notes...), p.Text("settings.how", nil))
	return private(card(interaction.Embed{Title: title, Description: text, Color: blue}))
}

// ServerStatus shows a server's zone and the state of its daily post.
func (p *Printer) ServerStatus(server game.Server, changed bool, now time.Time) interaction.Message {
	post := server.Post
	channel := channelMention(post.Channel)
	var state, failure string
	switch {
	case post.Channel == 0:
		state = p.Text("admin.off", nil)
	case post.Paused():
		state = p.Text("admin.paused", Vars{"Channel": channel})
	default:
		next := server.NextPostAt(now)
		if post.ClaimedAt.IsZero() {
			next = post.DueAt
		}
		state = p.Text("admin.on", Vars{"Channel": channel, "Time": post.Time.String(), "Next": absolute(next), "When": relative(next)})
	}
	if post.Role != 0 {
		state = lines(state, p.Text("admin.role", Vars{"Role": roleMention(post.Role)}))
	}
	if post.Failure != game.Delivered {
		failure = lines(p.Text("admin.failed", Vars{"When": absolute(post.FailedAt)}), p.Text("failure."+string(post.Failure), nil))
	}
	zoneText := p.zoneLine(server.Zone, now)
	if !server.Zone.IsSet() {
		zoneText = lines(zoneText, p.Text("admin.no_zone", nil))
	}
	title := p.Text("admin.title", nil)
	if changed {
		title = p.Text("settings.saved", nil)
	}
	return private(card(interaction.Embed{Title: title, Description: paragraphs(zoneText, state, failure), Color: blue}))
}

// NotEveryone refuses @everyone as the role of the daily post.
func (p *Printer) NotEveryone() interaction.Message { return note(p.Text("admin.everyone", nil)) }

func roleMention(id game.RoleID) string { return "<@&" + num(id) + ">" }

func channelMention(id game.ChannelID) string { return "<#" + num(id) + ">" }

func (p *Printer) missingPermissions(channel game.ChannelID, lacks interaction.Permissions) interaction.Message {
	var names []string
	for _, permission := range []struct {
		bit  interaction.Permissions
		name string
	}{
		{interaction.ViewChannel, "permission.view"},
		{interaction.SendMessages, "permission.send"},
		{interaction.SendInThreads, "permission.threads"},
		{interaction.EmbedLinks, "permission.embed"},
	} {
		if lacks&permission.bit != 0 {
			names = append(names, bold(p.Text(permission.name, nil)))
		}
	}
	return note(p.Text("admin.lacks", Vars{"Channel": channelMention(channel), "Permissions": joinPresent(p.Text("common.comma", nil), names)}))
}
