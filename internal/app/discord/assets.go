package discord

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"sync"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
)

// An assetStore holds what this process last learnt of the application's assets.
type assetStore struct {
	mu      sync.RWMutex
	current interaction.Assets
}

func (s *assetStore) setEmojis(ids map[string]string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current.Emojis = ids
}

// setCommands ignores an empty list, which is the answer when commands are withdrawn from their old place.
func (s *assetStore) setCommands(commands []wireAsset) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(commands) > 0 {
		s.current.Commands = idsByName(commands)
	}
}

// A wireAsset is a command, an emoji or anything else that Discord gives an id.
type wireAsset struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func idsByName(assets []wireAsset) map[string]string {
	ids := make(map[string]string, len(assets))
	for _, asset := range assets {
		ids[asset.Name] = asset.ID
	}
	return ids
}

// Assets returns the ids of the commands last registered or listed, and those of the emojis
// if all were there at the last listing and Discord has refused none since.
func (a *Application) Assets() interaction.Assets {
	a.assets.mu.RLock()
	defer a.assets.mu.RUnlock()
	return a.assets.current
}

// MissingEmojis asks Discord which emojis it lacks, and brings [Application.Assets] up to date. It makes one
// attempt. If that fails, wait is how long Discord asked the bot to wait, or zero.
func (a *Application) MissingEmojis(ctx context.Context) (missing []string, wait time.Duration, err error) {
	type emojiList struct {
		Items []wireAsset `json:"items"`
	}
	list, err := getOnce[emojiList](ctx, a.client, a.emojis())
	if err != nil {
		return nil, RetryAfter(err), fmt.Errorf("list emojis: %w", err)
	}
	ids := idsByName(list.Items)
	for _, name := range draw.EmojiNames() {
		if ids[name] == "" {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		ids = nil
	}
	a.assets.setEmojis(ids)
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
		return RetryAfter(err), fmt.Errorf("upload emoji %s: %w", name, err)
	}
	return 0, nil
}

func dataURI(png []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
}

func (a *Application) emojis() string { return fmt.Sprintf("applications/%d/emojis", a.ID) }
