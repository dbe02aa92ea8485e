package discord

import (
	"slices"

	"clocksbot/internal/interaction"
)

// send is the way out for every message that does not go inline. It attaches the
// file, and if Discord refuses a message that has a plain form, sends that instead.
func (a *Application) send(m interaction.Message, encode encoding, request func(payload) ([]byte, error)) ([]byte, error) {
	answer, err := request(attach(encode(m), m.File))
	if m.Plain == nil || refusal(err).code != codeInvalidBody {
		return answer, err
	}
	a.assets.setEmojis(nil) // The next listing finds out which are gone.
	plain := m.Plain()
	plain.Private = m.Private
	return request(attach(encode(plain), plain.File))
}

// fitsInline reports whether a message may be the body of the endpoint's answer,
// which carries no file, and whose refusal nobody hears of.
func fitsInline(m interaction.Message) bool {
	return m.File == nil && m.Plain == nil && !slices.ContainsFunc(m.Rows, func(row []interaction.Button) bool {
		return slices.ContainsFunc(row, func(b interaction.Button) bool { return b.EmojiID != "" })
	})
}
