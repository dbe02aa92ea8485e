package commands

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

func (b *Bot) press(ctx context.Context, c *call) (interaction.Response, error) {
	return b.act(ctx, c, game.Press(c.click.Move))
}

func tool(action game.Action) handler {
	return func(b *Bot, ctx context.Context, c *call) (interaction.Response, error) { return b.act(ctx, c, action) }
}

// act adds a step to the game that the button names.
func (b *Bot) act(ctx context.Context, c *call, action game.Action) (interaction.Response, error) {
	if showsName := c.click.Seen != solver.Solved; showsName {
		if err := b.remember(ctx, c); err != nil {
			return fail(err)
		}
	}
	g, err := b.apply(ctx, c, c.click.Target, c.act(action, c.click.Seen))
	return b.updateGame(ctx, c, render.GameView{Game: g, AskedForHint: action == game.Hint && err == nil}, err)
}

// askForHint takes a hint, unless that would lose a rated board or end a run. Then it asks first.
func (b *Bot) askForHint(ctx context.Context, c *call) (interaction.Response, error) {
	if g, err := b.Store.Game(ctx, c.click.Target); err == nil && c.mayActIn(g) == nil && g.HintWouldLose() {
		return b.updateGame(ctx, c, render.GameView{Game: g, ConfirmingHint: true, Asker: c.User}, nil)
	}
	return b.act(ctx, c, game.Hint)
}

func (b *Bot) crossOut(ctx context.Context, c *call) (interaction.Response, error) {
	var keys solver.KeySet
	for _, chosen := range c.Chosen {
		if !isWithin(chosen, 1, solver.MaxKeys) {
			return fail(game.ErrUnknown)
		}
		key, _ := strconv.Atoi(chosen) // It was checked just now.
		keys |= solver.SetOf(solver.Move(key))
	}
	g, err := b.Store.UpdateGame(ctx, c.click.Target, c.ID, func(g game.Game) (game.Game, error) {
		if err := c.mayActIn(g); err != nil {
			return g, err
		}
		return g.CrossOut(keys, c.now)
	})
	return b.updateGame(ctx, c, render.GameView{Game: g}, err)
}

func (b *Bot) askToGiveUp(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.Store.Game(ctx, c.click.Target)
	if err != nil {
		return fail(err)
	}
	err = cmp.Or(c.mayActIn(g), g.Admits(c.act(game.GiveUp, c.click.Seen)))
	return b.updateGame(ctx, c, render.GameView{Game: g, Confirming: err == nil}, err)
}

func (b *Bot) showAgain(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.Store.Game(ctx, c.click.Target)
	if err == nil {
		err = c.mayActIn(g)
	}
	return b.updateGame(ctx, c, render.GameView{Game: g}, err)
}

// reaches reports whether the game is the asker's, or is shared in the server where they ask.
func (c *call) reaches(g game.Game) bool {
	return g.IsOpenTo(c.User.ID) && (!g.Kind().Shared || g.Guild == c.Guild)
}

// mayActIn fails unless the asker reaches the game. For a shared game, they must not have pressed on a message that it has left.
func (c *call) mayActIn(g game.Game) error {
	switch {
	case !c.reaches(g):
		return game.ErrNotYours
	case g.PostedBy != 0 && c.Kind == interaction.KindButton && c.postedBy() != g.PostedBy:
		return game.ErrMoved
	}
	return nil
}

// markUnshown lets the player repeat a step whose answer never arrived, without its counting twice.
func (b *Bot) markUnshown(ctx context.Context, c *call) error {
	return b.Store.SetUnshown(ctx, c.click.Target, c.ID, true)
}

func (c *call) act(action game.Action, seen solver.Board) game.Act {
	return game.Act{Action: action, By: c.User, Moderator: c.isModerator(), Seen: seen, At: c.now, ID: c.ID, NextStep: c.nextStep()}
}

// nextStep returns the step that the pressed message was waiting for, or zero. The ids of its
// keys never change, so that quick taps work, and one of its other buttons gives the step.
func (c *call) nextStep() int {
	for _, id := range slices.Backward(c.OnButtons) {
		if click, err := interaction.ParseClick(id); err == nil && click.NextStep > 0 {
			return click.NextStep
		}
	}
	return 0
}

// apply stores a player's action, and returns the game as it then stands, even if the action is refused.
func (b *Bot) apply(ctx context.Context, c *call, id game.ID, act game.Act) (game.Game, error) {
	return b.Store.UpdateGame(ctx, id, c.ID, func(g game.Game) (game.Game, error) {
		if err := c.mayActIn(g); err != nil {
			return g, err
		}
		if !g.Kind().Shared {
			g.Channel = c.Channel
		}
		act.At = c.timeOf(g)
		return g.Apply(act)
	})
}

// timeOf is the present moment for a game: by Discord's clock if presses time it, and otherwise by the bot's.
func (c *call) timeOf(g game.Game) time.Time {
	if g.Kind().TimedByPresses {
		return c.ID.Time()
	}
	return c.now
}
