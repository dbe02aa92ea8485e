package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// Standings ranks the listed players of a server who have anything to show in a view.
func (s *Store) Standings(ctx context.Context, r game.Ranking, now time.Time) (game.Standings, error) {
	return s.rankings.Run(ctx, r, func() (game.Standings, error) {
		var scores []game.Score
		// Others may be waiting for the same result.
		err := s.read(context.WithoutCancel(ctx), "load leaderboard", func(db *sqldb.Session) (err error) {
			if r.View == game.ViewStreak {
				scores, err = streakScores(db, r.Variant, r.Guild, now)
				return err
			}
			query, values := totalsQuery(r, now)
			scores, err = sqldb.List(db, query, values, func(s *game.Score) []any { return []any{&s.Player, &s.Total, &s.Crowns} })
			return err
		})
		return game.Rank(scores), err
	})
}

// Name fills in the names that the entries' players go by in a server.
func (s *Store) Name(ctx context.Context, guild game.GuildID, lists ...[]game.Entry) error {
	return s.read(ctx, "load names", func(db *sqldb.Session) error {
		for _, entries := range lists {
			if err := nameEntries(db, guild, entries); err != nil {
				return err
			}
		}
		return nil
	})
}

func nameEntries(db *sqldb.Session, guild game.GuildID, entries []game.Entry) error {
	for i, e := range entries {
		if _, err := db.Get(`SELECT name FROM members WHERE guild_id = $1 AND user_id = $2`, sqldb.Args{guild, e.ID}, &entries[i].Name); err != nil {
			return err
		}
	}
	return nil
}

// totalsQuery selects each entry's id, total and crowns. CROSS JOIN makes SQLite
// start from the members, so the time depends on the server's size alone.
func totalsQuery(r game.Ranking, now time.Time) (string, sqldb.Args) {
	const listed = `m.guild_id = $1 AND t.user_id = m.user_id AND ` + allListed
	switch r.View {
	case game.ViewRating:
		return `SELECT m.user_id, (t.rating + 500000) / 1000000, 0 FROM members m CROSS JOIN ratings t
			WHERE ` + listed + ` AND t.boards >= $2 AND t.rated_at > $3`, sqldb.Args{r.Guild, game.RankedBoards, now.Add(-game.RankedFor)}
	case game.ViewSprint:
		from, until := r.Week()
		return `SELECT m.user_id, MAX(t.solved), 0 FROM members m CROSS JOIN sprints t
			WHERE ` + listed + ` AND t.variant = $2 AND t.started_at >= $3 AND t.started_at < $4 AND t.solved > 0
			GROUP BY m.user_id`, sqldb.Args{r.Guild, r.Variant, from, until}
	}
	return `SELECT m.user_id, t.points, t.crowns FROM members m CROSS JOIN totals t
		WHERE ` + listed + ` AND t.period = $2 AND t.since = $3 AND t.variant = $4`, sqldb.Args{r.Guild, r.View, r.View.Since(r.Day), r.Variant}
}
