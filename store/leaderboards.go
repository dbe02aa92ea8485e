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
// so the time depends on the server's size alone. Only those who have such a row are looked up among the unlisted players.
const listedRows = `m.guild_id = $1 AND t.user_id = m.user_id AND ` + onShow + ` AND t.user_id NOT IN (SELECT user_id FROM players WHERE unlisted = 1)`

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
const scansPerSearch = 4

// pointScores merges the members with the period's totals, in the order of their ids. It reads
// everybody's totals if the server has a large part of the bot's players, and otherwise searches for its members' own.
func pointScores(db sqldb.Reader, r game.Ranking) ([]game.Score, error) {
	members, err := listedMembers(db, r.Guild)
	if err != nil {
		return nil, err
	}
	manyOthers, err := sqldb.One[bool](db, `SELECT 1 FROM players LIMIT 1 OFFSET $1`, scansPerSearch*len(members))
	if err != nil {
		return nil, err
	}
	args, whose := sqldb.Args{r.View, r.View.Since(r.Day), r.Variant}, ``
	if manyOthers {
		args, whose = append(args, r.Guild), ` AND user_id IN (SELECT user_id FROM members WHERE guild_id = $4)`
	}
	scores := make([]game.Score, 0, len(members))
	err = sqldb.Each(db, `
		SELECT user_id AS player, points AS total, crowns, spared FROM totals
		WHERE period = $1 AND since = $2 AND variant = $3`+whose+` ORDER BY user_id`, args, func(s game.Score) {
		for len(members) > 0 && members[0] < s.Player {
			members = members[1:]
		}
		if len(members) > 0 && members[0] == s.Player {
			scores = append(scores, s)
		}
	})
	return scores, err
}

// listedMembers returns the ids in order. Reading each list as one text, and comparing them here, takes half as long as a plain query.
func listedMembers(db sqldb.Reader, guild game.GuildID) ([]game.UserID, error) {
	const selectIDs = `SELECT COALESCE(STRING_AGG(CAST(user_id AS TEXT), ' '), '')`
	ids, err := sqldb.One[struct{ Shown, Unlisted []game.UserID }](db, `
		SELECT (`+selectIDs+` FROM members m WHERE guild_id = $1 AND `+onShow+`) AS shown, (`+selectIDs+` FROM players WHERE unlisted = 1) AS unlisted`, guild)
	slices.Sort(ids.Shown)
	slices.Sort(ids.Unlisted)
	return slices.DeleteFunc(ids.Shown, func(id game.UserID) bool {
		_, unlisted := slices.BinarySearch(ids.Unlisted, id)
		return unlisted
	}), err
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

// streakScores works out each member's streak as of now, keeping only the result. It skips those that have run out
// in every zone: a puzzle counts until the end of the next day, and each freeze adds a day. Adding 0 keeps SQLite from reading finished games.
func streakScores(db sqldb.Reader, v game.Variant, guild game.GuildID, now time.Time) (scores []game.Score, err error) {
	err = sqldb.Each(db, `
		SELECT m.user_id AS id, p.zone, t.opened, t.earliest AS floor,
			t.streak AS "summary.streak", t.freezes AS "summary.freezes", t.through AS "summary.through",
			CASE WHEN t.opened <= t.through THEN 0 ELSE (
				SELECT COALESCE(MIN(puzzle + 0), 0) FROM games WHERE owner_id = m.user_id AND ended = 0 AND deadline_at > $4 AND `+isDaily(v)+`
			) END AS pending
		FROM members m CROSS JOIN summaries t CROSS JOIN players p
		WHERE m.guild_id = $1 AND `+onShow+` AND t.user_id = m.user_id AND t.variant = $2 AND t.streak > 0 AND t.through + t.freezes + 2 >= $3
			AND p.user_id = m.user_id AND p.unlisted = 0`,
		sqldb.Args{guild, v, game.EarliestPuzzle(now), now},
		func(p game.Player) {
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
