package store

import (
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

const ofContest = `guild_id = $1 AND period = $2 AND since = $3`

// Champions returns a contest's champions. Until they are decided, it returns those who lead it now.
func (s *Store) Champions(ctx context.Context, contest news.Contest) (champions news.Champions, decided bool, err error) {
	db := s.read(ctx, "load champions")
	if champions, decided, err = loadChampions(db, contest); err != nil || decided {
		return champions, decided, err
	}
	if champions, err = findLeaders(db, contest); err != nil {
		return champions, false, err
	}
	return champions, false, s.Name(ctx, contest.Guild, champions.Entries)
}

// DecideChampions returns a contest's champions. The first call decides them for good, so that a result which comes in later changes nothing.
func (s *Store) DecideChampions(ctx context.Context, contest news.Contest) (news.Champions, error) {
	champions, decided, err := s.Champions(ctx, contest)
	if err != nil || decided {
		return champions, err
	}
	leaders := champions
	err = s.write(ctx, "decide champions", func(db *sqldb.Session) (err error) {
		if err := saveChampions(db, leaders); err != nil {
			return err
		}
		champions, _, err = loadChampions(db, contest)
		return err
	})
	return champions, err
}

// saveChampions does nothing if another process has decided the contest first.
func saveChampions(db *sqldb.Session, c news.Champions) error {
	first, err := db.Change(`INSERT INTO contests (guild_id, period, since, points, on_time, unstored) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
		c.Guild, c.View, c.Since, c.Points, c.OnTime, c.Count-len(c.Entries))
	if err != nil || first == 0 {
		return err
	}
	for _, champion := range c.Entries { // Somebody who has just deleted their data is no longer a member.
		err := db.Exec(`
			INSERT INTO champions (guild_id, period, since, user_id)
			SELECT guild_id, CAST($2 AS TEXT), CAST($3 AS BIGINT), user_id FROM members WHERE guild_id = $1 AND user_id = $4`, c.Guild, c.View, c.Since, champion.ID)
		if err != nil {
			return err
		}
	}
	// After a restore, they may have the role from the first time that the contest was decided.
	return db.Exec(`
		INSERT INTO role_grants (guild_id, user_id, role_id, week)
		SELECT s.guild_id, c.user_id, s.role_id, 0 FROM servers s CROSS JOIN champions c
		WHERE s.guild_id = $1 AND s.restored = 1 AND s.role_id <> 0 AND c.guild_id = $1 AND c.period = 'week' AND c.period = $2 AND c.since = $3
		ON CONFLICT DO NOTHING`, c.Guild, c.View, c.Since)
}

// loadChampions leaves out those who have stopped being listed since the contest was decided.
func loadChampions(db sqldb.Reader, contest news.Contest) (c news.Champions, decided bool, err error) {
	c.Contest = contest
	key := sqldb.Args{c.Guild, c.View, c.Since}
	if decided, err = sqldb.Get(db, &c, `SELECT points, on_time, unstored AS count FROM contests WHERE `+ofContest, key...); err != nil || !decided {
		return c, false, err
	}
	c.Entries, err = sqldb.List[game.Entry](db, `
		SELECT m.user_id AS id, m.name FROM members m
		WHERE m.guild_id = $1 AND m.user_id IN (SELECT user_id FROM champions WHERE `+ofContest+`) AND `+isListed+` ORDER BY m.user_id`, key...)
	c.Count += len(c.Entries)
	return c, true, err
}

// findLeaders finds the members who come first on the contest's leaderboard. If too
// many tie, each contest keeps a different selection of them.
func findLeaders(db sqldb.Reader, contest news.Contest) (news.Champions, error) {
	c := news.Champions{Contest: contest}
	scores, err := pointScores(db, game.Ranking{Guild: c.Guild, Variant: game.Both, View: c.View, Day: c.Since})
	if err != nil || len(scores) == 0 {
		return c, err
	}
	best := slices.MinFunc(scores, game.Score.Compare)
	var tied []game.UserID
	for _, score := range scores {
		if score.Compare(best) == 0 {
			tied = append(tied, score.Player)
		} else if score.Total == best.Total {
			c.OnTime = true
		}
	}
	slices.Sort(tied)
	c.Points, c.Count = int(best.Total), len(tied)
	for i := range min(c.Count, news.MaxChampions) {
		c.Entries = append(c.Entries, game.Entry{Person: game.Person{ID: tied[(int(c.Since)*news.MaxChampions+i)%c.Count]}})
	}
	return c, nil
}

// Grants lists the roles that the bot may have given in a server.
func (s *Store) Grants(ctx context.Context, guild game.GuildID) ([]news.Grant, error) {
	return sqldb.List[news.Grant](s.read(ctx, "list role grants"), `
		SELECT guild_id AS guild, user_id AS player, role_id AS role, week, refused_at FROM role_grants WHERE guild_id = $1 ORDER BY 2, 3`, guild)
}

// SaveGrant records a grant.
func (s *Store) SaveGrant(ctx context.Context, g news.Grant) error {
	return s.exec(ctx, "save role grant", `
		INSERT INTO role_grants (guild_id, user_id, role_id, week, refused_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (guild_id, user_id, role_id) DO UPDATE SET week = $4, refused_at = $5`, g.Guild, g.Player, g.Role, g.Week, g.RefusedAt)
}

// ForgetGrant records that a player no longer has a role from the bot.
func (s *Store) ForgetGrant(ctx context.Context, g news.Grant) error {
	return s.write(ctx, "forget role grant", func(db *sqldb.Session) error {
		db.Erases = true // The row may be the last trace of a player who has deleted their data.
		return db.Exec(`DELETE FROM role_grants WHERE guild_id = $1 AND user_id = $2 AND role_id = $3`, g.Guild, g.Player, g.Role)
	})
}

// DoubtGrants has a server's champions given their role again, in case somebody has taken it from them.
func (s *Store) DoubtGrants(ctx context.Context, guild game.GuildID) error {
	return s.exec(ctx, "doubt role grants", `UPDATE role_grants SET week = 0 WHERE guild_id = $1`, guild)
}
