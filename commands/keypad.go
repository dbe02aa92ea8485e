package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

var verbActions = map[interaction.Verb]game.Action{
	interaction.VerbUndo: game.Undo, interaction.VerbHint: game.Hint,
	interaction.VerbRestart: game.Restart, interaction.VerbConfirm: game.GiveUp,
}

// step handles the buttons that add to a game's log.
func (b *Bot) step(ctx context.Context, c *call) (interaction.Response, error) {
	action, named := verbActions[c.press.Verb]
	if !named {
		action = game.Press(c.press.Move)
	}
	if isCoop := c.press.Seen != solver.Solved; isCoop {
		if err := b.remember(ctx, c); err != nil {
			return refuse(err)
		}
	}
	g, err := b.apply(ctx, c, c.press.Target, c.act(action, c.press.Seen))
	return b.updateGame(ctx, c, render.GameView{Game: g}, err)
}

// redraw handles the buttons that only change the picture: Give up, Cancel and Review.
func (b *Bot) redraw(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.store.Game(ctx, c.press.Target)
	switch {
	case err != nil:
		return refuse(err)
	case c.press.Verb == interaction.VerbGiveUp:
		err = g.Admits(c.act(game.GiveUp, c.press.Seen))
		return b.updateGame(ctx, c, render.GameView{Game: g, Confirming: err == nil}, err)
	case !g.IsOpenTo(c.User.ID):
		return refuse(game.ErrNotYours)
	}
	return b.updateGame(ctx, c, render.GameView{Game: g}, nil)
}

func (c *call) act(action game.Action, seen solver.Board) game.Act {
	return game.Act{Action: action, By: c.User, Moderator: c.Permissions.Lacks(interaction.ManageMessages) == 0, Seen: seen, At: c.now}
}

// apply stores an act, and returns the game as it then stands, even if the act is refused.
func (b *Bot) apply(ctx context.Context, c *call, id game.ID, act game.Act) (game.Game, error) {
	return b.store.UpdateGame(ctx, id, c.ID, func(g game.Game) (game.Game, error) {
		if g.Mode != game.Coop {
			g.Channel = c.Channel
		}
		return g.Apply(act)
	})
}

// updateGame redraws the pressed message. A refusal is redrawn too if it shows
// that the player's picture was out of date.
func (b *Bot) updateGame(ctx context.Context, c *call, view render.GameView, refusal error) (interaction.Response, error) {
	stale := errors.Is(refusal, game.ErrOutdated) || errors.Is(refusal, game.ErrOver) || errors.Is(refusal, game.ErrNothingToUndo)
	if refusal != nil && !stale {
		return refuse(refusal)
	}
	view.Now = c.now
	printer := b.gamePrinter(c, view.Game)
	message, err := b.drawGame(ctx, printer, view)
	if err != nil {
		return refuse(err)
	}
	response := update(message)
	if view.Game.Status(c.now) == game.Playing {
		response.Newer = b.newerPicture(printer, view.Game.ID, len(view.Game.Log))
	}
	return response, refusal
}

// newerPicture returns a Response.Newer for a picture of a game's first steps.
func (b *Bot) newerPicture(printer *render.Printer, id game.ID, shown int) func(context.Context) (*interaction.Message, error) {
	return func(ctx context.Context) (*interaction.Message, error) {
		if steps, err := b.store.Steps(ctx, id); err != nil || steps <= shown {
			return nil, err
		}
		g, err := b.store.Game(ctx, id)
		if err != nil {
			return nil, err
		}
		shown = len(g.Log)
		message, err := b.drawGame(ctx, printer, render.GameView{Game: g, Now: b.now()})
		return &message, err
	}
}
