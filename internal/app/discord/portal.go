package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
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

// ProfileChanges says what [Application.CompleteProfile] has set.
type ProfileChanges struct {
	Avatar, Icon, Description, InstallLink bool
}

// A profileEdit leaves alone whatever it does not name.
type profileEdit struct {
	Icon          string                     `json:"icon,omitempty"`
	Description   string                     `json:"description,omitempty"`
	Link          *installLink               `json:"install_params,omitempty"`
	Installations map[string]json.RawMessage `json:"integration_types_config,omitempty"`
}

// CompleteProfile gives the application an icon and a description if it has none, and adds to its
// install link what the bot needs. It takes nothing away, and turns no kind of install on or off.
// When it fails, the changes are those that it did make.
func (a *Application) CompleteProfile(ctx context.Context, iconPNG []byte, description string) (ProfileChanges, error) {
	var changes ProfileChanges
	p, err := get[profile](ctx, a.client, "applications/@me")
	if err != nil {
		return changes, err
	}
	// Messages show the bot user's avatar, which Discord keeps apart from the application's icon.
	var avatarErr error
	if p.Icon == "" && p.Bot.Avatar == "" {
		avatarErr = a.setAvatar(ctx, p.Bot.Username, iconPNG)
		changes.Avatar = avatarErr == nil
	}
	edit := p.installLinkEdit()
	if p.Icon == "" && avatarErr == nil { // While the icon is missing, the next run tries the avatar again.
		edit.Icon = dataURI(iconPNG)
	}
	if p.Description == "" {
		edit.Description = description
	}
	if edit.Icon == "" && edit.Description == "" && edit.Link == nil {
		return changes, avatarErr
	}
	if _, err := a.client.retry(ctx, http.MethodPatch, "applications/@me", jsonPayload(edit), isTransient); err != nil {
		return changes, errors.Join(avatarErr, fmt.Errorf("edit the application: %w", err))
	}
	changes.Icon, changes.Description, changes.InstallLink = edit.Icon != "", edit.Description != "", edit.Link != nil
	return changes, avatarErr
}

func (a *Application) setAvatar(ctx context.Context, username string, png []byte) error {
	type userEdit struct {
		Username string `json:"username"` // Discord's schema requires it, although it does not change.
		Avatar   string `json:"avatar"`
	}
	if _, err := a.client.retry(ctx, http.MethodPatch, "users/@me", jsonPayload(userEdit{username, dataURI(png)}), isTransient); err != nil {
		return fmt.Errorf("set the bot's avatar: %w", err)
	}
	return nil
}

// installLinkEdit is empty if the link is complete, or if the owner has chosen to do
// without Discord's link: Install Link is None or a custom one, or the bot is private or not for servers.
func (p profile) installLinkEdit() profileEdit {
	old := p.serverLink()
	if old == nil || !p.Public || p.refusesServers() {
		return profileEdit{}
	}
	link := installLink{Scopes: slices.Clone(old.Scopes), Permissions: old.Permissions | old.Permissions.Lacks(interaction.InvitePermissions)}
	for _, scope := range []string{"applications.commands", "bot"} {
		if !slices.Contains(link.Scopes, scope) {
			link.Scopes = append(link.Scopes, scope)
		}
	}
	if len(link.Scopes) == len(old.Scopes) && link.Permissions == old.Permissions {
		return profileEdit{}
	}
	// The keys of this map say which kinds of install are on, so all of them are sent back.
	edit := profileEdit{Link: &link, Installations: maps.Clone(p.Installations)}
	if len(edit.Installations) > 0 {
		edit.Installations[serverInstall] = jsonPayload(installation{&link}).data
	}
	return edit
}
