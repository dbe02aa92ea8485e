package store

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/game"
)

// Leaderboard ranks the listed players of a server who have anything to show in
// the view. Periods are those around the puzzle today. CROSS JOIN makes SQLite
// start from the members, so the time depends on the server's size alone.
func (s *Store) Leaderboard(ctx context.Context, guild game.GuildID, view game.View, today game.Puzzle, now time.Time) (entries []game.Entry, err error) {
	err = s.read(ctx, "load leaderboard", func(db *session) error {
		if view == game.ViewStreak {
			entries, err = streakEntries(db, guild, now)
			return err
		}
		entries, err = list(db, `
			SELECT m.user_id, m.name, t.points, t.crowns FROM members m CROSS JOIN totals t
			WHERE m.guild_id = $1 AND t.period = $2 AND t.since = $3 AND t.user_id = m.user_id
				AND m.user_id NOT IN (SELECT user_id FROM players WHERE unlisted = 1)`,
			args{guild, view, view.Since(today)},
			func(e *game.Entry) []any { return []any{&e.ID, &e.Name, &e.Total, &e.Crowns} })
		return err
	})
	game.Rank(entries)
	return entries, err
}

func streakEntries(db *session, guild game.GuildID, now time.Time) ([]game.Entry, error) {
	type member struct {
		game.Player
		name string
	}
	members, err := list(db, `
		SELECT m.user_id, m.name, p.zone, p.opened, p.earliest, p.streak, p.freezes, p.through
		FROM members m CROSS JOIN players p
		WHERE m.guild_id = $1 AND p.user_id = m.user_id AND p.unlisted = 0 AND p.streak > 0`,
		args{guild}, func(m *member) []any {
			return []any{&m.ID, &m.name, (*zoneName)(&m.Zone), &m.Opened, &m.Floor, &m.Summary.Streak, &m.Summary.Freezes, &m.Summary.Through}
		})
	if err != nil {
		return nil, err
	}
	dailies, err := list(db, selectGames+`WHERE ended = 0 AND `+isDaily+` AND owner_id IN (
		SELECT p.user_id FROM members m CROSS JOIN players p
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
// through, anyone in the server solved the daily.
func (s *Store) ServerStreak(ctx context.Context, guild game.GuildID, through game.Puzzle) (days int, err error) {
	err = s.read(ctx, "load server streak", func(db *session) error {
		_, err := db.get(`
			WITH RECURSIVE run (puzzle) AS (
				SELECT CAST($2 AS BIGINT)
				UNION ALL
				SELECT puzzle - 1 FROM run WHERE EXISTS (
					SELECT 1 FROM members m CROSS JOIN totals t
					WHERE m.guild_id = $1 AND t.period = 'today' AND t.since = run.puzzle AND t.user_id = m.user_id))
			SELECT COUNT(*) - 1 FROM run`, args{guild, through}, &days)
		return err
	})
	return days, err
}
