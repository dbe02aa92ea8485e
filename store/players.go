package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// loadPlayer returns a blank player for one who is not stored.
func loadPlayer(db *sqldb.Session, v game.Variant, id game.UserID, now time.Time) (game.Player, error) {
	p := game.Player{ID: id, Variant: v}
	found, err := db.Get(`SELECT zone, unlisted, text_look FROM players WHERE user_id = $1`, sqldb.Args{id}, (*zoneName)(&p.Zone), &p.Unlisted, &p.TextLook)
	if err != nil || !found {
		return p, err
	}
	var lastResult game.Puzzle
	latest := game.LatestPuzzle(now)
	_, err = db.Get(`
		SELECT `+summaryColumns+`, opened, earliest, COALESCE((SELECT MIN(puzzle) FROM results WHERE user_id = $1 AND variant = $3), 0),
			COALESCE((SELECT MAX(puzzle) FROM results WHERE user_id = $1 AND variant = $3 AND puzzle <= $2), 0)
		FROM summaries WHERE user_id = $1 AND variant = $3`, sqldb.Args{id, latest, v}, append(summaryFields(&p.Summary), &p.Opened, &p.Floor, &p.First, &lastResult)...)
	if err == nil && (max(p.Opened, p.Floor) > latest || p.Summary.Through != lastResult) {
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
func asOf(db *sqldb.Session, p game.Player, latest game.Puzzle) (_ game.Player, err error) {
	if p.Floor > latest {
		p.Floor = 0
	}
	if p.Opened > latest {
		_, err = db.Get(`SELECT COALESCE(MAX(puzzle), 0) FROM games WHERE owner_id = $1 AND puzzle <= $2 AND `+isDaily(p.Variant), sqldb.Args{p.ID, latest}, &p.Opened)
	}
	if err != nil {
		return p, err
	}
	results, err := loadResults(db, p.Variant, p.ID, latest)
	p.Summary = game.Summarize(results)
	return p, err
}

func unfinishedDailies(db *sqldb.Session, p game.Player) ([]game.Game, error) {
	return sqldb.List(db, selectGames+`WHERE owner_id = $1 AND ended = 0 AND `+isDaily(p.Variant), sqldb.Args{p.ID}, gameFields)
}

// Player returns a player with their standing in a variant's daily. They are blank if they are not stored.
func (s *Store) Player(ctx context.Context, v game.Variant, id game.UserID, now time.Time) (p game.Player, err error) {
	err = s.read(ctx, "load player", func(db *sqldb.Session) error {
		p, err = loadPlayer(db, v, id, now)
		return err
	})
	return p, err
}

// PrefersText reports whether a player has chosen the text style.
func (s *Store) PrefersText(ctx context.Context, id game.UserID) (text bool, err error) {
	err = s.read(ctx, "load look", func(db *sqldb.Session) error {
		_, err := db.Get(`SELECT text_look FROM players WHERE user_id = $1`, sqldb.Args{id}, &text)
		return err
	})
	return text, err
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
			if err := saveStanding(db, before, p, games, now); err != nil {
				return err
			}
			opened, wasUnlisted = append(games, opened...), before.Unlisted
		}
		save := func() error {
			return db.Exec(`UPDATE players SET zone = $2, unlisted = $3, text_look = $4 WHERE user_id = $1`, id, p.Zone.Name(), p.Unlisted, p.TextLook)
		}
		if p.Unlisted != wasUnlisted {
			return changeListing(db, everywhere, id, save)
		}
		return save()
	})
	return p, opened, err
}

func saveStanding(db *sqldb.Session, before, p game.Player, opened []game.Game, now time.Time) error {
	for _, g := range opened {
		var early game.ID // It may have been opened under a clock that was ahead.
		found, err := db.Get(`SELECT id FROM games WHERE owner_id = $1 AND puzzle = $2 AND `+isDaily(p.Variant), sqldb.Args{g.Owner, g.Puzzle}, &early)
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
func (s *Store) DeletePlayer(ctx context.Context, id game.UserID) error {
	return s.write(ctx, "delete player", func(db *sqldb.Session) error {
		db.Erases = true
		if err := lockAllOf(db, id); err != nil {
			return err
		}
		return changeListing(db, everywhere, id, func() error {
			for _, t := range slices.Backward(schema.Tables()) {
				if err := db.ExecAll(sqldb.Args{id}, t.Erase...); err != nil {
					return err
				}
			}
			return nil
		})
	})
}
