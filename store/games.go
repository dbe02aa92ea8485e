package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

const originSelection = `id, owner_id AS owner, guild_id AS guild, channel_id AS channel, locale, started_at`

// gameSelection also brings the owner's style and whether they are new, so that a press needs no further query.
const gameSelection = originSelection + `, mode, board AS start, difficulty, puzzle, lesson, race_id AS race, first_game AS first,
	deadline_at AS deadline, log, acted_at, ended, variant, keypad, further, last_step_id AS last_step, unshown, crossed,
	fresh, asked, posted_by, pressed_at, grouped, run_from AS "run.from", run_length AS "run.length", run_saves AS "run.saves",
	COALESCE((SELECT text_look FROM players WHERE user_id = games.owner_id), 0) AS text_look,
	NOT EXISTS (SELECT 1 FROM progress WHERE user_id = games.owner_id AND track = '` + string(game.FirstSolveTrack) + `') AS newcomer`

const (
	selectGames = `SELECT ` + gameSelection + ` FROM games `
	gameByID    = selectGames + `WHERE id = $1 /* FOR UPDATE */`
)

// loadGame fails with game.ErrGameGone if the query finds nothing.
func loadGame(db sqldb.Reader, query string, values ...any) (game.Game, error) {
	var g game.Game
	found, err := sqldb.Get(db, &g, query, values...)
	switch {
	case err != nil:
		return game.Game{}, err
	case !found:
		return game.Game{}, game.ErrGameGone
	case !g.Kind().Shared:
		return g.Replayed(), nil
	}
	g.Authors, err = sqldb.List[game.Person](db, `
		SELECT s.user_id AS id, COALESCE(m.name, '') AS name
		FROM steps s LEFT JOIN members m ON m.guild_id = $2 AND m.user_id = s.user_id
		WHERE s.game_id = $1 AND s.seq < $3 ORDER BY s.seq`, g.ID, g.Guild, len(g.Log))
	return g.Replayed(), err
}

// insertGame leaves the game as it is if a redelivery has saved it already. It
// fails if some other game is in the way.
func insertGame(db *sqldb.Session, g game.Game) error {
	inserted, err := db.Change(`
		INSERT INTO games (id, owner_id, guild_id, channel_id, locale, started_at, mode, board, difficulty, puzzle, lesson, race_id,
			first_game, deadline_at, log, acted_at, variant, keypad, further, ranked,
			ended, crossed, fresh, asked, posted_by, grouped, run_from, run_length, run_saves)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
			CASE WHEN EXISTS (SELECT 1 FROM games WHERE owner_id = $2) THEN 0 ELSE 1 END, $13, $14, $15, $16, $17, $18, $19,
			$20, $21, $22, $23, $24, $25, $26, $27, $28)
		ON CONFLICT DO NOTHING`,
		g.ID, g.Owner, g.Guild, g.Channel, g.Locale, g.StartedAt, g.Mode, g.Start, g.Difficulty,
		g.Puzzle, g.Lesson, g.Race, g.Deadline, g.Log, g.ActedAt, g.Variant, g.Keypad, g.Further, g.IsKept(),
		g.Ended, g.Crossed, g.Fresh, g.Asked, g.PostedBy, g.Grouped, g.Run.From, g.Run.Length, g.Run.Saves)
	if err != nil || inserted > 0 {
		return err
	}
	same, err := sqldb.Get(db, &g.ID, `SELECT id FROM games WHERE id = $1 AND mode = $2 AND puzzle = $3`, g.ID, g.Mode, g.Puzzle)
	if err == nil && !same {
		return fmt.Errorf("another game is in the place of %s game %d", g.Mode, g.ID)
	}
	return err
}

// saveDeadline also has the game's message drawn again, if the bot can edit it.
func saveDeadline(db *sqldb.Session, g game.Game) error {
	if err := db.Exec(`UPDATE games SET deadline_at = $2 WHERE id = $1`, g.ID, g.Deadline); err != nil {
		return err
	}
	return db.Exec(`UPDATE live_messages SET changes_at = 1 WHERE topic = $1 AND subject_id = $2`, live.Game, g.ID)
}

// CreateGame saves a new game and returns it as stored, which for a redelivered
// interaction is the game of the first delivery.
func (s *Store) CreateGame(ctx context.Context, g game.Game) (game.Game, error) {
	return save(ctx, s, "create game", func(db *sqldb.Session) (game.Game, error) {
		if err := insertGame(db, g); err != nil {
			return game.Game{}, err
		}
		return loadGame(db, gameByID, g.ID)
	})
}

// Game returns a game, or fails with game.ErrGameGone.
func (s *Store) Game(ctx context.Context, id game.ID) (game.Game, error) {
	return loadGame(s.read(ctx, "load game"), gameByID, id)
}

// DailyGame returns a player's ranked attempt at a puzzle, or fails with game.ErrGameGone.
func (s *Store) DailyGame(ctx context.Context, v game.Variant, player game.UserID, puzzle game.Puzzle) (game.Game, error) {
	return loadGame(s.read(ctx, "load game"), selectGames+`WHERE owner_id = $1 AND puzzle = $2 AND `+isDaily(v), player, puzzle)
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

// isPutAway is the condition that a game of the player $1 is a rated board, and that they have opened a later one.
func isPutAway() string {
	return `(` + schema.OfKinds(func(k game.Kind) bool { return k.Rated }) + ` AND (
		EXISTS (SELECT 1 FROM ratings WHERE user_id = $1 AND open_game_id > games.id) OR
		EXISTS (SELECT 1 FROM rated_boards WHERE user_id = $1 AND game_id > games.id)))`
}

func (s *Store) latestGame(ctx context.Context, player game.UserID, channel game.ChannelID, now time.Time, condition string) (game.Game, error) {
	return loadGame(s.read(ctx, "load game"), selectGames+`WHERE id = (
		SELECT id FROM (
			SELECT id, CASE WHEN `+schema.IsShared()+` THEN started_at ELSE acted_at END AS last_at FROM games
			WHERE owner_id = $1 AND ended = 0 AND channel_id = $2 AND `+condition+` AND NOT `+isPutAway()+` AND NOT `+isOverdue("$3")+`
			UNION ALL
			SELECT g.id, s.made_at FROM steps s CROSS JOIN games g
			WHERE s.user_id = $1 AND s.user_id <> 0 AND g.id = s.game_id AND g.ended = 0 AND g.channel_id = $2
				AND NOT `+isOverdue("$3")+`
		) AS acts ORDER BY last_at DESC, id DESC LIMIT 1)`, player, channel, now)
}

// LessonsBegun returns the player's latest games of a lesson in which they did anything, the last one first.
func (s *Store) LessonsBegun(ctx context.Context, player game.UserID) ([]game.Game, error) {
	return sqldb.List[game.Game](s.read(ctx, "list lessons"), selectGames+`
		WHERE owner_id = $1 AND lesson <> 0 AND NOT (log = '' AND crossed = '') ORDER BY acted_at DESC, id DESC LIMIT 50`, player)
}

// ContestedGames returns the player's games that the solver must not give away: those of a guarded
// kind that are unfinished and within their deadline, or part of a race that may be open.
func (s *Store) ContestedGames(ctx context.Context, player game.UserID, now time.Time) ([]game.Game, error) {
	return sqldb.List[game.Game](s.read(ctx, "list contested games"), selectGames+`
		WHERE owner_id = $1 AND `+isGuarded()+` AND (ended = 0 AND (deadline_at = 0 OR deadline_at > $2)
			OR race_id <> 0 AND EXISTS (SELECT 1 FROM races WHERE races.id = race_id AND settled = 0))`, player, now)
}

// ReopenGame notes that an unfinished private game is now being played in a channel.
func (s *Store) ReopenGame(ctx context.Context, id game.ID, channel game.ChannelID, now time.Time) error {
	return s.exec(ctx, "reopen game", `UPDATE games SET channel_id = $2, acted_at = $3 WHERE id = $1 AND ended = 0`, id, channel, now)
}

func isGuarded() string { return schema.OfKinds(func(k game.Kind) bool { return k.Guard != nil }) }

// isOverdue is the condition that the clock has ended a game by the time in a parameter, such as $1.
func isOverdue(now string) string {
	return `(` + schema.OfKinds(func(k game.Kind) bool { return k.EndsAtDeadline }) + ` AND deadline_at <> 0 AND deadline_at <= ` + now + `)`
}

// UpdateGame saves the one step that rule adds, if any, and with it the verdict
// or the ending that it brings, and the keys that are crossed out.
// It returns the game as stored, even when rule
// refuses. An interaction that has made its step already changes nothing and succeeds.
func (s *Store) UpdateGame(ctx context.Context, id, interaction game.ID, rule func(game.Game) (game.Game, error)) (game.Game, error) {
	return s.writeGame(ctx, "save game", id, func(db *sqldb.Session, g game.Game) (game.Game, error) {
		next, refusal := rule(g)
		if refusal != nil {
			return g, unlessRedelivered(db, id, interaction, refusal)
		}
		if len(next.Log) == len(g.Log) && next.LastStep == g.LastStep {
			if next.Crossed == g.Crossed {
				return g, nil
			}
			g.Crossed = next.Crossed
			return g, db.Exec(`UPDATE games SET crossed = $2 WHERE id = $1`, id, g.Crossed)
		}
		if saved, err := saveStep(db, next, interaction); !saved {
			return g, err
		}
		// A rated board can be lost before its game ends.
		if g.Kind().Rated && g.Verdict() == game.Undecided && next.Verdict() != game.Undecided {
			if err := rateBoard(db, next); err != nil {
				return g, err
			}
		}
		return endIfOver(db, next, next.ActedAt)
	})
}

func unlessRedelivered(db *sqldb.Session, id, interaction game.ID, refusal error) error {
	redelivered, err := sqldb.One[bool](db, `SELECT 1 FROM steps WHERE game_id = $1 AND interaction_id = $2`, id, interaction)
	if err != nil || redelivered {
		return err
	}
	return refusal
}

// saveStep saves the last step of g, or the repeat of it, unless the interaction has made one before.
func saveStep(db *sqldb.Session, g game.Game, interaction game.ID) (bool, error) {
	var author game.UserID
	if g.Kind().Shared {
		author = g.Authors[len(g.Authors)-1].ID
	}
	inserted, err := db.Change(`
		INSERT INTO steps (game_id, interaction_id, seq, user_id, made_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`, g.ID, interaction, len(g.Log)-1, author, g.ActedAt)
	if err != nil || inserted == 0 {
		return false, err
	}
	err = db.Exec(`UPDATE games SET log = $2, acted_at = $3, channel_id = $4, last_step_id = $5, unshown = 0, crossed = $6, pressed_at = $7 WHERE id = $1`,
		g.ID, g.Log, g.ActedAt, g.Channel, interaction, g.Crossed, g.PressedAt)
	if err == nil && g.Kind().TimedByPresses { // Its step may move the deadline, or reopen it.
		err = db.Exec(`UPDATE games SET deadline_at = $2, ended = 0 WHERE id = $1`, g.ID, g.Deadline)
	}
	return err == nil, err
}

// SetUnshown notes whether the answer to an interaction was lost, if it made the game's last step.
func (s *Store) SetUnshown(ctx context.Context, id, interaction game.ID, unshown bool) error {
	return s.exec(ctx, "note delivery", `UPDATE games SET unshown = $3 WHERE id = $1 AND last_step_id = $2`, id, interaction, unshown)
}

// writeGame runs work on a locked game. Most steps need no other lock. If work needs the
// player's or the race's and cannot take it at once, it is run again with those taken first.
func (s *Store) writeGame(ctx context.Context, what string, id game.ID, work func(*sqldb.Session, game.Game) (game.Game, error)) (game.Game, error) {
	ctx, cancel := s.limited(ctx)
	defer cancel()
	loadAndWork := func(db *sqldb.Session) (game.Game, error) {
		g, err := loadGame(db, gameByID, id)
		if err != nil {
			return g, err
		}
		return work(db, g)
	}
	g, err := save(ctx, s, what, loadAndWork)
	if !errors.Is(err, errOutOfOrder) {
		return g, err
	}
	return save(ctx, s, what, func(db *sqldb.Session) (game.Game, error) {
		if err := lockAround(db, g, waitFor); err != nil {
			return g, err
		}
		return loadAndWork(db)
	})
}

// endingListeners are called at the end of every game, in the transaction that
// stores it. Each ignores the games that do not concern it.
var endingListeners = []func(*sqldb.Session, game.Ending) error{recordResult, recordProgress, recordSprint, recordRun, reviseRace}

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
