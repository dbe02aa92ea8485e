package commands

import (
	"cmp"
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) coop(ctx context.Context, c *call) (interaction.Response, error) {
	if err := c.needAudience(); err != nil {
		return fail(err)
	}
	g, err := b.newGame(ctx, c, game.Coop)
	if err != nil {
		return fail(err)
	}
	if !c.has("board") && !c.has("keys") {
		g.Run = game.NewRun(g.Difficulty)
	} else if err := b.refuseContested(ctx, c, g.Position()); err != nil {
		return fail(err)
	}
	return b.start(ctx, c, g)
}

// needAudience refuses a game for several people where nobody else would see it.
func (c *call) needAudience() error {
	switch {
	case c.Guild == 0:
		return game.Refuse("refuse.needs_server")
	case c.NotInstalled && c.Permissions.Lacks(interaction.UseExternalApps) != 0:
		return game.Refuse("refuse.unseen")
	}
	return nil
}

// refuseContested refuses to play a board in public if that would spoil it for somebody.
func (b *Bot) refuseContested(ctx context.Context, c *call, deal game.Deal) error {
	if contested, err := b.isContested(ctx, c, deal); contested || err != nil {
		return cmp.Or(err, game.Refuse("refuse.current_puzzle"))
	}
	return nil
}

func (b *Bot) nextBoard(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.Store.CreateNextBoard(ctx, c.click.Target, func(g game.Game) (game.Game, error) {
		if err := c.mayActIn(g); err != nil {
			return g, err
		}
		return g.NextBoard(b.IntN, c.now)
	})
	return b.updateGame(ctx, c, render.GameView{Game: g}, err)
}

// askChannel takes the question off the player's own game, and posts its position as a co-op game.
func (b *Bot) askChannel(ctx context.Context, c *call) (interaction.Response, error) {
	own, err := b.gameToPost(ctx, c, game.Game.CanAsk)
	if err != nil {
		return fail(err)
	}
	for _, deal := range []game.Deal{own.ReviewedDeal(), own.Position()} {
		if err := cmp.Or(b.refuseSpoiler(ctx, c, deal), b.refuseContested(ctx, c, deal)); err != nil {
			return fail(err)
		}
	}
	if err := b.Store.ClaimShare(ctx, own, c.Channel, c.ID, game.Refuse("refuse.already_asked")); err != nil {
		return fail(err)
	}
	asked, err := b.Store.CreateAsked(ctx, own.ID, own.Ask(c.origin()))
	if err != nil {
		return fail(err)
	}
	response, err := b.updateGame(ctx, c, render.GameView{Game: own}, nil)
	if err != nil {
		return fail(err)
	}
	return b.followWithGame(ctx, c, response, asked)
}

// gameToPost returns the button's game, if it is the asker's and may be posted here in some way.
func (b *Bot) gameToPost(ctx context.Context, c *call, may func(game.Game, time.Time) bool) (game.Game, error) {
	g, err := b.Store.Game(ctx, c.click.Target)
	switch {
	case err != nil:
		return g, err
	case g.Owner != c.User.ID:
		return g, game.ErrNotYours
	case !may(g, c.now):
		return g, game.Refuse("refuse.cannot_post")
	}
	if err := c.needAudience(); err != nil {
		return g, err
	}
	return g, b.remember(ctx, c) // The post shows their name.
}

// showAfresh answers with a new message of a game. A shared game moves there, so that the channel never has two that disagree.
func (b *Bot) showAfresh(ctx context.Context, c *call, view render.GameView) (_ interaction.Response, err error) {
	if view.Game.Kind().Shared {
		if view.Game, err = b.Store.MoveGame(ctx, view.Game.ID, c.ID); err != nil {
			return fail(err)
		}
	}
	return b.showGame(ctx, c, view)
}

// postedBy returns the [game.Game.PostedBy] of the game when the pressed message was drawn.
func (c *call) postedBy() game.ID {
	latest := c.click.PostedBy
	for _, id := range c.OnButtons {
		click, _ := interaction.ParseClick(id)
		latest = max(latest, click.PostedBy)
	}
	return latest
}
