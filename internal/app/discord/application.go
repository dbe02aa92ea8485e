package discord

import (
	"context"
	"fmt"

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

// InviteURL returns the link that adds the bot to a server.
func (a *Application) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d",
		a.ID, interaction.InvitePermissions)
}
