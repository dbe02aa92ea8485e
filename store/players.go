package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// loadPlayer returns a blank player for one who is not stored.
func loadPlayer(db sqldb.Reader, v game.Variant, id game.UserID, now time.Time) (game.Player, error) {
	type row struct {
		game.Player
		game.Summary
		LastResult game.Puzzle
	}
	r := row{Player: game.Player{ID: id, Variant: v}}
	found, err := sqldb.Get(db, &r, `SELECT zone, unlisted, text_look FROM players WHERE user_id = $1`, id)
	if err != nil || !found {
		return r.Player, err
	}
	latest := game.LatestPuzzle(now)
	_, err = sqldb.Get(db, &r, `
		SELECT opened, earliest AS floor, played, solved, crowns, points, streak, best_streak, freezes, through, recent,
			over_1 AS "over.0", over_2 AS "over.1", over_3 AS "over.2", over_4 AS "over.3", over_more AS "over.4",
			COALESCE((SELECT MIN(puzzle) FROM results WHERE user_id = $1 AND variant = $2), 0) AS first,
			COALESCE((SELECT MAX(puzzle) FROM results WHERE user_id = $1 AND variant = $2 AND puzzle <= $3), 0) AS last_result
		FROM summaries WHERE user_id = $1 AND variant = $2`, id, v, latest)
	p := r.Player
	p.Summary = r.Summary
	if err == nil && (max(p.Opened, p.Floor) > latest || p.Summary.Through != r.LastResult) {
		p, err = asOf(db, p, latest)
	}
	if err != nil {
		return p, err
	}
	unfinished, err := unfinishedDailies(db, p)
	return p.WithUnfinished(unfinished, now), err
}

// asOf returns the player without what they did while the clock was ahead. It deletes nothing, because the present
// clock may be the wrong one. A puzzle that they played early counts when its day comes.
func asOf(db sqldb.Reader, p game.Player, latest game.Puzzle) (_ game.Player, err error) {
	if p.Floor > latest {
		p.Floor = 0
	}
	if p.Opened > latest {
		_, err = sqldb.Get(db, &p.Opened, `SELECT COALESCE(MAX(puzzle), 0) FROM games WHERE owner_id = $1 AND puzzle <= $2 AND `+isDaily(p.Variant), p.ID, latest)
	}
	if err != nil {
		return p, err
	}
	results, err := loadResults(db, p.Variant, p.ID, latest)
	p.Summary = game.Summarize(results)
	return p, err
}

func unfinishedDailies(db sqldb.Reader, p game.Player) ([]game.Game, error) {
	return sqldb.List[game.Game](db, selectGames+`WHERE owner_id = $1 AND ended = 0 AND `+isDaily(p.Variant), p.ID)
}

// Player returns a player with their standing in a variant's daily. They are blank if they are not stored.
func (s *Store) Player(ctx context.Context, v game.Variant, id game.UserID, now time.Time) (game.Player, error) {
	return loadPlayer(s.read(ctx, "load player"), v, id, now)
}

// PrefersText reports whether a player has chosen the text style.
func (s *Store) PrefersText(ctx context.Context, id game.UserID) (bool, error) {
	return sqldb.One[bool](s.read(ctx, "load look"), `SELECT text_look FROM players WHERE user_id = $1`, id)
}

// UpdatePlayer calls rule with the player's state in each of the variants, and saves the settings and
// new games that it returns. The returned player is for the first variant. If the player moves to a zone
// further west, their open dailies get that zone's later deadline.
func (s *Store) UpdatePlayer(ctx context.Context, variants []game.Variant, id game.UserID, now time.Time,
	rule func(game.Player) (game.Player, []game.Game, error),
) (p game.Player, opened []game.Game, err error) {
	err = s.write(ctx, "save player", func(db *sqldb.Session) error {
		if err := lockPlayer(db, id); err != nil {
			return err
		}
		opened = nil
		var wasUnlisted bool
		for _, v := range slices.Backward(variants) {
			before, err := loadPlayer(db, v, id, now)
			if err != nil {
				return err
			}
			var games []game.Game
			if p, games, err = rule(before); err != nil {
				return err
			}
			if games, err = withoutSeen(db, games); err != nil {
				return err
			}
			if err := saveStanding(db, before, p, games, now); err != nil {
				return err
			}
			opened, wasUnlisted = append(games, opened...), before.Unlisted
		}
		update := func() error {
			return db.Exec(`UPDATE players SET zone = $2, unlisted = $3, text_look = $4 WHERE user_id = $1`, id, p.Zone.Name(), p.Unlisted, p.TextLook)
		}
		if p.Unlisted != wasUnlisted {
			return changeListing(db, everywhere, id, news.EditNames, update)
		}
		return update()
	})
	return p, opened, err
}

func saveStanding(db *sqldb.Session, before, p game.Player, opened []game.Game, now time.Time) error {
	for _, g := range opened {
		// It may have been opened under a clock that was ahead.
		found, err := sqldb.One[bool](db, `SELECT 1 FROM games WHERE owner_id = $1 AND puzzle = $2 AND `+isDaily(p.Variant), g.Owner, g.Puzzle)
		if err == nil && !found {
			err = insertGame(db, g)
		}
		if err != nil {
			return err
		}
	}
	if p.Zone.Name() != before.Zone.Name() {
		if err := extendDeadlines(db, p, now); err != nil {
			return err
		}
	}
	if p.Opened == before.Opened && p.Floor == before.Floor {
		return nil
	}
	return db.Exec(`
		INSERT INTO summaries (user_id, variant, opened, earliest) VALUES ($1, $2, $3, $4)
		ON CONFLICT (user_id, variant) DO UPDATE SET opened = $3, earliest = $4`, before.ID, before.Variant, p.Opened, p.Floor)
}

func extendDeadlines(db *sqldb.Session, p game.Player, now time.Time) error {
	unfinished, err := unfinishedDailies(db, p)
	for _, g := range unfinished {
		if g, extended := p.Extend(g, now); extended && err == nil {
			err = saveDeadline(db, g)
		}
	}
	return err
}

// DeletePlayer removes a player's id and name from every table.
func (s *Store) DeletePlayer(ctx context.Context, id game.UserID, now time.Time) error {
	return s.write(ctx, "delete player", func(db *sqldb.Session) error {
		db.Erases = true
		if err := lockAllOf(db, id); err != nil {
			return err
		}
		if err := markSeen(db, id, now); err != nil {
			return err
		}
		return changeListing(db, everywhere, id, news.EditNames, func() error {
			for _, t := range slices.Backward(schema.Tables()) {
				if err := db.ExecAll(sqldb.Args{id}, t.Erase...); err != nil {
					return err
				}
			}
			return nil
		})
	})
}
