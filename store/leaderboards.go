package store

import (
	"context"
	"slices"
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

// listedRows joins the listed members m of server $1 to their rows t. A CROSS JOIN makes SQLite start from the members,
// so the time depends on the server's size alone.
const listedRows = `m.guild_id = $1 AND t.user_id = m.user_id AND ` + allListed

func loadScores(db sqldb.Reader, r game.Ranking, now time.Time) ([]game.Score, error) {
	switch r.View {
	case game.ViewStreak:
		return streakScores(db, r.Variant, r.Guild, now)
	case game.ViewRating:
		return sqldb.List[game.Score](db, `
			SELECT m.user_id AS player, (t.rating + 500000) / 1000000 AS total FROM members m CROSS JOIN ratings t
			WHERE `+listedRows+` AND t.boards >= $2 AND t.rated_at > $3`, r.Guild, game.RankedBoards, now.Add(-game.RankedFor))
	case game.ViewSprint:
		from, until := r.Week()
		return sqldb.List[game.Score](db, `
			SELECT m.user_id AS player, MAX(t.solved) AS total FROM members m CROSS JOIN sprints t
			WHERE `+listedRows+` AND t.variant = $2 AND t.started_at >= $3 AND t.started_at < $4 AND t.solved > 0
			GROUP BY m.user_id`, r.Guild, r.Variant, from, until)
	}
	return pointScores(db, r)
}

// scansPerSearch is how many totals can be read in order in the time that it takes to search for one.
const scansPerSearch = 3

// pointScores searches for each member's total, unless the server is so large that it is quicker to read everybody's.
func pointScores(db sqldb.Reader, r game.Ranking) ([]game.Score, error) {
	const columns = `t.user_id AS player, t.points AS total, t.crowns, t.spared`
	const inPeriod = `t.period = $1 AND t.since = $2 AND t.variant = $3`
	since := r.View.Since(r.Day)
	members, err := listedMembers(db, r.Guild)
	if err != nil {
		return nil, err
	}
	tooMany, err := sqldb.One[bool](db, `SELECT 1 FROM totals t WHERE `+inPeriod+` LIMIT 1 OFFSET $4`, r.View, since, r.Variant, scansPerSearch*len(members))
	if err != nil {
		return nil, err
	}
	if tooMany {
		return sqldb.List[game.Score](db, `
			SELECT `+columns+` FROM members m CROSS JOIN totals t
			WHERE `+listedRows+` AND t.period = $2 AND t.since = $3 AND t.variant = $4`, r.Guild, r.View, since, r.Variant)
	}
	scores := make([]game.Score, 0, len(members))
	err = sqldb.Each(db, `SELECT `+columns+` FROM totals t WHERE `+inPeriod+` ORDER BY t.user_id`, sqldb.Args{r.View, since, r.Variant}, func(s game.Score) {
		for len(members) > 0 && members[0] < s.Player {
			members = members[1:]
		}
		if len(members) > 0 && members[0] == s.Player {
			scores = append(scores, s)
		}
	})
	return scores, err
}

// listedMembers returns the ids in order. It reads them as one text, which is faster than a row for each.
func listedMembers(db sqldb.Reader, guild game.GuildID) ([]game.UserID, error) {
	members, err := sqldb.One[[]game.UserID](db, `
		SELECT COALESCE(STRING_AGG(CAST(user_id AS TEXT), ' '), '') FROM members m WHERE guild_id = $1 AND `+allListed, guild)
	slices.Sort(members)
	return members, err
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

// streakScores works out each member's streak as of now, keeping only the result.
func streakScores(db sqldb.Reader, v game.Variant, guild game.GuildID, now time.Time) (scores []game.Score, err error) {
	pending := map[game.UserID]game.Puzzle{}
	err = sqldb.Each(db, `
		SELECT g.owner_id AS owner, g.mode, g.puzzle, g.deadline_at AS deadline, g.board AS start
		FROM members m CROSS JOIN summaries p CROSS JOIN games g
		WHERE m.guild_id = $1 AND p.user_id = m.user_id AND p.variant = $2 AND p.streak > 0 AND p.opened > p.through
			AND g.owner_id = m.user_id AND g.ended = 0 AND g.`+isDaily(v)+` ORDER BY g.puzzle DESC`, sqldb.Args{guild, v},
		func(g game.Game) {
			if g.Counts(now) {
				pending[g.Owner] = g.Puzzle
			}
		})
	if err != nil {
		return nil, err
	}
	err = sqldb.Each(db, `
		SELECT m.user_id AS id, p.zone, s.opened, s.earliest AS floor,
			s.streak AS "summary.streak", s.freezes AS "summary.freezes", s.through AS "summary.through"
		FROM members m CROSS JOIN summaries s CROSS JOIN players p
		WHERE m.guild_id = $1 AND `+onShow+` AND s.user_id = m.user_id AND s.variant = $2 AND s.streak > 0 AND p.user_id = m.user_id AND p.unlisted = 0`, sqldb.Args{guild, v},
		func(p game.Player) {
			p.Pending = pending[p.ID]
			if streak := p.Standing(now).Streak; streak > 0 {
				scores = append(scores, game.Score{Player: p.ID, Total: int32(streak)})
			}
		})
	return scores, err
}

// ServerStreak returns on how many days in a row, ending with the puzzle through, a listed member solved either daily.
// For a day that is still in question it finds one member who solved it, and takes all the days that they solved.
// A few players usually carry most of a long streak, so few searches are needed.
func (s *Store) ServerStreak(ctx context.Context, guild game.GuildID, through game.Puzzle) (int, error) {
	solved := map[game.Puzzle]bool{}
	for day := through; ; day-- {
		if solved[day] {
			continue
		}
		err := sqldb.Each(s.read(ctx, "load server streak"), `
			SELECT puzzle FROM results WHERE solved = 1 AND puzzle <= $2 AND user_id = (
				SELECT m.user_id FROM members m CROSS JOIN totals t
				WHERE m.guild_id = $1 AND t.period = 'today' AND t.since = $2 AND t.variant = $3 AND t.user_id = m.user_id AND `+isListed+` LIMIT 1)`,
			sqldb.Args{guild, day, game.Both}, func(p game.Puzzle) { solved[p] = true })
		if err != nil || !solved[day] {
			return int(through - day), err
		}
	}
}
