package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) stats(ctx context.Context, c *call) (interaction.Response, error) {
	person := c.User
	if c.has("user") {
		person = c.Options["user"].User
	}
	variant, err := c.dailyVariant()
	if err != nil {
		return fail(err)
	}
	player, err := b.Store.Player(ctx, variant, person.ID, c.now)
	if err != nil {
		return fail(err)
	}
	if player.Unlisted && person.ID != c.User.ID {
		return fail(game.Refuse("refuse.unlisted"))
	}
	if !player.Zone.IsSet() { // Use the server's zone, which they would get at their first daily.
		server, err := b.Store.Server(ctx, c.Guild)
		if err != nil {
			return fail(err)
		}
		player.Zone = server.Zone
	}
	view := render.StatsView{Person: person, Player: player, Now: c.now}
	if !c.has("variant") && c.click.Variant == game.Classic {
		wild, err := b.Store.Player(ctx, game.Wild, person.ID, c.now)
		if err != nil {
			return fail(err)
		}
		wild.Zone = player.Zone
		view.Others = []game.Player{wild}
	}
	if err := b.loadFeats(ctx, &view); err != nil {
		return fail(err)
	}
	private := c.Flag("private") || c.Kind == interaction.KindButton
	return c.replyAs(private, func(p *render.Printer) interaction.Message { return p.Stats(view) }), nil
}

// loadFeats adds the player's records, and what they have done outside the dailies.
func (b *Bot) loadFeats(ctx context.Context, v *render.StatsView) (err error) {
	if v.Rating, _, err = b.Store.Rating(ctx, v.Person.ID); err != nil {
		return err
	}
	if v.RacesWon, err = b.Store.RacesWon(ctx, v.Person.ID); err != nil {
		return err
	}
	v.BestSprints = map[game.Variant]int{}
	v.BestTimes = map[game.Variant]game.Seconds{}
	for _, variant := range game.DailyVariants() {
		if v.BestTimes[variant], err = b.Store.BestTime(ctx, variant, v.Person.ID); err != nil {
			return err
		}
		if v.BestSprints[variant], err = b.Store.BestSprint(ctx, variant, v.Person.ID, 0); err != nil {
			return err
		}
	}
	return nil
}
