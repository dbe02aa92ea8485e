package discord

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
)

// An Application is the bot's entry in the developer portal, with the means to act as it.
type Application struct {
	ID          int64  `json:"id,string"`
	Name        string `json:"name"`
	PublicKey   string `json:"verify_key"`
	EndpointURL string `json:"interactions_endpoint_url"`
	Portal

	client *Client
	assets *assetStore

	logEmojisPresent func() // It logs only the first time.
}

// Application fetches the token's application. It fails with [ErrBadToken] for a wrong token.
func (c *Client) Application(ctx context.Context) (*Application, error) {
	app, err := get[Application](ctx, c, "applications/@me")
	if err != nil {
		return nil, err
	}
	app.client, app.assets = c, &assetStore{}
	app.logEmojisPresent = sync.OnceFunc(func() { c.hold.log.Info("all emojis present") })
	return &app, nil
}

// InviteURL returns the link that adds the bot to a server.
func (a *Application) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d",
		a.ID, interaction.InvitePermissions)
}

// UserInstallURL returns the link that adds the commands to a person's account, or "" if the portal does not allow that.
func (a *Application) UserInstallURL() string {
	if !a.AllowsUserInstalls() {
		return ""
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&integration_type=%d&scope=applications.commands", a.ID, installedByUsers)
}

// MissingEmojis asks Discord which emojis it lacks, and brings [Application.Assets] up to date. It makes one
// attempt. If that fails, wait is how long Discord asked the bot to wait, or zero.
func (a *Application) MissingEmojis(ctx context.Context) (missing []string, wait time.Duration, err error) {
	type emojiList struct {
		Items []wireAsset `json:"items"`
	}
	list, err := getOnce[emojiList](ctx, a.client, a.emojis())
	if err != nil {
		return nil, refusal(err).retryAfter, fmt.Errorf("list emojis: %w", err)
	}
	ids, usable := idsByName(list.Items), map[string]string{}
	for _, name := range draw.EmojiNames() {
		if ids[name] == "" {
			missing = append(missing, name)
		} else {
			usable[name] = ids[name]
		}
	}
	if len(missing) > 0 && slices.Contains(draw.ClassicEmojiNames(), missing[0]) { // Those come first.
		usable = nil
	}
	a.assets.setEmojis(usable)
	if len(missing) == 0 {
		a.logEmojisPresent()
	}
	return missing, 0, nil
}

// UploadEmoji makes one attempt, which may have taken effect although it failed.
// wait is as for [Application.MissingEmojis].
func (a *Application) UploadEmoji(ctx context.Context, name string, png []byte) (wait time.Duration, err error) {
	type upload struct {
		Name  string `json:"name"`
		Image string `json:"image"`
	}
	body := jsonPayload(upload{name, dataURI(png)})
	if _, err := a.client.call(ctx, http.MethodPost, a.emojis(), body); err != nil {
		return refusal(err).retryAfter, fmt.Errorf("upload emoji %s: %w", name, err)
	}
	return 0, nil
}

func dataURI(png []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
}

func (a *Application) emojis() string { return fmt.Sprintf("applications/%d/emojis", a.ID) }
