package render

import (
	"strings"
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
	CannotPing      bool   // the role that was just chosen cannot be mentioned
	TokenIsRejected bool   // Discord refuses the bot's own requests
	RoleDropped     bool   // the admin has just stopped the champions' role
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
	text := paragraphs(zoneText, p.postStatus(v), p.postFailures(v), p.roleStatus(v), p.hiddenStatus(v))
	if badToken := p.Text("admin.bad_token", nil); v.TokenIsRejected && !strings.Contains(text, badToken) { // A failure may have named it already.
		text = paragraphs("⚠️ "+badToken, text)
	}
	return private(p.card("", interaction.Embed{Title: title, Description: text, Color: blue}))
}

func (p *Printer) postStatus(v StatusView) string {
	server := v.Server
	if !server.Post.On() {
		return p.Text("admin.off", nil)
	}
	next := server.NextPostAt(v.Now)
	text := p.Text("admin.on", Vars{"Channel": channelMention(server.Channel), "Time": server.Post.Time.String(), "Next": absolute(next), "When": relative(next)})
	if v.CannotPing {
		text = lines(text, "⚠️ "+p.Text("admin.no_ping", Vars{"Role": roleMention(server.Ping)}))
	} else if server.Ping != 0 {
		text = lines(text, p.Text("admin.role", Vars{"Role": roleMention(server.Ping)}))
	}
	if server.OpensThread && server.ThreadFailure == news.None {
		text = lines(text, p.Text("admin.thread", nil))
	}
	if v.ExplainsChanges {
		text = lines(text, p.Text("admin.change", nil))
	}
	return text
}

func (p *Printer) postFailures(v StatusView) string {
	server, post := v.Server, ""
	if server.PostFailure != news.None {
		cause := p.cause("post_failure", server.PostFailure)
		if server.PostFailure == news.Denied && server.InThread {
			cause = p.Text("post_failure.denied_in_thread", nil)
		}
		post = lines(p.Text("admin.failed", Vars{"When": absolute(server.PostFailedAt)}), cause)
	}
	return lines(post, p.warning("edit_failure", server.EditFailure), p.warning("thread_failure", server.ThreadFailure), p.grantLink(server.ThreadFailure, v.GrantLink))
}

func (p *Printer) roleStatus(v StatusView) string {
	role, text := v.Server.Role, ""
	if role.ID != 0 {
		text = p.Text("admin.champion", Vars{"Role": roleMention(role.ID)})
	}
	if role.ID != 0 && !v.Server.AwardsRole(v.Server.RoleWeek(v.Now)) {
		text = lines(text, p.Text("admin.champion_soon", Vars{"When": relative(v.Server.AwardAt(role.From))}))
	}
	if v.RoleDropped {
		text = p.Text("admin.no_champion", nil)
	}
	if role.Abandoned {
		text = lines(text, "⚠️ "+p.Text("role_failure.abandoned", nil))
	}
	return lines(text, p.warning("role_failure", role.Failure), p.grantLink(role.Failure, v.GrantLink))
}

// cause returns the message for a cause from a section of the language file. If the section has none, it uses the one for a refusal.
func (p *Printer) cause(section string, cause news.Cause) string {
	id := section + "." + string(cause)
	switch {
	case cause == news.BadToken:
		id = "admin.bad_token"
	case p.catalog.In(english).wording.texts[id] == "":
		id = section + "." + string(news.Refused)
	}
	return p.Text(id, nil)
}

func (p *Printer) warning(section string, cause news.Cause) string {
	if cause == news.None {
		return ""
	}
	return "⚠️ " + p.cause(section, cause)
}

func (p *Printer) hiddenStatus(v StatusView) string {
	if v.HiddenCount == 0 {
		return ""
	}
	text := p.count("admin.hidden_count", v.HiddenCount, nil)
	if len(v.Hidden) > 0 {
		text = lines(text, listFirst(p, v.Hidden, v.HiddenCount, func(person game.Person) string { return bold(p.rowName(person)) }))
	}
	return text
}

// RoleRefused says why a role cannot be the champions' role. The link grants Manage Roles.
func (p *Printer) RoleRefused(cause news.Cause, link string) interaction.Message {
	text := p.warning("role_failure", cause)
	if cause == news.Passing {
		text = p.Text("admin.role_unchecked", nil)
	}
	return note(lines(text, p.grantLink(cause, link), p.Text("admin.unchanged", nil)))
}

// grantLink offers the link if the cause is a missing permission.
func (p *Printer) grantLink(cause news.Cause, link string) string {
	if cause != news.Denied {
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
