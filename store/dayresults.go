package store

import (
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/solver"
	"clocksbot/store/internal/sqldb"
)

// recordNews saves a new result for the daily post. history holds all of the player's results in that variant, and their summary is up to date.
func recordNews(db *sqldb.Session, g game.Game, r game.Result, history []game.Result) error {
	both, err := sqldb.One[game.Summary](db, `
		SELECT CAST(SUM(solved) AS BIGINT) AS solved, CAST(SUM(crowns) AS BIGINT) AS crowns FROM summaries WHERE user_id = $1`, g.Owner)
	if err != nil {
		return err
	}
	err = db.Exec(`
		INSERT INTO day_results (puzzle, user_id, variant, solved, at_par, first_solve, first_par, wrong_keys) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		r.Puzzle, g.Owner, g.Variant, r.Solved, r.Crown(), r.Solved && both.Solved == 1, r.Crown() && both.Crowns == 1, g.WrongKeys())
	if err != nil {
		return err
	}
	// Yesterday's game may end after today's, and then it changes today's streak too.
	for i, later := range history {
		if later.Puzzle < r.Puzzle || !later.Solved {
			continue
		}
		err := db.Exec(`UPDATE day_results SET streak = $4 WHERE puzzle = $1 AND user_id = $2 AND variant = $3 AND streak <> $4`,
			later.Puzzle, g.Owner, g.Variant, news.StreakMilestone(game.Summarize(history[:i+1]).Streak))
		if err != nil {
			return err
		}
	}
	return addToTallies(db, g.Owner, +1, `r.puzzle = $3 AND r.variant = $4`, r.Puzzle, g.Variant)
}

// A dayQuery reads the results r of a server's listed members m in one day's puzzles.
type dayQuery struct {
	db     sqldb.Reader
	guild  game.GuildID
	puzzle game.Puzzle
}

const fromDay = ` FROM members m CROSS JOIN day_results r WHERE m.guild_id = $1 AND r.puzzle = $2 AND r.user_id = m.user_id AND ` + allListed

// names returns the first players whose result meets a condition. Each entry's total is the streak that they reached.
func (q dayQuery) names(condition, order string, limit int) (news.Names, error) {
	// A player may have a row in each daily, and one further player shows that there are more.
	entries, err := sqldb.List[game.Entry](q.db, `SELECT m.user_id AS id, m.name, r.streak AS total`+fromDay+` AND `+condition+` ORDER BY `+order+` LIMIT $3`,
		q.guild, q.puzzle, len(game.DailyVariants())*limit+1)
	return news.FirstNames(entries, limit), err
}

func (q dayQuery) wrongKeys(tallies map[game.Variant]news.Tally) (map[game.Variant]solver.Move, error) {
	type group struct {
		Variant   game.Variant
		WrongKeys solver.KeySet
		Players   int
	}
	groups, err := sqldb.List[group](q.db, `
		SELECT r.variant, r.wrong_keys, COUNT(*) AS players`+fromDay+` AND r.wrong_keys <> '' GROUP BY r.variant, r.wrong_keys`, q.guild, q.puzzle)
	keys := map[game.Variant]solver.Move{}
	for variant, tally := range tallies {
		var mistakes news.Mistakes
		for _, g := range groups {
			if g.Variant == variant {
				mistakes.Add(g.WrongKeys, g.Players)
			}
		}
		keys[variant] = mistakes.Commonest(tally.Played)
	}
	return keys, err
}

// longestUnnamed puts first those who have waited longest to be named. Those whom the post has named
// already come before them, so that an edit keeps its names. $2 is the day before the post.
const longestUnnamed = `CASE WHEN m.named_on > $2 THEN -1 ELSE m.named_on END, m.user_id`

// DayNews returns a server's post of a day, without its champions and its streak.
func (s *Store) DayNews(ctx context.Context, guild game.GuildID, day game.Puzzle) (post news.Post, err error) {
	post.Day = day
	db := s.read(ctx, "load news")
	if post.Today, err = loadTallies(db, guild, day); err != nil {
		return post, err
	}
	if post.Yesterday, err = loadTallies(db, guild, day-1); err != nil || len(post.Yesterday) == 0 {
		return post, err
	}
	q := dayQuery{db: db, guild: guild, puzzle: day - 1}
	for _, line := range []struct {
		names            *news.Names
		condition, order string
		limit            int
	}{
		{&post.Streaks, `r.streak > 0`, `r.streak DESC, m.user_id`, news.NamedForMilestone},
		{&post.FirstPars, `r.first_par = 1`, `m.user_id`, news.NamedForMilestone},
		{&post.FirstSolves, `r.first_solve = 1 AND r.first_par = 0`, `m.user_id`, news.NamedForMilestone},
		{&post.AtPar, `r.at_par = 1`, `r.first_par, ` + longestUnnamed, news.NamedAtPar},
	} {
		if *line.names, err = q.names(line.condition, line.order, line.limit); err != nil {
			return post, err
		}
	}
	post.WrongKeys, err = q.wrongKeys(post.Yesterday)
	return post, err
}

// NoteNamed records whom a post has named for making par, so that the next post chooses others.
func (s *Store) NoteNamed(ctx context.Context, guild game.GuildID, post news.Post) error {
	named := game.Members{Guild: guild}
	if named.Add(post.AtPar.Entries); len(named.Players) == 0 {
		return nil
	}
	slices.Sort(named.Players) // Rows are locked in one order.
	return s.write(ctx, "note named members", func(db *sqldb.Session) error {
		for _, id := range named.Players {
			if err := db.Exec(`UPDATE members SET named_on = $3 WHERE guild_id = $1 AND user_id = $2`, guild, id, post.Day); err != nil {
				return err
			}
		}
		return nil
	})
}
