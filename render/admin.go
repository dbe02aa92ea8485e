package render

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// ListedHidden is how many hidden players a status names.
const ListedHidden = 10

// A StatusView is what an admin is told about their server.
type StatusView struct {
	Server          news.Server
	Now             time.Time
	Changed         bool   // a setting was saved just now
	ExplainsChanges bool   // the admin pressed Post here daily, so say how to change the channel and time
	GrantLink       string // gives the bot the permissions that the thread and the role need

	Hidden      []game.Person
	HiddenCount int // with those who are not in Hidden
}

// Status shows a server's zone, its daily post and its champions' role, and what to do about anything that has failed.
func (p *Printer) Status(v StatusView) interaction.Message {
	server := v.Server
	zoneText := p.zoneLine(server.Zone, v.Now)
	if !server.Zone.IsSet() {
		zoneText = p.Text("admin.no_zone", nil)
	}
	title := p.Text("admin.title", nil)
	if v.Changed {
		title = p.Text("settings.saved", nil)
	}
	text := paragraphs(zoneText, p.postStatus(v), p.postTroubles(v), p.roleStatus(v), p.hiddenStatus(v))
	return private(p.card("", interaction.Embed{Title: title, Description: text, Color: blue}))
}

func (p *Printer) postStatus(v StatusView) string {
	post := v.Server.Post
	channel := channelMention(post.Channel)
	switch {
	case post.Channel == 0:
		return p.Text("admin.off", nil)
	case post.Paused():
		return p.Text("admin.paused", Vars{"Channel": channel})
	}
	next := v.Server.NextPostAt(v.Now)
	if post.ClaimedAt.IsZero() {
		next = post.DueAt
	}
	text := p.Text("admin.on", Vars{"Channel": channel, "Time": post.Time.String(), "Next": absolute(next), "When": relative(next)})
	if post.Role != 0 {
		text = lines(text, p.Text("admin.role", Vars{"Role": roleMention(post.Role)}))
	}
	if v.Server.OpensThread && v.Server.ThreadTrouble == news.None {
		text = lines(text, p.Text("admin.thread", nil))
	}
	if v.ExplainsChanges {
		text = lines(text, p.Text("admin.change", nil))
	}
	return text
}

func (p *Printer) postTroubles(v StatusView) string {
	var failure string
	if post := v.Server.Post; post.Failure != game.Delivered {
		cause := "failure." + string(post.Failure)
		if post.Failure == game.NoPermission && v.Server.InThread {
			cause = "failure.no_thread_permission"
		}
		failure = lines(p.Text("admin.failed", Vars{"When": absolute(post.FailedAt)}), p.Text(cause, nil))
	}
	return lines(failure, p.trouble("count_trouble", v.Server.CountTrouble), p.trouble("thread_trouble", v.Server.ThreadTrouble), p.grantLink(v.Server.ThreadTrouble, v.GrantLink))
}

func (p *Printer) roleStatus(v StatusView) string {
	var chosen string
	if role := v.Server.Role.ID; role != 0 {
		chosen = p.Text("admin.champion", Vars{"Role": roleMention(role)})
	} else if v.Changed && !v.Server.Role.DueAt.IsZero() {
		chosen = p.Text("admin.no_champion", nil)
	}
	return lines(chosen, p.trouble("role_trouble", v.Server.Role.Trouble), p.grantLink(v.Server.Role.Trouble, v.GrantLink))
}

// trouble returns the message for a trouble from a section of the language file. If
// the section has none for it, it uses the one for a refusal.
func (p *Printer) trouble(section string, trouble news.Trouble) string {
	if trouble == news.None {
		return ""
	}
	if p.catalog.fallback.texts[section+"."+string(trouble)] == "" {
		trouble = news.Refused
	}
	return "⚠️ " + p.Text(section+"."+string(trouble), nil)
}

func (p *Printer) hiddenStatus(v StatusView) string {
	if v.HiddenCount == 0 {
		return ""
	}
	text := p.count("admin.hidden_count", v.HiddenCount, nil)
	if len(v.Hidden) > 0 {
		text = lines(text, listFirst(p, v.Hidden, v.HiddenCount, p.Text("common.comma", nil), func(person game.Person) string { return bold(p.rowName(person)) }))
	}
	return text
}

// RoleRefused says why a role cannot be the champions' role. The link grants Manage Roles.
func (p *Printer) RoleRefused(trouble news.Trouble, link string) interaction.Message {
	text := p.trouble("role_trouble", trouble)
	if trouble == news.Passing {
		text = p.Text("admin.role_unchecked", nil)
	}
	return note(lines(text, p.grantLink(trouble, link), p.Text("admin.unchanged", nil)))
}

// grantLink offers the link if the trouble is a missing permission.
func (p *Printer) grantLink(trouble news.Trouble, link string) string {
	if trouble != news.Denied {
		return ""
	}
	return p.Text("admin.grant", Vars{"Link": link})
}

func roleMention(id game.RoleID) string { return "<@&" + num(id) + ">" }

func channelMention(id game.ChannelID) string { return "<#" + num(id) + ">" }

// MissingPermissions returns the refusal of a channel that the bot cannot post in.
func (p *Printer) MissingPermissions(channel game.ChannelID, lacks interaction.Permissions) error {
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
	vars := Vars{"Channel": channelMention(channel), "Permissions": joinPresent(p.Text("common.comma", nil), names)}
	return &game.Refusal{Message: "admin.lacks", Vars: vars}
}

// Hidden tells an admin that a player is now hidden, or no longer is.
func (p *Printer) Hidden(player game.Person, hidden bool) interaction.Message {
	vars := Vars{"Name": bold(p.rowName(player))}
	if hidden {
		return note(p.Text("admin.hidden", vars))
	}
	return note(p.Text("admin.shown", vars))
}
