package store

import (
	"clocksbot/internal/game"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// migrate brings a store to the latest format. It first tells before the format that the store has, which is zero for a new one.
func migrate(db *sqldb.Session, before func(format int) error) error {
	format, err := schema.Lock(db)
	if err != nil {
		return err
	}
	if err := before(format); err != nil {
		return err
	}
	if err := schema.Migrate(db, format, schema.Latest()); err != nil || format >= 16 {
		return err
	}
	return closeDecidedBoards(db)
}

// closeDecidedBoards is the part of migration 16 that needs the rules. An older version that knew nothing of ratings
// may have played a rated board to its end. If that board has a verdict it is rated now, and otherwise it is dropped.
func closeDecidedBoards(db *sqldb.Session) error {
	boards, err := sqldb.List[game.Game](db, selectGames+`WHERE id IN (SELECT open_game_id FROM ratings) AND (log <> '' OR ended = 1)`)
	if err != nil {
		return err
	}
	for _, g := range boards {
		switch {
		case g.Verdict() != game.Undecided:
			err = rateBoard(db, g)
		case g.Ended:
			err = db.ExecAll(sqldb.Args{g.ID}, `UPDATE games SET ranked = 0 WHERE id = $1`, `UPDATE ratings SET open_game_id = 0 WHERE open_game_id = $1`)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
