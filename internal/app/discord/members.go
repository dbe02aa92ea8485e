package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// InServer asks whether the bot is a member of a server. It makes one attempt.
func (a *Application) InServer(ctx context.Context, guild game.GuildID) (bool, error) {
	_, err := a.client.call(ctx, http.MethodGet, fmt.Sprintf("guilds/%d", guild), payload{})
	if meansAbsent(err) {
		return false, nil
	}
	return err == nil, asFailure(err)
}

// Servers lists every server that the bot is in. It returns all of them or an error.
func (a *Application) Servers(ctx context.Context) ([]game.GuildID, error) {
	const pageSize = 200
	type guild struct {
		ID game.GuildID `json:"id,string"`
	}
	var ids []game.GuildID
	for after := game.GuildID(0); ; after = slices.Max(ids) {
		page, err := get[[]guild](ctx, a.client, fmt.Sprintf("users/@me/guilds?limit=%d&after=%d", pageSize, after))
		if err != nil {
			return nil, fmt.Errorf("list servers: %w", err)
		}
		if len(page) == 0 { // A short page is not always the last.
			return ids, nil
		}
		for _, g := range page {
			ids = append(ids, g.ID)
		}
		if !pause(ctx, time.Second/5) { // Pause, so that the daily posts keep their share of the rate limit.
			return nil, ctx.Err()
		}
	}
}

// HasLeft asks whether a user has left a server. It makes one attempt, and fails only if asking again may help.
func (a *Application) HasLeft(ctx context.Context, guild game.GuildID, user game.UserID) (bool, error) {
	_, err := a.client.call(ctx, http.MethodGet, fmt.Sprintf("guilds/%d/members/%d", guild, user), payload{})
	if isTransient(err) || wasTurnedAway(err) {
		return false, asFailure(err)
	}
	return refusal(err).code == codeUnknownMember, nil
}

// pinMessages is a permission that the library has no name for.
const pinMessages = 1 << 51

// moderationPowers are the permissions that nobody should get by winning a game.
const moderationPowers = discordgo.PermissionAdministrator | discordgo.PermissionKickMembers | discordgo.PermissionBanMembers |
	discordgo.PermissionModerateMembers | discordgo.PermissionManageServer | discordgo.PermissionManageChannels | discordgo.PermissionManageRoles |
	discordgo.PermissionManageMessages | discordgo.PermissionManageThreads | discordgo.PermissionManageNicknames | discordgo.PermissionManageWebhooks |
	discordgo.PermissionManageEmojis | discordgo.PermissionManageEvents | discordgo.PermissionViewAuditLogs | discordgo.PermissionMentionEveryone |
	discordgo.PermissionVoiceMuteMembers | discordgo.PermissionVoiceDeafenMembers | discordgo.PermissionVoiceMoveMembers | pinMessages

// serverRoles are all the roles of one server.
type serverRoles struct {
	everyone string // the id of @everyone, which is the server's
	all      []*discordgo.Role
}

// held returns @everyone and the roles with these ids.
func (r serverRoles) held(ids ...string) []*discordgo.Role {
	return slices.DeleteFunc(slices.Clone(r.all), func(role *discordgo.Role) bool { return role.ID != r.everyone && !slices.Contains(ids, role.ID) })
}

func permissionsOf(roles []*discordgo.Role) (granted interaction.Permissions) {
	for _, role := range roles {
		granted |= interaction.Permissions(role.Permissions)
	}
	return granted
}

// outranks reports whether one of the held roles is above another role. At the same position, the older role is higher.
func outranks(held []*discordgo.Role, other *discordgo.Role) bool {
	return slices.ContainsFunc(held, func(role *discordgo.Role) bool {
		return cmp.Or(cmp.Compare(role.Position, other.Position), cmp.Compare(parseID[game.RoleID](other.ID), parseID[game.RoleID](role.ID))) > 0
	})
}

func unusable(cause news.Cause) error {
	return &news.Failure{Cause: cause, Unsent: true, Err: errors.New("the role cannot be given")}
}

// CheckRole fails unless a role is harmless and the bot may give it. If asker is not zero, they must be allowed to give it too.
func (a *Application) CheckRole(ctx context.Context, guild game.GuildID, id game.RoleID, asker game.UserID) error {
	all, err := getOnce[[]*discordgo.Role](ctx, a.client, fmt.Sprintf("guilds/%d/roles", guild))
	if err != nil {
		return asFailure(err)
	}
	at := slices.IndexFunc(all, func(role *discordgo.Role) bool { return parseID[game.RoleID](role.ID) == id })
	if at < 0 {
		return unusable(news.Gone)
	}
	roles, role := serverRoles{strconv.FormatInt(int64(guild), 10), all}, all[at]
	switch {
	case role.Managed:
		return unusable(news.Managed)
	case (interaction.Permissions(role.Permissions)&^permissionsOf(roles.held()))&moderationPowers != 0: // A new role copies what @everyone may do.
		return unusable(news.Powerful)
	}
	if asker != 0 {
		if err := a.checkAsker(ctx, guild, asker, roles, role); err != nil {
			return err
		}
	}
	bot, err := a.member(ctx, guild, game.UserID(a.ID))
	switch held := roles.held(bot.Roles...); {
	case err != nil:
		return err
	case permissionsOf(held).Lacks(interaction.ManageRoles) != 0:
		return unusable(news.Denied)
	case !outranks(held, role):
		return unusable(news.AboveBot)
	}
	return nil
}

// checkAsker fails unless a member could give the role themselves. The server's owner always can.
func (a *Application) checkAsker(ctx context.Context, guild game.GuildID, asker game.UserID, roles serverRoles, role *discordgo.Role) error {
	member, err := a.member(ctx, guild, asker)
	if held := roles.held(member.Roles...); err != nil || permissionsOf(held).Lacks(interaction.ManageRoles) == 0 && outranks(held, role) {
		return err
	}
	server, err := getOnce[discordgo.Guild](ctx, a.client, fmt.Sprintf("guilds/%d", guild))
	if err == nil && parseID[game.UserID](server.OwnerID) != asker {
		return unusable(news.AboveAsker)
	}
	return asFailure(err)
}

func (a *Application) member(ctx context.Context, guild game.GuildID, user game.UserID) (discordgo.Member, error) {
	member, err := getOnce[discordgo.Member](ctx, a.client, fmt.Sprintf("guilds/%d/members/%d", guild, user))
	return member, asFailure(err)
}

// GiveRole gives a role, with a reason for the server's audit log.
func (a *Application) GiveRole(ctx context.Context, grant news.Grant, reason string) error {
	return a.changeRole(ctx, http.MethodPut, grant, reason)
}

// TakeRole takes a role back. It succeeds if the player has left, or the role or the server is gone.
func (a *Application) TakeRole(ctx context.Context, grant news.Grant, reason string) error {
	err := a.changeRole(ctx, http.MethodDelete, grant, reason)
	if cause := news.FailureIn(err).Cause; cause == news.Left || cause == news.Gone {
		return nil
	}
	return err
}

func (a *Application) changeRole(ctx context.Context, method string, g news.Grant, reason string) error {
	path := fmt.Sprintf("guilds/%d/members/%d/roles/%d", g.Guild, g.Player, g.Role)
	_, err := a.client.call(ctx, method, path, payload{}, discordgo.WithAuditLogReason(url.PathEscape(reason)))
	return asFailure(err)
}
