package bottest

import (
	"sync"

	"clocksbot/internal/draw"
)

// emojiImages are drawn once for all worlds.
var emojiImages = sync.OnceValue(func() map[string][]byte {
	images := map[string][]byte{}
	for _, name := range draw.EmojiNames() {
		images[name] = draw.PNG(draw.Emoji(name))
	}
	return images
})

// UploadEmojis gives the application the emojis that it lacks, so that games have
// pictures. That takes no time on the clock. A world starts with none.
func (w *World) UploadEmojis() {
	w.T.Helper()
	w.Discord.AddEmojis(emojiImages())
	w.listEmojis()
}

func (w *World) listEmojis() {
	w.T.Helper()
	_, _, err := w.App.MissingEmojis(w.T.Context())
	w.Check(err)
}
