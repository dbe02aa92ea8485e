package bottest

import (
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// SeedSolves has each user solve today's daily with the given score over par. It goes straight
// to the store, for tests that need more players than there is time to play.
func (w *World) SeedSolves(users []discordtest.User, over int) {
	w.T.Helper()
	var solving errgroup.Group
	solving.SetLimit(16)
	for _, u := range users {
		solving.Go(func() error { return w.seedSolve(u, over, w.Now()) })
	}
	w.Check(solving.Wait())
}

func (w *World) seedSolve(u discordtest.User, over int, now time.Time) error {
	ctx, person := w.T.Context(), game.Person{ID: game.UserID(u.ID), Name: u.Name}
	origin := game.Origin{ID: game.ID(u.ID + now.Unix()<<20), Owner: person.ID, StartedAt: now}
	_, opened, err := w.Store.UpdatePlayer(ctx, []game.Variant{game.Classic}, person.ID, now, func(p game.Player) (game.Player, []game.Game, error) {
		p, games := p.OpenToday(origin)
		return p, games, nil
	})
	if err != nil {
		return err
	}
	// One step carries the whole log, since only the result matters.
	_, err = w.Store.UpdateGame(ctx, origin.ID, origin.ID, func(g game.Game) (game.Game, error) {
		for range over {
			g.Log += game.Log(game.Press(1)) + game.Log(game.Undo)
		}
		for _, move := range solver.Solve(opened[0].Start).Moves() {
			g.Log += game.Log(game.Press(move))
		}
		return g, nil
	})
	if err != nil {
		return err
	}
	return w.Store.RememberMember(ctx, game.GuildID(u.Guild), person)
}
