package discord

import (
	"context"
	"net/http"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// dmRefusals holds Discord's codes for a user who can get no direct message from the bot.
var dmRefusals = map[int]game.PostOutcome{50007: game.DMsClosed, 50278: game.NoSharedServer}

// SendDM opens the bot's direct messages with a user, and sends one as [Application.Post] does.
func (a *Application) SendDM(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, game.PostOutcome, error) {
	type recipient struct {
		ID game.UserID `json:"recipient_id,string"`
	}
	id, err := createdID(a.client.call(ctx, http.MethodPost, "users/@me/channels", jsonPayload(recipient{user})))
	if outcome, refused := dmRefusals[refusal(err).code]; refused {
		return 0, outcome, err
	}
	if err != nil {
		return 0, game.Unsent, err
	}
	channel := parseID[game.ChannelID](id)
	_, outcome, err := a.Post(ctx, channel, nonce, message)
	return channel, outcome, err
}
