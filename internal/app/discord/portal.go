package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"clocksbot/internal/interaction"
)

// A Portal is how the application is set up in the developer portal.
type Portal struct {
	Servers      int // approximate
	Public       bool
	UserInstalls bool
	// NoServerInstalls means that Guild Install is turned off, so that no server can add the bot.
	NoServerInstalls bool
	// NeedsCodeGrant means that Requires OAuth2 Code Grant is on, so that a plain invite link fails.
	NeedsCodeGrant bool
	// LinkLacksBot means that Discord's own install link adds the commands and no bot member.
	LinkLacksBot bool
	// LinkLacks holds those of the invite link's permissions that Discord's own link does not ask for.
	LinkLacks interaction.Permissions
}

// A profile is the part of the application that its owner edits in the portal.
type profile struct {
	Icon        string `json:"icon"`
	Description string `json:"description"`
	Bot         struct {
		Username string `json:"username"`
		Avatar   string `json:"avatar"`
	} `json:"bot"`
	Servers        int          `json:"approximate_guild_count"`
	Public         bool         `json:"bot_public"`
	NeedsCodeGrant bool         `json:"bot_require_code_grant"`
	CustomLink     string       `json:"custom_install_url"`
	Link           *installLink `json:"install_params"`
	// Installations stay as JSON, so that an edit can send back unchanged the ones that it is not about.
	Installations map[string]json.RawMessage `json:"integration_types_config"`
}

// An installLink is what Discord's own install link asks for.
type installLink struct {
	Scopes      []string                `json:"scopes"`
	Permissions interaction.Permissions `json:"permissions,string"`
}

type installation struct {
	Link *installLink `json:"oauth2_install_params"`
}

// serverLink returns nil if Discord offers no link of its own that adds the bot to a server.
func (p profile) serverLink() *installLink {
	var inServers installation
	_ = json.Unmarshal(p.Installations[serverInstall], &inServers) // The entry may be absent.
	if p.CustomLink != "" {
		return nil
	}
	return cmp.Or(inServers.Link, p.Link)
}

func (p profile) refusesServers() bool {
	return len(p.Installations) > 0 && p.Installations[serverInstall] == nil
}

// Portal reads the application's settings.
func (a *Application) Portal(ctx context.Context) (Portal, error) {
	p, err := get[profile](ctx, a.client, "applications/@me")
	portal := Portal{
		Servers: p.Servers, Public: p.Public, NeedsCodeGrant: p.NeedsCodeGrant,
		UserInstalls: a.allowsUserInstalls(), NoServerInstalls: p.refusesServers(),
	}
	if link := p.serverLink(); link != nil {
		portal.LinkLacksBot = !slices.Contains(link.Scopes, "bot")
		portal.LinkLacks = link.Permissions.Lacks(interaction.InvitePermissions)
	}
	return portal, err
}
