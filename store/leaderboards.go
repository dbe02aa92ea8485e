package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// Standings ranks the listed players of a server who have anything to show in a view.
func (s *Store) Standings(ctx context.Context, r game.Ranking, now time.Time) (game.Standings, error) {
	db := s.read(context.WithoutCancel(ctx), "load leaderboard") // Others may be waiting for the same result.
	return s.rankings.Run(ctx, r, func() (game.Standings, error) {
		scores, err := loadScores(db, r, now)
		return game.Rank(scores), err
	})
}

// loadScores uses CROSS JOIN to make SQLite start from the members, so the time depends on the server's size alone.
func loadScores(db sqldb.Reader, r game.Ranking, now time.Time) ([]game.Score, error) {
	const listed = `m.guild_id = $1 AND t.user_id = m.user_id AND ` + allListed
	switch r.View {
	case game.ViewStreak:
		return streakScores(db, r.Variant, r.Guild, now)
	case game.ViewRating:
		return sqldb.List[game.Score](db, `
			SELECT m.user_id AS player, (t.rating + 500000) / 1000000 AS total FROM members m CROSS JOIN ratings t
			WHERE `+listed+` AND t.boards >= $2 AND t.rated_at > $3`, r.Guild, game.RankedBoards, now.Add(-game.RankedFor))
	case game.ViewSprint:
		from, until := r.Week()
		return sqldb.List[game.Score](db, `
			SELECT m.user_id AS player, MAX(t.solved) AS total FROM members m CROSS JOIN sprints t
			WHERE `+listed+` AND t.variant = $2 AND t.started_at >= $3 AND t.started_at < $4 AND t.solved > 0
			GROUP BY m.user_id`, r.Guild, r.Variant, from, until)
	}
	return sqldb.List[game.Score](db, `
		SELECT m.user_id AS player, t.points AS total, t.crowns FROM members m CROSS JOIN totals t
		WHERE `+listed+` AND t.period = $2 AND t.since = $3 AND t.variant = $4`, r.Guild, r.View, r.View.Since(r.Day), r.Variant)
}

// Name fills in the names that the entries' players go by in a server.
func (s *Store) Name(ctx context.Context, guild game.GuildID, lists ...[]game.Entry) error {
	db := s.read(ctx, "load names")
	for _, entries := range lists {
		for i, e := range entries {
			if _, err := sqldb.Get(db, &entries[i].Name, `SELECT name FROM members WHERE guild_id = $1 AND user_id = $2`, guild, e.ID); err != nil {
				return err
			}
		}
	}
	return nil
}
