package store

import (
	"slices"
)

// A table says what copy, export, delete and retention do with one table. A test
// holds the list against the real schema.
type table struct {
	name string
	// transient rows belong to running processes, and stay behind in a copy.
	transient bool

	// export reads, and erase removes, what the table holds of the player $1.
	export string
	erase  []string

	// purgeIdle deletes at most $2 rows that have been idle since $1.
	purgeIdle string
	// purgeServer deletes the rows of the servers that the bot had left by $1.
	purgeServer string
}

// tables lists every table, each after those that it refers to. Deleting a player
// or a server goes through it backwards.
func tables() []table {
	return []table{
		ownedByPlayer("players", "user_id"),
		{name: "servers", purgeServer: `DELETE FROM servers WHERE left_at BETWEEN 1 AND $1`},
		ownedByPlayer("members", "guild_id").goingWithItsServer(),
		table{name: "hidden_marks"}.goingWithItsServer(),
		gamesTable(),
		stepsTable(),
		ownedByPlayer("results", "puzzle"),
		ownedByPlayer("totals", "period, since"),
		ownedByPlayer("shares", "puzzle"),
		ownedByPlayer("progress", "track, item"),
		ownedByPlayer("wild_players", "user_id"),
		ownedByPlayer("wild_results", "puzzle"),
		ownedByPlayer("wild_totals", "period, since"),
		ownedByPlayer("game_shares", "game_id"),
		ownedByPlayer("reminders", "user_id"),
		ownedByPlayer("ratings", "user_id"),
		ownedByPlayer("rated_boards", "game_id"),
		ownedByPlayer("sprints", "started_at"),
		ownedByPlayer("race_places", "race_id"),
		racesTable(),
		{name: "live_messages", purgeIdle: `DELETE FROM live_messages WHERE (topic, subject_id) IN (
			SELECT topic, subject_id FROM live_messages WHERE token = '' AND rested_at < $1 LIMIT $2)`},
		{name: "development_servers"},
		{name: "leases", transient: true},
	}
}

// ownedByPlayer is a table whose rows each belong to the player in user_id.
func ownedByPlayer(name, order string) table {
	return table{
		name:   name,
		export: `SELECT * FROM ` + name + ` WHERE user_id = $1 ORDER BY ` + order,
		erase:  []string{`DELETE FROM ` + name + ` WHERE user_id = $1`},
	}
}

// goingWithItsServer has the rows deleted with the server in guild_id.
func (t table) goingWithItsServer() table {
	t.purgeServer = `DELETE FROM ` + t.name + ` WHERE guild_id IN (SELECT guild_id FROM servers WHERE left_at BETWEEN 1 AND $1)`
	return t
}

// gamesTable leaves shared games to the other players, without their starter.
// The column "ranked" marks a game that is kept, for that or any other reason.
func gamesTable() table {
	return table{
		name:   "games",
		export: `SELECT * FROM games WHERE owner_id = $1 ORDER BY started_at`,
		erase:  []string{`DELETE FROM games WHERE owner_id = $1 AND NOT ` + isShared(), `UPDATE games SET owner_id = 0 WHERE owner_id = $1`},
		purgeIdle: `DELETE FROM games WHERE acted_at < $1 AND ranked = 0 AND id IN (
			SELECT id FROM games WHERE ranked = 0 AND started_at < $1 AND acted_at < $1 LIMIT $2 /* SKIP LOCKED */)`,
	}
}

// stepsTable needs no purge: steps go with their game.
func stepsTable() table {
	return table{
		name: "steps",
		export: `SELECT * FROM steps WHERE user_id = $1 AND user_id <> 0
			UNION ALL SELECT * FROM steps WHERE game_id IN (SELECT id FROM games WHERE owner_id = $1 AND NOT ` + isShared() + `)
			ORDER BY game_id, seq`,
		erase: []string{`UPDATE steps SET user_id = 0 WHERE user_id = $1 AND user_id <> 0`},
	}
}

// racesShowing selects the races whose cards may name the player $1. Erasing a player locks them first.
const racesShowing = `SELECT id FROM races WHERE owner_id = $1 OR id IN (SELECT race_id FROM games WHERE owner_id = $1)
	OR match_id IN (SELECT match_id FROM race_places WHERE user_id = $1 AND match_id <> 0)`

// racesTable leaves a race to the other players, and has its card redrawn.
func racesTable() table {
	return table{
		name:   "races",
		export: `SELECT id, owner_id, guild_id, channel_id, started_at, difficulty FROM races WHERE owner_id = $1`,
		erase: []string{
			`UPDATE races SET revision = revision + 1 WHERE id IN (` + racesShowing + `)`,
			`UPDATE races SET owner_id = 0 WHERE owner_id = $1`,
		},
		purgeIdle: `DELETE FROM races WHERE id IN (
			SELECT id FROM races WHERE join_ends_at < $1 AND NOT EXISTS (SELECT 1 FROM games WHERE race_id = races.id AND race_id <> 0) LIMIT $2)`,
	}
}

// dataTables names the tables that a copy carries, of those that tablesQuery finds.
// A store of an earlier format lacks some.
func dataTables(db *session, tablesQuery string) (names []string, err error) {
	present, err := list(db, tablesQuery, nil, column[string])
	for _, t := range tables() {
		if !t.transient && slices.Contains(present, t.name) {
			names = append(names, t.name)
		}
	}
	return names, err
}
