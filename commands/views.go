package commands

import (
	"cmp"
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/render"
)

// showGame answers with a fresh copy of a game.
func (b *Bot) showGame(ctx context.Context, c *call, view render.GameView) (interaction.Response, error) {
	message, stamp, err := b.drawReply(ctx, c, view)
	if err != nil {
		return fail(err)
	}
	response := reply(message)
	if !stamp.Until.IsZero() {
		response.Shows = stamp
	}
	return response, nil
}

// followWithGame adds a fresh copy of a game to a response that updates a message.
func (b *Bot) followWithGame(ctx context.Context, c *call, response interaction.Response, g game.Game) (interaction.Response, error) {
	shown, err := b.showGame(ctx, c, render.GameView{Game: g})
	response.Messages, response.ThenShows = shown.Messages, shown.Shows
	return response, err
}

// updateGame redraws the pressed message. A refusal is redrawn too if it shows
// that the player's message was out of date.
func (b *Bot) updateGame(ctx context.Context, c *call, view render.GameView, refusal error) (_ interaction.Response, err error) {
	stale := errors.Is(refusal, game.ErrOutdated) || errors.Is(refusal, game.ErrOver) || errors.Is(refusal, game.ErrNothingToUndo)
	if refusal == nil || stale {
		if view.Game, err = b.Store.LatestBoard(ctx, view.Game); err != nil {
			return fail(err)
		}
		refusal = cmp.Or(c.mayActIn(view.Game), refusal) // A later board may have moved to another message.
	}
	switch {
	case errors.Is(refusal, game.ErrMoved):
		return update(b.Catalog.In(view.Game.Locale).Moved()), nil
	case refusal != nil && !stale:
		return fail(refusal)
	}
	message, stamp, err := b.drawReply(ctx, c, view)
	if err != nil {
		return fail(err)
	}
	response := update(message)
	response.Shows = stamp
	return response, refusal
}

// drawReply draws a game for the player who called, and says which state of it the message shows.
func (b *Bot) drawReply(ctx context.Context, c *call, view render.GameView) (interaction.Message, live.Stamp, error) {
	view.Now, view.HasAudience = c.timeOf(view.Game), c.Guild != 0
	if err := b.loadServerNews(ctx, c, &view); err != nil {
		return interaction.Message{}, live.Stamp{}, err
	}
	printer := b.gamePrinter(view.Game, c.Locale)
	message, err := b.drawGame(ctx, printer, view)
	return message, live.OfGame(view.Game, printer.Locale(), view.Now), err
}

func (b *Bot) redrawGame(ctx context.Context, shown live.Stamp) (interaction.Message, live.Stamp, error) {
	g, err := b.Store.Game(ctx, shown.ID)
	if err != nil {
		return interaction.Message{}, shown, err
	}
	latest, err := b.Store.LatestBoard(ctx, g)
	if err != nil {
		return interaction.Message{}, shown, err
	}
	now := b.Now()
	message, err := b.drawGame(ctx, b.gamePrinter(g, shown.Locale), render.GameView{Game: latest, Now: now})
	return message, live.OfGame(g, shown.Locale, now), err
}

// drawGame loads whatever else the game's message shows, such as its player or its race, and draws it.
func (b *Bot) drawGame(ctx context.Context, printer *render.Printer, view render.GameView) (interaction.Message, error) {
	for _, load := range []func(context.Context, *render.GameView) error{b.loadPlayer, b.loadRace, b.loadLessons, b.loadRating, b.loadBestSprint, b.loadGroup} {
		if err := load(ctx, &view); err != nil {
			return interaction.Message{}, err
		}
	}
	return printer.Game(view), nil
}

// loadPlayer adds the player to the view of a finished daily puzzle. For a past
// puzzle it also adds the next one that they have not solved.
func (b *Bot) loadPlayer(ctx context.Context, v *render.GameView) error {
	g := v.Game
	if g.Puzzle == 0 || g.Status(v.Now) == game.Playing {
		return nil
	}
	player, err := b.Store.Player(ctx, g.Variant, g.Owner, v.Now)
	if v.Player = &player; err != nil || g.Kind().Ranked {
		return err
	}
	solved, err := b.Store.SolvedPuzzles(ctx, g.Variant, g.Owner)
	v.NextPuzzle = game.NextUnsolved(solved, g.Puzzle, player.Today(v.Now))
	return err
}

// loadServerNews adds to a daily result how the others in this server have done. For
// an admin it adds the offer to turn the daily post on.
func (b *Bot) loadServerNews(ctx context.Context, c *call, v *render.GameView) (err error) {
	if c.Guild == 0 || !v.Game.Kind().Ranked || v.Game.Status(v.Now) == game.Playing || !v.Game.Counts(v.Now) {
		return nil
	}
	if v.Here, err = b.Store.TallyBeside(ctx, c.Guild, v.Game); err != nil {
		return err
	}
	v.OffersPost, err = b.offersPost(ctx, c)
	return err
}

// loadRace adds the race to a racer's copy that has ended.
func (b *Bot) loadRace(ctx context.Context, v *render.GameView) error {
	if v.Game.Race == 0 || v.Game.Status(v.Now) == game.Playing {
		return nil
	}
	race, err := b.Store.Race(ctx, v.Game.Race)
	v.Race = &race
	return err
}

// loadLessons adds the player's progress to a lesson, and to an ending, which may offer one.
func (b *Bot) loadLessons(ctx context.Context, v *render.GameView) (err error) {
	if v.Game.Lesson != 0 || v.Game.Status(v.Now) != game.Playing {
		v.SolvedLessons, err = b.Store.SolvedLessons(ctx, v.Game.Owner)
	}
	return err
}

// loadRating adds the player's rating to a rated board.
func (b *Bot) loadRating(ctx context.Context, v *render.GameView) (err error) {
	if v.Game.Kind().Rated {
		v.Rating, err = b.Store.RatingChange(ctx, v.Game)
	}
	return err
}

// loadBestSprint adds the player's best of their other sprints to one that has ended.
func (b *Bot) loadBestSprint(ctx context.Context, v *render.GameView) (err error) {
	if g := v.Game; g.Kind().Series && g.Status(v.Now) != game.Playing {
		v.BestSprint, err = b.Store.BestSprint(ctx, g.Variant, g.Owner, g.ID)
	}
	return err
}

// loadGroup adds to a co-op game the record that its run is up against, or the name of whoever asked for help.
func (b *Bot) loadGroup(ctx context.Context, v *render.GameView) (err error) {
	switch g := v.Game; {
	case g.Run.IsOn():
		v.Record, err = b.Store.Record(ctx, g.Guild, g.Variant)
	case g.Asked:
		asker := []game.Entry{{Person: game.Person{ID: g.Owner}}}
		err = b.Store.Name(ctx, g.Guild, asker)
		v.Asker = asker[0].Person
	}
	return err
}

// gamePrinter returns a printer in the style of the game's owner. A shared game also keeps the owner's language, whoever presses.
func (b *Bot) gamePrinter(g game.Game, locale string) *render.Printer {
	if g.Kind().Shared {
		locale = g.Locale
	}
	return b.Catalog.In(locale).With(b.look(g.TextLook, false))
}
