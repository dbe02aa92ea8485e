package commands

import (
	"context"

	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
)

// Delivered takes a transport's report of what became of a response. It is an [interaction.Reporter].
func (b *Bot) Delivered(ctx context.Context, req interaction.Request, d interaction.Delivery) {
	var err error
	switch {
	case !d.Shown:
		c := b.newCall(req)
		if r, _ := b.resolve(c); r.lost != nil {
			err = r.lost(b, ctx, c)
		}
	case d.Shows.Topic != "":
		err = b.Store.MessageShown(ctx, d.Shows, live.Address{Token: req.Token, MessageID: d.MessageID})
	case d.Ranks != nil:
		err = b.Store.MembersShown(ctx, *d.Ranks, b.Now())
	}
	if err != nil {
		b.Log.WarnContext(ctx, "delivery not recorded", "interaction", req.ID, "error", err)
	}
}

// Redraw draws the subject of a live message as it stands now.
func (b *Bot) Redraw(ctx context.Context, shown live.Stamp) (interaction.Message, live.Stamp, error) {
	if shown.Topic == live.Race {
		return b.redrawRace(ctx, shown)
	}
	return b.redrawGame(ctx, shown)
}
