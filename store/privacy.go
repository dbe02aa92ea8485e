package store

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// ExportPlayer returns what [Store.WriteExport] writes.
func (s *Store) ExportPlayer(ctx context.Context, id game.UserID) ([]byte, error) {
	var data bytes.Buffer
	if err := s.WriteExport(ctx, &data, id); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// WriteExport streams all that [Store.DeletePlayer] would remove, as a JSON
// object with a list of rows for each table.
func (s *Store) WriteExport(ctx context.Context, w io.Writer, id game.UserID) error {
	out := jsontext.NewEncoder(w, jsontext.WithIndent(" "), jsontext.AllowInvalidUTF8(true))
	write := func(tokens ...jsontext.Token) (err error) {
		for i := 0; i < len(tokens) && err == nil; i++ {
			err = out.WriteToken(tokens[i])
		}
		return err
	}
	writeRow := func(columns []string, row []any) error {
		err := write(jsontext.BeginObject)
		for i, name := range columns {
			err = cmp.Or(err, write(jsontext.String(name), readable(name, row[i])))
		}
		return cmp.Or(err, write(jsontext.EndObject))
	}
	return s.read(ctx, "export player", func(db *session) error {
		err := write(jsontext.BeginObject)
		for _, t := range tables() {
			if t.export != "" && err == nil {
				err = cmp.Or(write(jsontext.String(t.name), jsontext.BeginArray), db.visitRaw(t.export, args{id}, writeRow), write(jsontext.EndArray))
			}
		}
		return cmp.Or(err, write(jsontext.EndObject))
	})
}

// readable spells out times and boards, and quotes ids, which JSON readers would round.
func readable(column string, cell any) jsontext.Token {
	n, isNumber := cell.(int64)
	switch {
	case !isNumber:
		return jsontext.String(fmt.Sprint(cell))
	case column == "id" || strings.HasSuffix(column, "_id"):
		return jsontext.String(strconv.FormatInt(n, 10))
	case column == "board":
		return jsontext.String(solver.Board(n).String())
	case strings.HasSuffix(column, "_at") && n != 0:
		return jsontext.String(time.UnixMicro(n).UTC().Format(time.RFC3339Nano))
	}
	return jsontext.Int(n)
}

// DeletePlayer removes a player's id and name from every table.
func (s *Store) DeletePlayer(ctx context.Context, id game.UserID) error {
	return s.write(ctx, "delete player", func(db *session) error {
		if err := lockAllOf(db, id); err != nil {
			return err
		}
		for _, t := range slices.Backward(tables()) {
			if err := db.execAll(args{id}, t.erase...); err != nil {
				return err
			}
		}
		return nil
	})
}
