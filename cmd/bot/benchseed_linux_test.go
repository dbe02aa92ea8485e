package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// benchToday is Monday 2026-06-29, so the daily post finds a week's champions, and the month is nearly full.
const benchToday = game.Puzzle(911)

var benchNow = benchToday.Date().Add(12 * time.Hour)

// A population makes up players, and gathers their rows as SQL values.
type population struct {
	*rand.Rand
	rows map[string][]string // by table, with its columns
}

func (p population) add(table, format string, values ...any) {
	p.rows[table] = append(p.rows[table], "("+fmt.Sprintf(format, values...)+")")
}

// chance is 1 so many times in a hundred, and otherwise 0.
func (p population) chance(percent int) int {
	if p.IntN(100) < percent {
		return 1
	}
	return 0
}

// skewed is 1 three times in four. It reaches 10 one time in 100, and 100 one time in 10,000.
func (p population) skewed() int { return min(int(math.Pow(1-p.Float64(), -0.5)), 800) }

// addPlayer adds somebody with a random id and zone, who may have a rating and sprints.
func (p population) addPlayer(guild int64, unlisted, hidden int) discordtest.User {
	zones := []string{"UTC", "Europe/Berlin", "America/New_York", "America/Los_Angeles", "America/Sao_Paulo", "Asia/Kolkata", "Asia/Tokyo", "UTC+8"}
	u := bottest.Admin()
	u.ID, u.Guild, u.AttachFiles = 1e17+p.Int64N(13e17), guild, true
	u.Name = fmt.Sprint("Player ", p.Int64N(1<<p.IntN(60)))
	p.add("players (user_id, zone, unlisted)", "%d, '%s', %d", u.ID, zones[p.IntN(len(zones))], unlisted)
	p.add("members (guild_id, user_id, name, hidden)", "%d, %d, '%s', %d", guild, u.ID, u.Name, hidden)
	if p.chance(50) == 1 {
		p.add("ratings (user_id, rating, deviation, volatility, boards, rated_at)", "%d, %d, 80000000, 60000, %d, %d",
			u.ID, int64(1500e6+300e6*p.NormFloat64()), 1+p.IntN(60), p.within(40))
	}
	for p.chance(40) == 1 {
		p.add("sprints", "%d, '', %d, %d, %d", u.ID, p.within(10), p.Int64(), p.IntN(20))
	}
	return u
}

// within returns a stored time in the last days.
func (p population) within(days int64) int64 { return benchNow.UnixMicro() - p.Int64N(days*24*60*60e6) }

// addHistory has a player play a daily on the last day, and on most of the days before it. Some have left the next one unfinished.
func (p population) addHistory(player int64, v game.Variant, days int, last game.Puzzle) {
	var results []game.Result
	for day := last - game.Puzzle(days) + 1; day <= last; day++ {
		if day < last && p.chance(10) == 1 {
			continue
		}
		solved := p.chance(95)
		r := game.Result{Puzzle: day, Par: 5, Score: 4 + p.skewed(), Solved: solved == 1, Spared: game.Seconds(solved * p.IntN(590))}
		results = append(results, r)
		p.add("results", "%d, %d, %d, %d, %d, '%s', %d", player, day, r.Par, r.Score, solved, string(v), r.Spared)
	}
	s, opened := game.Summarize(results), last
	if last < benchToday && p.chance(5) == 1 {
		opened++
		p.add(gameColumns, "%d, %d, 0, 0, '', %d, '%s', 1, '', %d, 0, 0, 0, %d, '', %[3]d, 0, 1, '%[7]s'",
			p.Int64(), player, opened.Date().UnixMicro(), v.DailyMode(), opened, (opened + 2).Date().UnixMicro(), string(v))
	}
	p.add("summaries", "%d, '%s', %d, 0, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, %d, 'scscsc'", player, string(v), opened,
		s.Played, s.Solved, s.Crowns, s.Points, s.Streak, s.BestStreak, s.Freezes, s.Over[0], s.Over[1], s.Over[2], s.Over[3], s.Over[4], s.Through)
}

const gameColumns = `games (id, owner_id, guild_id, channel_id, locale, started_at, mode, board, difficulty, puzzle, lesson, race_id, first_game,
	deadline_at, log, acted_at, ended, ranked, variant)`

// seed fills a store with a server of so many players, and as many again in servers of about 50. It returns some
// veterans of the large server, who are admins there and have played both dailies for a year, up to yesterday.
func seed(b *testing.B, location string, players, veterans int) (actors []discordtest.User) {
	p := population{rand.New(rand.NewPCG(1, uint64(players))), map[string][]string{}}
	for range veterans {
		u := p.addPlayer(bottest.Guild, 0, 0)
		for _, v := range game.DailyVariants() {
			p.addHistory(u.ID, v, 365, benchToday-1)
		}
		actors = append(actors, u)
	}
	for i := 2 * veterans; i < 2*players+veterans; i++ {
		guild := int64(bottest.Guild)
		if i%2 == 1 || i >= 2*players {
			guild += 1 + p.Int64N(int64(players/50))
		}
		u := p.addPlayer(guild, p.chance(2), p.chance(1))
		last := benchToday - game.Puzzle(p.IntN(2)+p.chance(30)*p.IntN(28))
		p.addHistory(u.ID, game.Classic, p.skewed(), last)
		if p.chance(20) == 1 {
			p.addHistory(u.ID, game.Wild, p.skewed(), last)
		}
	}
	for day := game.Puzzle(1); day <= benchToday; day++ {
		p.add("calendar", "%d, %d, %d, 1", day, day.Monday(), day.FirstOfMonth())
	}
	check(b, storetest.Open(b, location).Close())
	db := storetest.Connect(b, location)
	tx, err := db.Begin()
	check(b, err)
	for _, statement := range p.statements() {
		_, err := tx.Exec(statement)
		check(b, err)
	}
	check(b, tx.Commit())
	if storetest.PostgresURL() != "" { // Autovacuum would have done so by now.
		storetest.Exec(b, db, `VACUUM ANALYZE members, players, summaries, games, steps, results, day_results, totals, tallies, ratings, sprints`)
	}
	return actors
}

// statements write the rows in the random order of their ids, and then what follows from the results.
func (p population) statements() (all []string) {
	const batch = 500
	add := func(statement string) { all = append(all, statement) }
	if storetest.PostgresURL() == "" {
		add(`PRAGMA cache_size = -500000`)
	}
	add(`CREATE TEMPORARY TABLE calendar (today BIGINT PRIMARY KEY, week BIGINT, month BIGINT, "all" BIGINT)`)
	for table, rows := range p.rows {
		for from := 0; from < len(rows); from += batch {
			add(`INSERT INTO ` + table + ` VALUES ` + strings.Join(rows[from:min(from+batch, len(rows))], ","))
		}
	}
	add(`INSERT INTO ` + gameColumns + ` SELECT user_id / 10000 * 10000 + puzzle * 10 + LENGTH(variant), user_id, 0, 0, '', 1,
		CASE variant WHEN '' THEN 'daily' ELSE 'wild_daily' END, 1, '', puzzle, 0, 0, 0, 1, '12345', 1, 1, 1, variant FROM results`)
	add(`INSERT INTO steps SELECT id, today, today, 0, 1 FROM summaries s CROSS JOIN games g CROSS JOIN calendar
		WHERE s.variant = '' AND s.played > 300 AND g.owner_id = s.user_id AND g.ended = 1 AND today <= 5`)
	for _, view := range []game.View{game.ViewToday, game.ViewWeek, game.ViewMonth, game.ViewAll} {
		add(fmt.Sprintf(`INSERT INTO totals SELECT '%[1]s', "%[1]s", user_id, variant,
			SUM(CASE WHEN score - par < 9 THEN 10 - score + par ELSE 1 END), SUM(CASE WHEN score = par THEN 1 ELSE 0 END), SUM(spared)
			FROM results JOIN calendar ON today = puzzle WHERE solved = 1 GROUP BY 2, 4, 3`, view))
	}
	add(`INSERT INTO totals SELECT period, since, user_id, 'both', SUM(points), SUM(crowns), SUM(spared) FROM totals GROUP BY period, since, user_id`)
	add(fmt.Sprint(`INSERT INTO day_results SELECT puzzle, user_id, variant, r.solved, CASE WHEN score = par THEN r.solved ELSE 0 END,
		CASE WHEN played = 1 THEN r.solved ELSE 0 END, CASE WHEN played = 1 THEN crowns ELSE 0 END, CASE WHEN streak = 7 AND through = puzzle THEN 7 ELSE 0 END
		FROM results r JOIN summaries USING (user_id, variant) WHERE puzzle > `, int(benchToday-30)))
	add(`INSERT INTO tallies SELECT puzzle, guild_id, variant, COUNT(*), SUM(solved), SUM(at_par)
		FROM members JOIN players USING (user_id) JOIN day_results USING (user_id) WHERE hidden = 0 AND unlisted = 0 GROUP BY 1, 2, 3`)
	return all
}
