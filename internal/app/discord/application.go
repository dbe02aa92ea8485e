package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// An Application is the bot's entry in the developer portal, with the means to act as it.
type Application struct {
	ID          int64  `json:"id,string"`
	Name        string `json:"name"`
	PublicKey   string `json:"verify_key"`
	EndpointURL string `json:"interactions_endpoint_url"`

	Installations map[string]struct{} `json:"integration_types_config"`

	client *Client
	assets *assetStore
}

// Application fetches the token's application. It fails with [ErrBadToken] for a wrong token.
func (c *Client) Application(ctx context.Context) (*Application, error) {
	app, err := get[Application](ctx, c, "applications/@me")
	if err != nil {
		return nil, err
	}
	app.client, app.assets = c, &assetStore{}
	return &app, nil
}

// InviteURL returns the link that adds the bot to a server, with what the daily post and pictures need.
func (a *Application) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d",
		a.ID, interaction.PostingPermissions|interaction.SendInThreads|interaction.AttachFiles)
}

// ErrNotInServer means that the bot has not been added to a server.
var ErrNotInServer = errors.New("the bot is not in that server")

// Register replaces the commands of one server, or the global ones if guild is zero.
func (a *Application) Register(ctx context.Context, guild game.GuildID, commands interaction.Commands) error {
	path := fmt.Sprintf("applications/%d/commands", a.ID)
	if guild != 0 {
		path = fmt.Sprintf("applications/%d/guilds/%d/commands", a.ID, guild)
	}
	wire := encodeCommands(commands, guild == 0)
	if guild == 0 && a.allowsUserInstalls() {
		offerToUsers(wire)
	}
	answer, err := a.client.retry(ctx, http.MethodPut, path, jsonPayload(wire), isTransient)
	if guild != 0 && meansAbsent(err) {
		return ErrNotInServer
	}
	if err != nil {
		return err
	}
	return a.assets.setCommands(answer)
}

// meansAbsent reports whether a request about a server was refused because the bot is not in it.
func meansAbsent(err error) bool {
	status := refusal(err).status
	return (status == http.StatusForbidden || status == http.StatusNotFound) && !wasTurnedAway(err)
}

// InServer asks, once, whether the bot is a member of a server.
func (a *Application) InServer(ctx context.Context, guild game.GuildID) (bool, error) {
	_, err := a.client.call(ctx, http.MethodGet, fmt.Sprintf("guilds/%d", guild), payload{})
	if meansAbsent(err) {
		return false, nil
	}
	return err == nil, err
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
		if !pause(ctx, time.Second/5) { // Leave the rate limit to the daily posts.
			return nil, ctx.Err()
		}
	}
}

// Post sends a message to a channel, once. Discord drops a repeat of the nonce
// for a few minutes. The error explains any outcome but game.Delivered.
func (a *Application) Post(ctx context.Context, channel game.ChannelID, nonce string, message interaction.Message) (game.PostOutcome, error) {
	_, err := a.send(message, asPost(nonce), func(body payload) ([]byte, error) {
		return a.client.call(ctx, http.MethodPost, fmt.Sprintf("channels/%d/messages", channel), body)
	})
	switch answer := refusal(err); {
	case err == nil:
		return game.Delivered, nil
	case wasTurnedAway(err):
		return game.Unsent, err
	case isTransient(err):
		return game.Unconfirmed, err
	case answer.code == codeUnknownChannel, answer.code == codeUnknownGuild:
		return game.ChannelGone, err
	case answer.code == codeThreadArchived:
		return game.Archived, err
	case answer.code == codeMissingAccess, answer.code == codeMissingPermissions, meansClosed(err):
		return game.NoPermission, err
	}
	return game.Rejected, err
}

// Edit replaces a message through an interaction's token, once. When it fails,
// again reports whether a later attempt may succeed.
func (a *Application) Edit(ctx context.Context, token, messageID string, message interaction.Message) (again bool, err error) {
	_, err = a.send(message, asEdit, func(body payload) ([]byte, error) {
		return a.client.call(ctx, http.MethodPatch, a.webhook(token)+"/messages/"+messageID, body)
	})
	return isTransient(err), err
}

func (a *Application) webhook(token string) string {
	return "webhooks/" + strconv.FormatInt(a.ID, 10) + "/" + token
}
