package render

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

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
	return private(p.card("", interaction.Embed{Title: title, Description: paragraphs(zoneText, state, failure), Color: blue}))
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

// Hidden tells an admin that a player is now hidden, or no longer is.
func (p *Printer) Hidden(player game.Person, hidden bool) interaction.Message {
	vars := Vars{"Name": bold(p.rowName(player))}
	if hidden {
		return note(p.Text("admin.hidden", vars))
	}
	return note(p.Text("admin.shown", vars))
}
