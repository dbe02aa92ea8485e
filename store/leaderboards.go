package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
)

// Leaderboard is [Store.Ranking] for the classic daily, with periods around the puzzle today.
func (s *Store) Leaderboard(ctx context.Context, guild game.GuildID, view game.View, today game.Puzzle, now time.Time) ([]game.Entry, error) {
	return s.Ranking(ctx, game.Ranking{Guild: guild, View: view, Day: today}, now)
}

// Ranking ranks the listed players of a server who have anything to show in a view.
func (s *Store) Ranking(ctx context.Context, r game.Ranking, now time.Time) (entries []game.Entry, err error) {
	err = s.read(ctx, "load leaderboard", func(db *session) error {
		if r.View == game.ViewStreak {
			entries, err = streakEntries(db, seriesOf(r.Variant), r.Guild, now)
			return err
		}
		query, values := totalsQuery(r, now)
		entries, err = list(db, query, values, func(e *game.Entry) []any { return []any{&e.ID, &e.Name, &e.Total, &e.Crowns} })
		return err
	})
	game.Rank(entries)
	return entries, err
}

// totalsQuery selects each entry's id, name, total and crowns. CROSS JOIN makes SQLite
// start from the members, so the time depends on the server's size alone.
func totalsQuery(r game.Ranking, now time.Time) (string, args) {
	const listed = `m.guild_id = $1 AND t.user_id = m.user_id AND m.user_id NOT IN (SELECT user_id FROM players WHERE unlisted = 1)`
	switch r.View {
	case game.ViewRating:
		return `SELECT m.user_id, m.name, (t.rating + 500000) / 1000000, 0 FROM members m CROSS JOIN ratings t
			WHERE ` + listed + ` AND t.boards >= $2 AND t.rated_at > $3`, args{r.Guild, game.RankedBoards, now.Add(-game.RankedFor)}
	case game.ViewSprint:
		from, until := r.Week()
		return `SELECT m.user_id, m.name, MAX(t.solved), 0 FROM members m CROSS JOIN sprints t
			WHERE ` + listed + ` AND t.variant = $2 AND t.started_at >= $3 AND t.started_at < $4 AND t.solved > 0
			GROUP BY m.user_id, m.name`, args{r.Guild, r.Variant, from, until}
	}
	return `SELECT m.user_id, m.name, t.points, t.crowns FROM members m CROSS JOIN ` + seriesOf(r.Variant).totals + ` t
		WHERE ` + listed + ` AND t.period = $2 AND t.since = $3`, args{r.Guild, r.View, r.View.Since(r.Day)}
}

func streakEntries(db *session, in series, guild game.GuildID, now time.Time) ([]game.Entry, error) {
	type member struct {
		game.Player
		name string
	}
	members, err := list(db, `
		SELECT m.user_id, m.name, p.zone, s.opened, s.earliest, s.streak, s.freezes, s.through
		FROM members m CROSS JOIN `+in.players+` s CROSS JOIN players p
		WHERE m.guild_id = $1 AND s.user_id = m.user_id AND s.streak > 0 AND p.user_id = m.user_id AND p.unlisted = 0`,
		args{guild}, func(m *member) []any {
			return []any{&m.ID, &m.name, (*zoneName)(&m.Zone), &m.Opened, &m.Floor, &m.Summary.Streak, &m.Summary.Freezes, &m.Summary.Through}
		})
	if err != nil {
		return nil, err
	}
	dailies, err := list(db, selectGames+`WHERE ended = 0 AND `+in.isDaily+` AND owner_id IN (
		SELECT p.user_id FROM members m CROSS JOIN `+in.players+` p
		WHERE m.guild_id = $1 AND p.user_id = m.user_id AND p.streak > 0 AND p.opened > p.through)`, args{guild}, gameFields)
	unfinished := map[game.UserID][]game.Game{}
	for _, g := range dailies {
		unfinished[g.Owner] = append(unfinished[g.Owner], g)
	}
	entries := make([]game.Entry, len(members))
	for i, m := range members {
		entries[i] = game.Entry{Person: game.Person{ID: m.ID, Name: m.name}, Total: m.WithUnfinished(unfinished[m.ID], now).Standing(now).Streak}
	}
	return slices.DeleteFunc(entries, func(e game.Entry) bool { return e.Total == 0 }), err
}

// ServerStreak returns on how many days in a row, ending with the puzzle
// through, anyone in the server solved either daily.
func (s *Store) ServerStreak(ctx context.Context, guild game.GuildID, through game.Puzzle) (days int, err error) {
	err = s.read(ctx, "load server streak", func(db *session) error {
		_, err := db.get(`
			WITH RECURSIVE run (puzzle) AS (
				SELECT CAST($2 AS BIGINT)
				UNION ALL
				SELECT puzzle - 1 FROM run WHERE EXISTS (
					SELECT 1 FROM members m CROSS JOIN totals t
					WHERE m.guild_id = $1 AND t.period = 'today' AND t.since = run.puzzle AND t.user_id = m.user_id
				) OR EXISTS (
					SELECT 1 FROM members m CROSS JOIN wild_totals t
					WHERE m.guild_id = $1 AND t.period = 'today' AND t.since = run.puzzle AND t.user_id = m.user_id))
			SELECT COUNT(*) - 1 FROM run`, args{guild, through}, &days)
		return err
	})
	return days, err
}
