package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// streakScores works out each member's streak as of now, keeping only the result.
func streakScores(db *sqldb.Session, v game.Variant, guild game.GuildID, now time.Time) (scores []game.Score, err error) {
	pending := map[game.UserID]game.Puzzle{}
	err = sqldb.Each(db, `
		SELECT g.owner_id, g.mode, g.puzzle, g.deadline_at, g.board FROM members m CROSS JOIN summaries p CROSS JOIN games g
		WHERE m.guild_id = $1 AND p.user_id = m.user_id AND p.variant = $2 AND p.streak > 0 AND p.opened > p.through
			AND g.owner_id = m.user_id AND g.ended = 0 AND g.`+isDaily(v)+` ORDER BY g.puzzle DESC`, sqldb.Args{guild, v},
		func(g *game.Game) []any {
			return []any{&g.Owner, &g.Mode, &g.Puzzle, (*instant)(&g.Deadline), &g.Start}
		},
		func(g game.Game) {
			if g.Counts(now) {
				pending[g.Owner] = g.Puzzle
			}
		})
	if err != nil {
		return nil, err
	}
	err = sqldb.Each(db, `
		SELECT m.user_id, p.zone, s.opened, s.earliest, s.streak, s.freezes, s.through
		FROM members m CROSS JOIN summaries s CROSS JOIN players p
		WHERE m.guild_id = $1 AND `+onShow+` AND s.user_id = m.user_id AND s.variant = $2 AND s.streak > 0 AND p.user_id = m.user_id AND p.unlisted = 0`, sqldb.Args{guild, v},
		func(p *game.Player) []any {
			return []any{&p.ID, (*zoneName)(&p.Zone), &p.Opened, &p.Floor, &p.Summary.Streak, &p.Summary.Freezes, &p.Summary.Through}
		},
		func(p game.Player) {
			p.Pending = pending[p.ID]
			if streak := p.Standing(now).Streak; streak > 0 {
				scores = append(scores, game.Score{Player: p.ID, Total: int32(streak)})
			}
		})
	return scores, err
}

// ServerStreak returns on how many days in a row, ending with the puzzle
// through, a listed member solved either daily.
func (s *Store) ServerStreak(ctx context.Context, guild game.GuildID, through game.Puzzle) (days int, err error) {
	err = s.read(ctx, "load server streak", func(db *sqldb.Session) error {
		solved := map[game.Puzzle]bool{}
		for day := through; ; day-- {
			if err := addSolversDays(db, guild, day, solved); err != nil {
				return err
			}
			if days = int(through - day); !solved[day] {
				return nil
			}
		}
	})
	return days, err
}

// addSolversDays finds one member who solved the given day, and marks all the days up to it that they solved.
// A few players usually carry most of a long streak, so few searches are needed.
func addSolversDays(db *sqldb.Session, guild game.GuildID, day game.Puzzle, solved map[game.Puzzle]bool) error {
	if solved[day] {
		return nil
	}
	return sqldb.Each(db, `
		SELECT puzzle FROM results WHERE solved = 1 AND puzzle <= $2 AND user_id = (
			SELECT m.user_id FROM members m CROSS JOIN totals t
			WHERE m.guild_id = $1 AND t.period = 'today' AND t.since = $2 AND t.user_id = m.user_id AND `+isListed+` LIMIT 1)`,
		sqldb.Args{guild, day}, sqldb.Column[game.Puzzle], func(p game.Puzzle) { solved[p] = true })
}
