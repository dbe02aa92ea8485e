package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
)

// loadPlayer returns a blank player for one who is not stored.
func loadPlayer(db *session, id game.UserID, now time.Time) (game.Player, error) {
	p := game.Player{ID: id}
	found, err := db.get(`
		SELECT `+summaryColumns+`, zone, unlisted, text_look, opened, earliest,
			COALESCE((SELECT MIN(puzzle) FROM results WHERE user_id = $1), 0)
		FROM players WHERE user_id = $1`,
		args{id}, append(summaryFields(&p.Summary), (*zoneName)(&p.Zone), &p.Unlisted, &p.TextLook, &p.Opened, &p.Floor, &p.First)...)
	if err != nil || !found {
		return p, err
	}
	unfinished, err := unfinishedDailies(db, id)
	return p.WithUnfinished(unfinished, now), err
}

func unfinishedDailies(db *session, player game.UserID) ([]game.Game, error) {
	return list(db, selectGames+`WHERE owner_id = $1 AND ended = 0 AND `+isDaily, args{player}, gameFields)
}

// lockPlayer creates the player's row if need be, and locks it.
func lockPlayer(db *session, id game.UserID) error {
	var locked game.UserID
	const lock = `SELECT user_id FROM players WHERE user_id = $1 /* FOR UPDATE */`
	if found, err := db.get(lock, args{id}, &locked); err != nil || found {
		return err
	}
	return db.exec(`INSERT INTO players (user_id) VALUES ($1) ON CONFLICT (user_id) DO UPDATE SET user_id = $1`, id)
}

// Player returns a player, who is blank if they are not stored.
func (s *Store) Player(ctx context.Context, id game.UserID, now time.Time) (p game.Player, err error) {
	err = s.read(ctx, "load player", func(db *session) error {
		p, err = loadPlayer(db, id, now)
		return err
	})
	return p, err
}

// PrefersText reports whether a player has chosen the text look.
func (s *Store) PrefersText(ctx context.Context, id game.UserID) (text bool, err error) {
	err = s.read(ctx, "load look", func(db *session) error {
		_, err := db.get(`SELECT text_look FROM players WHERE user_id = $1`, args{id}, &text)
		return err
	})
	return text, err
}

// UpdatePlayer saves the settings and the new games that rule returns. A move
// westward also gives the player's open dailies the later deadline of that zone.
func (s *Store) UpdatePlayer(ctx context.Context, id game.UserID, now time.Time,
	rule func(game.Player) (game.Player, []game.Game, error),
) (p game.Player, opened []game.Game, err error) {
	err = s.write(ctx, "save player", func(db *session) error {
		if err := lockPlayer(db, id); err != nil {
			return err
		}
		before, err := loadPlayer(db, id, now)
		if err != nil {
			return err
		}
		if p, opened, err = rule(before); err != nil {
			return err
		}
		for _, g := range opened {
			if err := insertGame(db, g); err != nil {
				return err
			}
		}
		if p.Zone.Name() != before.Zone.Name() {
			if err := extendDeadlines(db, p, now); err != nil {
				return err
			}
		}
		return db.exec(`UPDATE players SET zone = $2, unlisted = $3, opened = $4, earliest = $5, text_look = $6 WHERE user_id = $1`,
			id, p.Zone.Name(), p.Unlisted, p.Opened, p.Floor, p.TextLook)
	})
	return p, opened, err
}

func extendDeadlines(db *session, p game.Player, now time.Time) error {
	unfinished, err := unfinishedDailies(db, p.ID)
	for _, g := range unfinished {
		if g, extended := p.Extend(g, now); extended && err == nil {
			err = saveDeadline(db, g)
		}
	}
	return err
}
