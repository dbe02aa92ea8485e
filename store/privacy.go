package store

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// ExportPlayer returns all that [Store.DeletePlayer] would remove, as a JSON
// object with a list of rows for each table.
func (s *Store) ExportPlayer(ctx context.Context, id game.UserID) ([]byte, error) {
	type record map[string]any
	export := map[string][]record{}
	err := s.read(ctx, "export player", func(db *session) error {
		for _, t := range tables() {
			if t.export == "" {
				continue
			}
			export[t.name] = []record{}
			err := db.visitRaw(t.export, args{id}, func(columns []string, row []any) error {
				r := record{}
				for i, name := range columns {
					r[name] = readable(name, row[i])
				}
				export[t.name] = append(export[t.name], r)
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
		for _, t := range slices.Backward(tables()) {
			if err := db.execAll(args{id}, t.erase...); err != nil {
				return err
			}
		}
		return nil
	})
}
