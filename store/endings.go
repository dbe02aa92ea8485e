package store

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// endingListeners are called at the end of every game, in the transaction that
// stores it. Each ignores the games that do not concern it.
var endingListeners = []func(*sqldb.Session, game.Ending) error{recordResult, recordProgress, recordSprint, reviseRace}

// endIfOver is the one way in which a game ends. It is called within writeGame.
func endIfOver(db *sqldb.Session, g game.Game, now time.Time) (game.Game, error) {
	ending, over := g.Ending(now)
	if !over {
		return g, nil
	}
	if err := lockAround(db, g, takeIfFree); err != nil {
		return g, err
	}
	if err := db.Exec(`UPDATE games SET ended = 1, ranked = $2 WHERE id = $1`, g.ID, ending.Game.IsKept()); err != nil {
		return g, err
	}
	for _, listen := range endingListeners {
		if err := listen(db, ending); err != nil {
			return g, err
		}
	}
	return ending.Game, nil
}

// overdueBatch bounds one call of [Store.EndOverdueGames], so that a backlog holds up nothing else.
const overdueBatch = 200

// EndOverdueGames stores the endings of games whose time has run out, the latest first.
func (s *Store) EndOverdueGames(ctx context.Context, now time.Time) error {
	overdue, err := sqldb.List[game.ID](s.read(ctx, "list overdue games"),
		`SELECT id FROM games WHERE ended = 0 AND `+isOverdue("$1")+` ORDER BY deadline_at DESC LIMIT $2`, now, overdueBatch)
	for _, id := range overdue {
		_, err := s.writeGame(ctx, "end game", id, func(db *sqldb.Session, g game.Game) (game.Game, error) { return endIfOver(db, g, now) })
		if err != nil && !errors.Is(err, game.ErrGameGone) {
			return err
		}
	}
	return err
}
