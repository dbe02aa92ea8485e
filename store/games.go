package store

import (
	"context"
	"fmt"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

const gameColumns = `id, owner_id, guild_id, channel_id, locale, started_at, mode, board, difficulty,
	puzzle, lesson, race_id, first_game, deadline_at, log, acted_at, ended, variant, keypad, further, last_step_id, unshown, crossed`

// gameSelection also brings the owner's style and whether they are new, so that a press needs no further query.
const gameSelection = gameColumns + `, COALESCE((SELECT text_look FROM players WHERE user_id = games.owner_id), 0),
	NOT EXISTS (SELECT 1 FROM progress WHERE user_id = games.owner_id AND track = '` + string(game.FirstSolveTrack) + `')`

func originFields(o *game.Origin) []any {
	return []any{&o.ID, &o.Owner, &o.Guild, &o.Channel, &o.Locale, (*instant)(&o.StartedAt)}
}

func gameFields(g *game.Game) []any {
	return append(originFields(&g.Origin), &g.Mode, &g.Start, &g.Difficulty,
		&g.Puzzle, &g.Lesson, &g.Race, &g.First, (*instant)(&g.Deadline), &g.Log, (*instant)(&g.ActedAt), &g.Ended,
		&g.Variant, (*keypadText)(&g.Keypad), (*boardList)(&g.Further), &g.LastStep, &g.Unshown, (*keyList)(&g.Crossed), &g.TextLook, &g.Newcomer)
}

const (
	selectGames = `SELECT ` + gameSelection + ` FROM games `
	gameByID    = selectGames + `WHERE id = $1 /* FOR UPDATE */`
)

// loadGame fails with game.ErrGameGone if the query finds nothing.
func loadGame(db *sqldb.Session, query string, values ...any) (game.Game, error) {
	var g game.Game
	found, err := db.Get(query, values, gameFields(&g)...)
	switch {
	case err != nil:
		return game.Game{}, err
	case !found:
		return game.Game{}, game.ErrGameGone
	case !g.Kind().Shared:
		return g.Replayed(), nil
	}
	g.Authors, err = sqldb.List(db, `
		SELECT s.user_id, COALESCE(m.name, '')
		FROM steps s LEFT JOIN members m ON m.guild_id = $2 AND m.user_id = s.user_id
		WHERE s.game_id = $1 AND s.seq < $3 ORDER BY s.seq`,
		sqldb.Args{g.ID, g.Guild, len(g.Log)}, func(p *game.Person) []any { return []any{&p.ID, &p.Name} })
	return g.Replayed(), err
}

func (s *Store) readGame(ctx context.Context, query string, values ...any) (g game.Game, err error) {
	err = s.read(ctx, "load game", func(db *sqldb.Session) error {
		g, err = loadGame(db, query, values...)
		return err
	})
	return g, err
}

// insertGame leaves the game as it is if a redelivery has saved it already. It
// fails if some other game is in the way.
func insertGame(db *sqldb.Session, g game.Game) error {
	inserted, err := db.Change(`
		INSERT INTO games (`+gameColumns+`, ranked)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
			CASE WHEN EXISTS (SELECT 1 FROM games WHERE owner_id = $2) THEN 0 ELSE 1 END, $13, '', $6, 0, $14, $15, $16, 0, 0, '', $17)
		ON CONFLICT DO NOTHING`,
		g.ID, g.Owner, g.Guild, g.Channel, g.Locale, g.StartedAt, g.Mode, g.Start, g.Difficulty,
		g.Puzzle, g.Lesson, g.Race, g.Deadline, g.Variant, keypadText(g.Keypad), boardList(g.Further), g.IsKept())
	if err != nil || inserted > 0 {
		return err
	}
	same, err := db.Get(`SELECT id FROM games WHERE id = $1 AND mode = $2 AND puzzle = $3`, sqldb.Args{g.ID, g.Mode, g.Puzzle}, &g.ID)
	if err == nil && !same {
		return fmt.Errorf("another game is in the place of %s game %d", g.Mode, g.ID)
	}
	return err
}

func saveDeadline(db *sqldb.Session, g game.Game) error {
	return db.Exec(`UPDATE games SET deadline_at = $2 WHERE id = $1`, g.ID, g.Deadline)
}

// CreateGame saves a new game and returns it as stored, which for a redelivered
// interaction is the game of the first delivery.
func (s *Store) CreateGame(ctx context.Context, g game.Game) (stored game.Game, err error) {
	err = s.write(ctx, "create game", func(db *sqldb.Session) error {
		if err := insertGame(db, g); err != nil {
			return err
		}
		stored, err = loadGame(db, gameByID, g.ID)
		return err
	})
	return stored, err
}

// Game returns a game, or fails with game.ErrGameGone.
func (s *Store) Game(ctx context.Context, id game.ID) (game.Game, error) {
	return s.readGame(ctx, gameByID, id)
}

// DailyGame returns a player's ranked attempt at a puzzle, or fails with game.ErrGameGone.
func (s *Store) DailyGame(ctx context.Context, v game.Variant, player game.UserID, puzzle game.Puzzle) (game.Game, error) {
	return s.readGame(ctx, selectGames+`WHERE owner_id = $1 AND puzzle = $2 AND `+isDaily(v), player, puzzle)
}

// LatestGame returns the unfinished game that the player last acted in, in a
// channel. It fails with game.ErrGameGone if there is none.
func (s *Store) LatestGame(ctx context.Context, player game.UserID, channel game.ChannelID, now time.Time) (game.Game, error) {
	return s.latestGame(ctx, player, channel, now, `1 = 1`)
}

// GameToResume is like [Store.LatestGame], but passes over a game that was only browsed.
func (s *Store) GameToResume(ctx context.Context, player game.UserID, channel game.ChannelID, now time.Time) (game.Game, error) {
	browsed := schema.OfKinds(func(k game.Kind) bool { return k.Browsed })
	return s.latestGame(ctx, player, channel, now, `NOT (log = '' AND crossed = '' AND `+browsed+`)`)
}

func (s *Store) latestGame(ctx context.Context, player game.UserID, channel game.ChannelID, now time.Time, condition string) (game.Game, error) {
	return s.readGame(ctx, selectGames+`WHERE id = (
		SELECT id FROM (
			SELECT id, CASE WHEN `+schema.IsShared()+` THEN started_at ELSE acted_at END AS last_at FROM games
			WHERE owner_id = $1 AND ended = 0 AND channel_id = $2 AND `+condition+` AND NOT `+isOverdue("$3")+`
			UNION ALL
			SELECT g.id, s.made_at FROM steps s CROSS JOIN games g
			WHERE s.user_id = $1 AND s.user_id <> 0 AND g.id = s.game_id AND g.ended = 0 AND g.channel_id = $2
				AND NOT `+isOverdue("$3")+`
		) AS acts ORDER BY last_at DESC, id DESC LIMIT 1)`, player, channel, now)
}

// ContestedGames returns the player's games that the solver must not give away: those of a guarded
// kind that are within their deadline, and are unfinished or part of a race.
func (s *Store) ContestedGames(ctx context.Context, player game.UserID, now time.Time) (games []game.Game, err error) {
	err = s.read(ctx, "list contested games", func(db *sqldb.Session) error {
		games, err = sqldb.List(db, selectGames+`
			WHERE owner_id = $1 AND `+isGuarded()+` AND (deadline_at = 0 OR deadline_at > $2) AND (ended = 0 OR race_id <> 0)`,
			sqldb.Args{player, now}, gameFields)
		return err
	})
	return games, err
}

// ReopenGame notes that an unfinished private game is now being played in a channel.
func (s *Store) ReopenGame(ctx context.Context, id game.ID, channel game.ChannelID, now time.Time) error {
	return s.write(ctx, "reopen game", func(db *sqldb.Session) error {
		return db.Exec(`UPDATE games SET channel_id = $2, acted_at = $3 WHERE id = $1 AND ended = 0`, id, channel, now)
	})
}

func isGuarded() string { return schema.OfKinds(func(k game.Kind) bool { return k.Guard != nil }) }

// isOverdue is the condition that the clock has ended a game by the time in a parameter, such as $1.
func isOverdue(now string) string {
	return `(` + schema.OfKinds(func(k game.Kind) bool { return k.EndsAtDeadline }) + ` AND deadline_at <> 0 AND deadline_at <= ` + now + `)`
}
