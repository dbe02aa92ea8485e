package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

// A server's tallies are running sums, so that reading one takes the same time in a server of any size.
// They change when a result comes in, and when a player starts or stops being listed there.

// addToTallies adds a player's results r to the tallies of the servers m that list them, or with sign -1 removes them.
// A condition may narrow both, with values from $3 on.
func addToTallies(db *sqldb.Session, player game.UserID, sign int, condition string, values ...any) error {
	return db.Exec(`
		INSERT INTO tallies AS t (puzzle, guild_id, variant, played, solved, at_par, revision)
		SELECT r.puzzle, m.guild_id, r.variant, CAST($2 AS BIGINT), $2 * r.solved, $2 * r.at_par, r.solved
		FROM members m CROSS JOIN day_results r
		WHERE m.user_id = $1 AND r.user_id = $1 AND `+isListed+` AND `+condition+` ORDER BY 1, 2, 3
		ON CONFLICT (puzzle, guild_id, variant) DO UPDATE SET played = t.played + excluded.played,
			solved = t.solved + excluded.solved, at_par = t.at_par + excluded.at_par, revision = t.revision + excluded.revision`,
		append(sqldb.Args{player, sign}, values...)...)
}

// everywhere stands for all of a player's servers in changeListing.
const everywhere game.GuildID = 0

// changeListing runs a change that may affect whether a server lists a player. It keeps the tallies
// right, and has the champions' role looked at again if the player holds it.
func changeListing(db *sqldb.Session, guild game.GuildID, player game.UserID, change func() error) error {
	const there = `(m.guild_id = $3 OR $3 = 0)`
	if err := waitFor(db, playerKey, int64(player)); err != nil {
		return err
	}
	if guild != everywhere {
		if _, err := lockServer(db, guild); err != nil {
			return err
		}
	}
	if err := addToTallies(db, player, -1, there, guild); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	if err := addToTallies(db, player, +1, there, guild); err != nil {
		return err
	}
	// A champion loses the role when they are taken off a server's lists, and gets it back when they return.
	return db.Exec(`
		UPDATE server_news SET role_due_at = 1 WHERE guild_id IN (
			SELECT guild_id FROM role_grants WHERE user_id = $1
			UNION SELECT m.guild_id FROM champions c JOIN members m ON m.guild_id = c.guild_id AND m.user_id = c.user_id
			WHERE c.user_id = $1 AND `+isListed+`)`, player)
}

func loadTallies(db sqldb.Reader, guild game.GuildID, puzzle game.Puzzle) (map[game.Variant]news.Tally, error) {
	type row struct {
		Variant game.Variant
		news.Tally
	}
	tallies := map[game.Variant]news.Tally{}
	return tallies, sqldb.Each(db, `SELECT variant, played, solved, at_par, revision FROM tallies WHERE puzzle = $1 AND guild_id = $2`,
		sqldb.Args{puzzle, guild}, func(r row) { tallies[r.Variant] = r.Tally })
}

// TallyBeside returns how a server has done in a game's daily puzzle. It is zero if nobody there but the game's player has played.
func (s *Store) TallyBeside(ctx context.Context, guild game.GuildID, g game.Game) (news.Tally, error) {
	return sqldb.One[news.Tally](s.read(ctx, "load tally"), `
		SELECT played, solved, at_par FROM tallies WHERE puzzle = $1 AND guild_id = $2 AND variant = $3
		AND played > (SELECT COUNT(*) FROM members m WHERE m.guild_id = $2 AND m.user_id = $4 AND `+isListed+`)`,
		g.Puzzle, guild, g.Variant, g.Owner)
}
