package schema

import (
	"slices"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// A Table says what copy, export, delete and retention do with one table. A test
// holds the list against the real schema.
type Table struct {
	Name string
	// Transient rows belong to running processes, and stay behind in a copy.
	Transient bool
	// Retired tables exist only in earlier formats, whose copies must still carry them.
	Retired bool

	// Export reads, and Erase removes, what the table holds of the player $1.
	Export string
	Erase  []string

	// PurgeIdle deletes at most $2 rows that have been idle since $1.
	PurgeIdle string
	// PurgeServer deletes the rows of the servers that the bot had left by $1.
	PurgeServer string
}

// Tables lists every table, each after those that it refers to. Deleting a player
// or a server goes through it backwards.
func Tables() []Table {
	return []Table{
		ownedByPlayer("players", "user_id"),
		{Name: "servers", PurgeServer: `DELETE FROM servers WHERE left_at BETWEEN 1 AND $1`},
		ownedByPlayer("members", "guild_id").goingWithItsServer(),
		Table{Name: "hidden_marks"}.goingWithItsServer(),
		{Name: "seen_marks", PurgeIdle: `DELETE FROM seen_marks WHERE (puzzle, digest) IN (
			SELECT puzzle, digest FROM seen_marks WHERE puzzle < ` + puzzleOfIdleTime + ` + 29 LIMIT $2)`},
		gamesTable(),
		stepsTable(),
		ownedByPlayer("summaries", "variant"),
		ownedByPlayer("results", "variant, puzzle"),
		ownedByPlayer("totals", "variant, period, since"),
		ownedByPlayer("shares", "game_id"),
		ownedByPlayer("progress", "track, item"),
		ownedByPlayer("reminders", "user_id"),
		ownedByPlayer("ratings", "user_id"),
		ownedByPlayer("rated_boards", "game_id"),
		ownedByPlayer("sprints", "started_at"),
		ownedByPlayer("race_places", "race_id"),
		racesTable(),
		Table{Name: "records"}.goingWithItsServer(),
		ownedByPlayer("day_results", "puzzle, variant").goingWithItsPuzzle("user_id"),
		Table{Name: "tallies"}.goingWithItsServer().goingWithItsPuzzle("guild_id"),
		Table{Name: "contests"}.goingWithItsServer().goingWithItsContest(),
		ownedByPlayer("champions", "guild_id, period, since").goingWithItsServer().goingWithItsContest(),
		grantsTable(),
		dutiesTable(),
		{Name: "live_messages", PurgeIdle: `DELETE FROM live_messages WHERE (topic, subject_id) IN (
			SELECT topic, subject_id FROM live_messages WHERE token = '' AND rested_at < $1 LIMIT $2)`},
		{Name: "development_servers"},
		{Name: "trial_clock"},
		{Name: "served_applications", Transient: true},
		{Name: "leases", Transient: true},
		{Name: "wild_players", Retired: true},
		{Name: "wild_results", Retired: true},
		{Name: "wild_totals", Retired: true},
		{Name: "game_shares", Retired: true},
		{Name: "server_news", Retired: true},
	}
}

// ownedByPlayer is a table whose rows each belong to the player in user_id.
func ownedByPlayer(name, order string) Table {
	return Table{
		Name:   name,
		Export: `SELECT * FROM ` + name + ` WHERE user_id = $1 ORDER BY ` + order,
		Erase:  []string{`DELETE FROM ` + name + ` WHERE user_id = $1`},
	}
}

// goingWithItsServer has the rows deleted with the server in guild_id.
func (t Table) goingWithItsServer() Table {
	t.PurgeServer = `DELETE FROM ` + t.Name + ` WHERE guild_id IN (SELECT guild_id FROM servers WHERE left_at BETWEEN 1 AND $1)`
	return t
}

// puzzleOfIdleTime is the puzzle of 30 days ago. $1 is in microseconds, and puzzle 1 is day 19,723 after 1970.
const puzzleOfIdleTime = `$1 / 86400000000 - 19722`

// goingWithItsContest has the rows deleted two weeks after their week has ended, or two months after their month.
func (t Table) goingWithItsContest() Table {
	const key, today = `guild_id, period, since`, puzzleOfIdleTime + ` + 30`
	t.PurgeIdle = `DELETE FROM ` + t.Name + ` WHERE (` + key + `) IN (
		SELECT ` + key + ` FROM ` + t.Name + ` WHERE since + CASE period WHEN 'week' THEN 21 ELSE 92 END <= ` + today + ` LIMIT $2)`
	return t
}

// goingWithItsPuzzle has the rows deleted once their puzzle is old. The table's key is the puzzle, the owner and the variant.
func (t Table) goingWithItsPuzzle(owner string) Table {
	key := `puzzle, ` + owner + `, variant`
	t.PurgeIdle = `DELETE FROM ` + t.Name + ` WHERE (` + key + `) IN (SELECT ` + key + ` FROM ` + t.Name + ` WHERE puzzle < ` + puzzleOfIdleTime + ` LIMIT $2)`
	return t
}

// gamesTable keeps a deleted player's shared games for the other players, but removes them as the
// owner. The column "ranked" marks any game that is never deleted for being old.
func gamesTable() Table {
	return Table{
		Name:   "games",
		Export: `SELECT * FROM games WHERE owner_id = $1 ORDER BY started_at`,
		Erase:  []string{`DELETE FROM games WHERE owner_id = $1 AND NOT ` + IsShared(), `UPDATE games SET owner_id = 0 WHERE owner_id = $1`},
		PurgeIdle: `DELETE FROM games WHERE acted_at < $1 AND ranked = 0 AND id IN (
			SELECT id FROM games WHERE ranked = 0 AND started_at < $1 AND acted_at < $1 LIMIT $2 /* SKIP LOCKED */)`,
	}
}

// stepsTable needs no purge: steps go with their game.
func stepsTable() Table {
	return Table{
		Name: "steps",
		Export: `SELECT * FROM steps WHERE user_id = $1 AND user_id <> 0
			UNION ALL SELECT * FROM steps WHERE game_id IN (SELECT id FROM games WHERE owner_id = $1 AND NOT ` + IsShared() + `)
			ORDER BY game_id, seq`,
		Erase: []string{`UPDATE steps SET user_id = 0 WHERE user_id = $1 AND user_id <> 0`},
	}
}

// RacesShowing selects the races whose cards may name the player $1. Erasing a player locks them first.
const RacesShowing = `SELECT id FROM races WHERE owner_id = $1 OR id IN (SELECT race_id FROM games WHERE owner_id = $1)
	OR match_id IN (SELECT match_id FROM race_places WHERE user_id = $1 AND match_id <> 0)`

// racesTable leaves a race to the other players, and has its card redrawn.
func racesTable() Table {
	return Table{
		Name:   "races",
		Export: `SELECT id, owner_id, guild_id, channel_id, started_at, difficulty FROM races WHERE owner_id = $1`,
		Erase: []string{
			`UPDATE races SET revision = revision + 1, awaits_racers = 0 WHERE id IN (` + RacesShowing + `)`,
			`UPDATE live_messages SET behind = 1 WHERE topic = 'race' AND subject_id IN (` + RacesShowing + `)`,
			`UPDATE races SET owner_id = 0 WHERE owner_id = $1`,
		},
		PurgeIdle: `DELETE FROM races WHERE id IN (
			SELECT id FROM races WHERE join_ends_at < $1 AND NOT EXISTS (SELECT 1 FROM games WHERE race_id = races.id AND race_id <> 0) LIMIT $2)`,
	}
}

// DataTables names the tables of a store that a copy carries. A store of another format has others.
func DataTables(db *sqldb.Session) (names []string, err error) {
	present, err := Present(db)
	for _, t := range Tables() {
		if !t.Transient && slices.Contains(present, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names, err
}

// CountRows returns the number of rows in all of the tables together.
func CountRows(db *sqldb.Session, tables []string) (total int64, err error) {
	for _, table := range tables {
		rows, err := sqldb.One[int64](db, `SELECT COUNT(*) FROM `+table)
		if err != nil {
			return 0, err
		}
		total += rows
	}
	return total, nil
}

// OfKinds is the SQL condition that a game is of a kind that has some property.
func OfKinds(has func(game.Kind) bool) string {
	var modes []string
	for _, kind := range game.Kinds() {
		if has(kind) {
			modes = append(modes, string(kind.Mode))
		}
	}
	return `mode IN ('` + strings.Join(modes, `', '`) + `')`
}

// IsShared is the SQL condition that a game is one in which anybody may act.
func IsShared() string { return OfKinds(func(k game.Kind) bool { return k.Shared }) }

// grantsTable outlasts a player's deletion. A row goes once its role has been taken back.
func grantsTable() Table {
	t := ownedByPlayer("role_grants", "guild_id, role_id").goingWithItsServer()
	t.Erase = []string{`UPDATE role_grants SET week = 0 WHERE user_id = $1`}
	return t
}

func dutiesTable() Table {
	return Table{
		Name:        "duties",
		Erase:       []string{`DELETE FROM duties WHERE task = 'reminder' AND subject_id = $1`},
		PurgeServer: `DELETE FROM duties WHERE task <> 'reminder' AND subject_id IN (SELECT guild_id FROM servers WHERE left_at BETWEEN 1 AND $1)`,
	}
}
