package discord

import (
	"context"
	"encoding/json"
	"net/http"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// Discord's codes for a user who takes no direct messages from the bot.
const (
	codeClosedDMs      = 50007
	codeNoMutualServer = 50278
)

// SendDM opens the bot's direct messages with a user, and sends one as [Application.Post] does.
func (a *Application) SendDM(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, game.PostOutcome, error) {
	type recipient struct {
		ID game.UserID `json:"recipient_id,string"`
	}
	var channel struct {
		ID game.ChannelID `json:"id,string"`
	}
	answer, err := a.client.call(ctx, http.MethodPost, "users/@me/channels", jsonPayload(recipient{user}))
	if err == nil {
		err = json.Unmarshal(answer, &channel)
	}
	if meansClosed(err) {
		return 0, game.NoPermission, err
	}
	if err != nil {
		return 0, game.Unsent, err
	}
	outcome, err := a.Post(ctx, channel.ID, nonce, message)
	return channel.ID, outcome, err
}

func meansClosed(err error) bool {
	return refusal(err).code == codeClosedDMs || refusal(err).code == codeNoMutualServer
}
