package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"clocksbot/internal/interaction"
)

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
// without Discord's link: the bot is private, has a link of its own, or is not for servers.
func (p profile) installLinkEdit() profileEdit {
	if !p.Public || p.CustomLink != "" || p.refusesServers() {
		return profileEdit{}
	}
	var old installLink
	if link := p.serverLink(); link != nil {
		old = *link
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
