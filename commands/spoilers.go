package commands

import (
	"cmp"
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// readBoard reads the typed board and keys. Every command uses it, so none can reveal the
// answer to the asker's own daily, race, rated board or sprint, or to a run's board here.
func (b *Bot) readBoard(ctx context.Context, c *call) (q game.Query, err error) {
	if q.Keypad, err = c.keypad(); err != nil {
		return q, err
	}
	if q.Board, q.Notation, err = solver.Parse(c.Text("board"), c.notation()); err != nil {
		return q, err
	}
	return q, b.refuseSpoiler(ctx, c, q.Deal)
}

// checkPlayable refuses a board that is already solved, or that its keys cannot solve.
func checkPlayable(deal game.Deal) error {
	switch deal.Par() {
	case 0:
		return game.Refuse("refuse.already_solved")
	case -1:
		return game.Refuse("refuse.unsolvable")
	}
	return nil
}

func (b *Bot) refuseSpoiler(ctx context.Context, c *call, deal game.Deal) error {
	if spoiled, err := b.Store.IsRunSpoiledBy(ctx, c.Guild, deal); spoiled || err != nil {
		return cmp.Or(err, game.Refuse("refuse.spoils_run"))
	}
	games, err := b.Store.ContestedGames(ctx, c.User.ID, c.now)
	if err != nil {
		return err
	}
	return b.refuseSpoilerOf(ctx, c, deal, games)
}

func (b *Bot) refuseSpoilerOf(ctx context.Context, c *call, deal game.Deal, games []game.Game) error {
	for _, g := range games {
		if !g.IsSpoiledBy(deal) {
			continue
		}
		if g.Race == 0 {
			return g.Kind().Guard
		}
		race, err := b.Store.Race(ctx, g.Race)
		if err != nil {
			return err
		}
		if race.HidesSolution(g, c.now) {
			return g.Kind().Guard
		}
	}
	return nil
}

// isContested reports whether the deal gives away today's puzzle in any zone, anybody's open race, or an open challenge here.
func (b *Bot) isContested(ctx context.Context, c *call, deal game.Deal) (bool, error) {
	contested := game.CurrentDeals(c.now)
	races, err := b.Store.RacesSpoiledBy(ctx, c.Guild, deal)
	for _, race := range races {
		if race.Phase(c.now) != game.Closed {
			contested = append(contested, race.Deal())
		}
	}
	return slices.ContainsFunc(contested, func(d game.Deal) bool { return d.IsSpoiledBy(deal) }), err
}
