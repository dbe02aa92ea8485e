package store

import (
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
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
		INSERT INTO day_results (puzzle, user_id, variant, solved, at_par, first_solve, first_par) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		r.Puzzle, g.Owner, g.Variant, r.Solved, r.Crown(), r.Solved && both.Solved == 1, r.Crown() && both.Crowns == 1)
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
	if err := addToTallies(db, g.Owner, +1, `r.puzzle = $3 AND r.variant = $4`, r.Puzzle, g.Variant); err != nil {
		return err
	}
	return mark(db, news.EditCount, `s.post_channel_id <> 0 AND s.guild_id IN (SELECT guild_id FROM members WHERE user_id = $1)`, g.Owner)
}

// A dayQuery reads the results r of a server's listed members m in one day's puzzles.
type dayQuery struct {
	db     sqldb.Reader
	guild  game.GuildID
	puzzle game.Puzzle
	from   string // the tables and their conditions
}

// bigServer is the size from which a day's players are taken to be fewer than the members.
const bigServer = 1000

// newDayQuery chooses the table to start from, since SQLite starts from the left side of a CROSS JOIN.
func newDayQuery(db sqldb.Reader, guild game.GuildID, puzzle game.Puzzle) (dayQuery, error) {
	members, err := sqldb.One[int](db, `SELECT COUNT(*) FROM (SELECT 1 FROM members WHERE guild_id = $1 LIMIT $2) AS few`, guild, bigServer)
	tables := `members m CROSS JOIN day_results r`
	if members == bigServer {
		tables = `day_results r CROSS JOIN members m`
	}
	from := ` FROM ` + tables + ` WHERE m.guild_id = $1 AND r.puzzle = $2 AND r.user_id = m.user_id AND ` + allListed
	return dayQuery{db: db, guild: guild, puzzle: puzzle, from: from}, err
}

// names returns the first players whose result meets a condition. Each entry's total is the streak that they reached.
func (q dayQuery) names(condition, order string, limit int) (news.Names, error) {
	// A player may have a row in each daily, and one further player shows that there are more.
	entries, err := sqldb.List[game.Entry](q.db, `SELECT m.user_id AS id, m.name, r.streak AS total`+q.from+` AND `+condition+` ORDER BY `+order+` LIMIT $3`,
		q.guild, q.puzzle, len(game.DailyVariants())*limit+1)
	return news.FirstNames(entries, limit), err
}

// longestUnnamed puts first those who have waited longest to be named. Those whom the post has named
// already come before them, so that an edit keeps its names. $2 is the day before the post.
const longestUnnamed = `CASE WHEN m.named_on > $2 THEN -1 ELSE m.named_on END, m.user_id`

// Post returns a server's post of a day, and decides the champions that it announces.
func (s *Store) Post(ctx context.Context, server news.Server, day game.Puzzle) (news.Post, error) {
	for _, contest := range server.Announces(day) {
		if _, err := s.DecideChampions(ctx, contest); err != nil {
			return news.Post{}, err
		}
	}
	return s.PreviewPost(ctx, server, day)
}

// PreviewPost returns what a server's post would say now. It decides nothing.
func (s *Store) PreviewPost(ctx context.Context, server news.Server, day game.Puzzle) (news.Post, error) {
	post, err := s.dayNews(ctx, server.ID, day)
	if err != nil {
		return post, err
	}
	for _, contest := range server.Announces(day) {
		champions, _, err := s.Champions(ctx, contest)
		if err != nil {
			return post, err
		}
		if len(champions.Entries) > 0 {
			post.Champions = append(post.Champions, champions)
		}
	}
	if post.Records, err = s.recordsSet(ctx, server.ID, (day - 1).Begins(server.Zone), day.Begins(server.Zone)); err != nil {
		return post, err
	}
	post.Ping = server.Ping
	post.ServerStreak, err = s.ServerStreak(ctx, server.ID, day-1)
	return post, err
}

// dayNews returns the part of a post that is about the results of its day and the day before.
func (s *Store) dayNews(ctx context.Context, guild game.GuildID, day game.Puzzle) (post news.Post, err error) {
	post.Day = day
	db := s.read(ctx, "load news")
	if post.Today, err = loadTallies(db, guild, day); err != nil {
		return post, err
	}
	if post.Yesterday, err = loadTallies(db, guild, day-1); err != nil || len(post.Yesterday) == 0 {
		return post, err
	}
	q, err := newDayQuery(db, guild, day-1)
	if err != nil {
		return post, err
	}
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
	return post, nil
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

// A server's tallies are running sums, so that reading one takes the same time in a server of any size.
// They change when a result comes in, and when a player starts or stops being listed there.

// addToTallies adds a player's results r to the tallies of the servers m that list them, or with sign -1 removes them.
// A condition may narrow both, with values from $3 on.
func addToTallies(db *sqldb.Session, player game.UserID, sign int, condition string, values ...any) error {
	return db.Exec(`
		INSERT INTO tallies AS t (puzzle, guild_id, variant, played, solved, at_par)
		SELECT r.puzzle, m.guild_id, r.variant, CAST($2 AS BIGINT), $2 * r.solved, $2 * r.at_par
		FROM members m CROSS JOIN day_results r
		WHERE m.user_id = $1 AND r.user_id = $1 AND `+isListed+` AND `+condition+` ORDER BY 1, 2, 3
		ON CONFLICT (puzzle, guild_id, variant) DO UPDATE SET played = t.played + excluded.played,
			solved = t.solved + excluded.solved, at_par = t.at_par + excluded.at_par`,
		append(sqldb.Args{player, sign}, values...)...)
}

// everywhere stands for all of a player's servers in changeListing.
const everywhere game.GuildID = 0

// changeListing runs a change that may affect whether a server lists a player. It keeps the tallies right,
// and has the latest post edited by the given task. It has the champions' role looked at too.
func changeListing(db *sqldb.Session, guild game.GuildID, player game.UserID, edit news.Task, change func() error) error {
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
	const theirs = `s.guild_id IN (SELECT guild_id FROM members WHERE user_id = $1 AND CAST($2 AS BIGINT) = 0 UNION SELECT CAST($2 AS BIGINT))`
	if err := mark(db, edit, `s.was_on = 1 AND `+theirs, player, guild); err != nil {
		return err
	}
	if err := mark(db, news.MoveRole, `s.role_id <> 0 AND `+theirs, player, guild); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return addToTallies(db, player, +1, there, guild)
}

func loadTallies(db sqldb.Reader, guild game.GuildID, puzzle game.Puzzle) (map[game.Variant]news.Tally, error) {
	type row struct {
		Variant game.Variant
		news.Tally
	}
	tallies := map[game.Variant]news.Tally{}
	return tallies, sqldb.Each(db, `SELECT variant, played, solved, at_par FROM tallies WHERE puzzle = $1 AND guild_id = $2`,
		sqldb.Args{puzzle, guild}, func(r row) { tallies[r.Variant] = r.Tally })
}

// TallyBeside returns how a server has done in a game's daily puzzle. It is zero if nobody there but the game's player has played.
func (s *Store) TallyBeside(ctx context.Context, guild game.GuildID, g game.Game) (news.Tally, error) {
	return sqldb.One[news.Tally](s.read(ctx, "load tally"), `
		SELECT played, solved, at_par FROM tallies WHERE puzzle = $1 AND guild_id = $2 AND variant = $3
		AND played > (SELECT COUNT(*) FROM members m WHERE m.guild_id = $2 AND m.user_id = $4 AND `+isListed+`)`,
		g.Puzzle, guild, g.Variant, g.Owner)
}
