package discord

import (
	"cmp"
	"context"
	"slices"

	"clocksbot/internal/interaction"
)

// A Portal is how the application is set up in the developer portal.
type Portal struct {
	Servers      int // approximate
	UserInstalls bool
	// LinkLacksBot means that Discord's own install link adds the commands and no bot member.
	LinkLacksBot bool
	// LinkCannotPost means that it asks for less than the daily post needs.
	LinkCannotPost bool
}

// Portal reads the application's settings.
func (a *Application) Portal(ctx context.Context) (Portal, error) {
	type link struct {
		Scopes      []string `json:"scopes"`
		Permissions int64    `json:"permissions,string"`
	}
	type installation struct {
		Link *link `json:"oauth2_install_params"`
	}
	type settings struct {
		Servers       int                     `json:"approximate_guild_count"`
		CustomLink    string                  `json:"custom_install_url"`
		Link          *link                   `json:"install_params"`
		Installations map[string]installation `json:"integration_types_config"`
	}
	app, err := get[settings](ctx, a.client, "applications/@me")
	portal := Portal{Servers: app.Servers, UserInstalls: a.allowsUserInstalls()}
	if l := cmp.Or(app.Installations[serverInstall].Link, app.Link); l != nil && app.CustomLink == "" {
		const needed = int64(interaction.PostingPermissions)
		portal.LinkLacksBot = !slices.Contains(l.Scopes, "bot")
		portal.LinkCannotPost = l.Permissions&needed != needed && l.Permissions&int64(interaction.Administrator) == 0
	}
	return portal, err
}
