package web

import (
	"net/http"
	"strconv"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
)

// Assets makes the bot's replies use the drawn clocks and keys, and commands that can be
// clicked. The page finds them by name, so their ids do not matter.
func Assets() interaction.Assets {
	all := interaction.Assets{Emojis: map[string]string{}, Commands: map[string]string{"clocks": "1", "clocks-admin": "2"}}
	for i, name := range draw.EmojiNames() {
		all.Emojis[name] = strconv.Itoa(i + 1)
	}
	return all
}

func serveEmoji(w http.ResponseWriter, r *http.Request) {
	picture := draw.Emoji(r.PathValue("name"))
	if picture == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=86400")
	_, _ = w.Write(draw.PNG(picture)) // The tab may have been closed.
}

// altText describes an emoji by its name: "A 9" for a face, and "ABDE" for a key.
func altText(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, "key_"), "_", " ")
}

func isKey(name string) bool { return strings.HasPrefix(name, "key_") }
