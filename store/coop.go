package store

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/store/internal/sqldb"
)

// CreateNextBoard saves the board that deal makes of a co-op game, unless it has one already.
func (s *Store) CreateNextBoard(ctx context.Context, id game.ID, deal func(game.Game) (game.Game, error)) (game.Game, error) {
	return s.writeGame(ctx, "create next board", id, func(db *sqldb.Session, g game.Game) (game.Game, error) {
		next, err := deal(g)
		if err != nil {
			return g, err
		}
		// The new board has the same owner, who may be deleting their data.
		if err := lockAround(db, g, takeIfFree); err != nil {
			return g, err
		}
		if err := insertGame(db, next); err != nil {
			return g, err
		}
		return g, db.Exec(`DELETE FROM live_messages WHERE topic = $1 AND subject_id = $2`, live.Game, id)
	})
}

// LatestBoard returns the last of the boards that have followed a co-op game, or the game itself.
func (s *Store) LatestBoard(ctx context.Context, g game.Game) (game.Game, error) {
	for g.Kind().Shared && g.Ended {
		next, err := s.Game(ctx, g.NextID())
		if errors.Is(err, game.ErrGameGone) {
			break
		}
		if err != nil {
			return g, err
		}
		g = next
	}
	return g, nil
}

// LatestRun returns the latest board of the run that the player last pressed in, in a channel. It is zero if there is none.
func (s *Store) LatestRun(ctx context.Context, player game.UserID, channel game.ChannelID) (game.Game, error) {
	g, err := loadGame(s.read(ctx, "find run"), selectGames+`WHERE id = (
		SELECT g.id FROM steps s CROSS JOIN games g
		WHERE s.user_id = $1 AND s.user_id <> 0 AND g.id = s.game_id AND g.channel_id = $2 AND g.run_from <> ''
		ORDER BY s.made_at DESC LIMIT 1)`, player, channel)
	if errors.Is(err, game.ErrGameGone) {
		return game.Game{}, nil
	}
	if err != nil {
		return g, err
	}
	return s.LatestBoard(ctx, g)
}

// MoveGame records that an interaction posts a shared game again. Its earlier message is edited to say so, if it still can be.
func (s *Store) MoveGame(ctx context.Context, id, postedBy game.ID) (game.Game, error) {
	return s.writeGame(ctx, "move game", id, func(db *sqldb.Session, g game.Game) (game.Game, error) {
		if g.PostedBy == postedBy {
			return g, nil
		}
		g.PostedBy = postedBy
		if err := db.Exec(`UPDATE games SET posted_by = $2 WHERE id = $1`, id, postedBy); err != nil {
			return g, err
		}
		if err := db.Exec(`DELETE FROM live_messages WHERE topic = $1 AND subject_id = $2`, live.Moved, id); err != nil {
			return g, err
		}
		return g, db.Exec(`UPDATE live_messages SET topic = $1, changes_at = 1 WHERE topic = $2 AND subject_id = $3`, live.Moved, live.Game, id)
	})
}

// CreateAsked saves the co-op game that asks for help with a player's own, which can then no longer become a challenge.
func (s *Store) CreateAsked(ctx context.Context, own game.ID, asked game.Game) (game.Game, error) {
	return s.writeGame(ctx, "create asked game", own, func(db *sqldb.Session, g game.Game) (game.Game, error) {
		if err := db.Exec(`UPDATE games SET fresh = 0 WHERE id = $1`, own); err != nil {
			return g, err
		}
		if err := insertGame(db, asked); err != nil {
			return g, err
		}
		return loadGame(db, gameByID, asked.ID)
	})
}

// IsRunSpoiledBy reports whether solving a deal could give away the open board of a run in a server or a group DM.
func (s *Store) IsRunSpoiledBy(ctx context.Context, guild game.GuildID, deal game.Deal) (spoiled bool, err error) {
	err = sqldb.Each(s.read(ctx, "list open runs"), selectGames+`WHERE guild_id = $1 AND ended = 0 AND run_from <> ''`, sqldb.Args{guild},
		func(g game.Game) { spoiled = spoiled || g.IsSpoiledBy(deal) && g.RunNow().IsOn() })
	return spoiled, err
}

// recordRun notes the length that a run has reached, unless another one there reached it first.
func recordRun(db *sqldb.Session, ending game.Ending) error {
	g := ending.Game
	length := g.RunNow().Length
	if length == g.Run.Length {
		return nil
	}
	return db.Exec(`INSERT INTO records (guild_id, variant, length, game_id, set_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		g.Guild, g.Variant, length, g.ID, g.ActedAt)
}

// Record returns the longest run of a server or a group DM.
func (s *Store) Record(ctx context.Context, guild game.GuildID, v game.Variant) (game.Record, error) {
	return sqldb.One[game.Record](s.read(ctx, "load record"), `
		SELECT variant, length, game_id AS game FROM records WHERE guild_id = $1 AND variant = $2 ORDER BY length DESC LIMIT 1`, guild, v)
}

func (s *Store) recordsSet(ctx context.Context, guild game.GuildID, from, until time.Time) ([]game.Record, error) {
	return sqldb.List[game.Record](s.read(ctx, "list new records"), `
		SELECT variant, MAX(length) AS length FROM records WHERE guild_id = $1 AND set_at >= $2 AND set_at < $3
		GROUP BY variant ORDER BY variant`, guild, from, until)
}
