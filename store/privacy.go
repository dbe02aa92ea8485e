package store

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// personalData says, for each table that can hold something of the player $1,
// how to read it and how to remove it. Group games stay for the other players,
// without their author.
var personalData = []struct {
	table, export string
	erase         []string
}{
	{
		"races",
		`SELECT id, owner_id, guild_id, channel_id, started_at, difficulty FROM races WHERE owner_id = $1`,
		[]string{
			`UPDATE races SET revision = revision + 1 WHERE owner_id = $1 OR id IN (SELECT race_id FROM games WHERE owner_id = $1)`,
			`UPDATE races SET owner_id = 0 WHERE owner_id = $1`,
		},
	},
	{
		"steps",
		`SELECT * FROM steps WHERE user_id = $1 AND user_id <> 0
		UNION ALL SELECT * FROM steps WHERE game_id IN (SELECT id FROM games WHERE owner_id = $1 AND mode <> 'coop')
		ORDER BY game_id, seq`,
		[]string{`UPDATE steps SET user_id = 0 WHERE user_id = $1 AND user_id <> 0`},
	},
	{
		"games",
		`SELECT * FROM games WHERE owner_id = $1 ORDER BY started_at`,
		[]string{`DELETE FROM games WHERE owner_id = $1 AND mode <> 'coop'`, `UPDATE games SET owner_id = 0 WHERE owner_id = $1`},
	},
	{"players", `SELECT * FROM players WHERE user_id = $1`, []string{`DELETE FROM players WHERE user_id = $1`}},
	{"members", `SELECT * FROM members WHERE user_id = $1`, []string{`DELETE FROM members WHERE user_id = $1`}},
	{"results", `SELECT * FROM results WHERE user_id = $1 ORDER BY puzzle`, []string{`DELETE FROM results WHERE user_id = $1`}},
	{"totals", `SELECT * FROM totals WHERE user_id = $1`, []string{`DELETE FROM totals WHERE user_id = $1`}},
	{"shares", `SELECT * FROM shares WHERE user_id = $1`, []string{`DELETE FROM shares WHERE user_id = $1`}},
}

// ExportPlayer returns all that [Store.DeletePlayer] would remove, as a JSON
// object with a list of rows for each table.
func (s *Store) ExportPlayer(ctx context.Context, id game.UserID) ([]byte, error) {
	type record map[string]any
	export := map[string][]record{}
	err := s.read(ctx, "export player", func(db *session) error {
		for _, data := range personalData {
			export[data.table] = []record{}
			err := db.visitRaw(data.export, args{id}, func(columns []string, row []any) error {
				r := record{}
				for i, name := range columns {
					r[name] = readable(name, row[i])
				}
				export[data.table] = append(export[data.table], r)
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(export, "", " ")
}

// readable spells out times and boards, and quotes ids, which JSON readers would round.
func readable(column string, cell any) any {
	n, isNumber := cell.(int64)
	switch {
	case !isNumber:
		return cell
	case column == "id" || strings.HasSuffix(column, "_id"):
		return strconv.FormatInt(n, 10)
	case column == "board":
		return solver.Board(n).String()
	case strings.HasSuffix(column, "_at") && n != 0:
		return time.UnixMicro(n).UTC()
	}
	return n
}

// DeletePlayer removes a player's id and name from every table.
func (s *Store) DeletePlayer(ctx context.Context, id game.UserID) error {
	return s.write(ctx, "delete player", func(db *session) error {
		for _, data := range personalData {
			if err := db.execAll(args{id}, data.erase...); err != nil {
				return err
			}
		}
		return nil
	})
}
