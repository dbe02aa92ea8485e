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

// InvitePermissionNames lists what the invite link asks for, as Discord names it.
const InvitePermissionNames = "View Channel, Send Messages, Send Messages in Threads, Embed Links, Attach Files and Read Message History"

// A Portal is how the application was set up in the developer portal when it was fetched.
type Portal struct {
	Icon        string `json:"icon"`
	Description string `json:"description"`
	Bot         struct {
		Username string `json:"username"`
		Avatar   string `json:"avatar"`
	} `json:"bot"`
	ServerCount int  `json:"approximate_guild_count"`
	Public      bool `json:"bot_public"`
	// NeedsCodeGrant means that Requires OAuth2 Code Grant is on, so that a plain invite link fails.
	NeedsCodeGrant bool         `json:"bot_require_code_grant"`
	CustomLink     string       `json:"custom_install_url"`
	Link           *InstallLink `json:"install_params"`
	// Installations stay as JSON, so that an edit can send back unchanged the ones that it is not about.
	Installations map[string]json.RawMessage `json:"integration_types_config"`
}

// An InstallLink is what Discord's own install link asks for.
type InstallLink struct {
	Scopes      []string                `json:"scopes"`
	Permissions interaction.Permissions `json:"permissions,string"`
}

type installation struct {
	Link *InstallLink `json:"oauth2_install_params"`
}

// ServerLink returns nil if Discord offers no link of its own that adds the bot to a server.
func (p Portal) ServerLink() *InstallLink {
	var inServers installation
	_ = json.Unmarshal(p.Installations[serverInstall], &inServers) // The entry may be absent.
	if p.CustomLink != "" {
		return nil
	}
	return cmp.Or(inServers.Link, p.Link)
}

// RefusesServers reports whether Guild Install is turned off, so that no server can add the bot.
func (p Portal) RefusesServers() bool {
	return len(p.Installations) > 0 && p.Installations[serverInstall] == nil
}

// AllowsUserInstalls reports whether people may add the commands to their own account.
func (p Portal) AllowsUserInstalls() bool { return p.Installations[userInstall] != nil }

// A profileEdit leaves alone whatever it does not name.
type profileEdit struct {
	Icon          string                     `json:"icon,omitempty"`
	Description   string                     `json:"description,omitempty"`
	Link          *InstallLink               `json:"install_params,omitempty"`
	Installations map[string]json.RawMessage `json:"integration_types_config,omitempty"`
}

// CompleteProfile gives the application an icon and a description if it has none, and adds to its
// install link what the bot needs. It takes nothing away, and turns no kind of install on or off.
// It describes the changes that it made, even when it fails.
func (a *Application) CompleteProfile(ctx context.Context, iconPNG []byte, description string) (changes []string, err error) {
	// Messages show the bot user's avatar, which Discord keeps apart from the application's icon.
	var avatarErr error
	if a.Icon == "" && a.Bot.Avatar == "" {
		avatarErr = a.setAvatar(ctx, iconPNG)
		if avatarErr == nil {
			changes = append(changes, "Gave the bot an avatar.")
		}
	}
	var edited []string
	edit := a.installLinkEdit()
	if a.Icon == "" && avatarErr == nil { // While the icon is missing, the next run tries the avatar again.
		edit.Icon = dataURI(iconPNG)
		edited = append(edited, "Gave the application an icon.")
	}
	if a.Description == "" {
		edit.Description = description
		edited = append(edited, "Gave the application a description.")
	}
	if edit.Link != nil {
		edited = append(edited, "Made the install link add the bot and its commands, with "+InvitePermissionNames+".")
	}
	if len(edited) == 0 {
		return changes, avatarErr
	}
	if _, err := a.client.retry(ctx, http.MethodPatch, "applications/@me", jsonPayload(edit), isTransient); err != nil {
		return changes, errors.Join(avatarErr, fmt.Errorf("edit the application: %w", err))
	}
	return append(changes, edited...), avatarErr
}

func (a *Application) setAvatar(ctx context.Context, png []byte) error {
	type userEdit struct {
		Username string `json:"username"` // Discord's schema requires it, although it does not change.
		Avatar   string `json:"avatar"`
	}
	if _, err := a.client.retry(ctx, http.MethodPatch, "users/@me", jsonPayload(userEdit{a.Bot.Username, dataURI(png)}), isTransient); err != nil {
		return fmt.Errorf("set the bot's avatar: %w", err)
	}
	return nil
}

// installLinkEdit is empty if the link is complete, or if the owner has chosen to do
// without Discord's link: Install Link is None or a custom one, or the bot is private or not for servers.
func (p Portal) installLinkEdit() profileEdit {
	old := p.ServerLink()
	if old == nil || !p.Public || p.RefusesServers() {
		return profileEdit{}
	}
	link := InstallLink{Scopes: slices.Clone(old.Scopes), Permissions: old.Permissions | old.Permissions.Lacks(interaction.InvitePermissions)}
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
