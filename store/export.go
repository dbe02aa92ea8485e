package store

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/solver"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// WriteExport streams all that [Store.DeletePlayer] would remove, as a JSON object with
// a list of rows for each table. It leaves out the further boards of a sprint that is still running.
func (s *Store) WriteExport(ctx context.Context, w io.Writer, id game.UserID) error {
	db := s.read(ctx, "export player")
	out := bufio.NewWriter(w) // It keeps its first error for Flush.
	separator := "{"
	for _, t := range schema.Tables() {
		if t.Export == "" {
			continue
		}
		fmt.Fprintf(out, "%s\n %q: [", separator, t.Name)
		if err := exportRows(db, out, t.Export, id); err != nil {
			return err
		}
		fmt.Fprint(out, "]")
		separator = ","
	}
	fmt.Fprint(out, "\n}\n")
	return out.Flush()
}

// exportRows writes the elements of one table's list, holding one row in memory at a time.
func exportRows(db sqldb.Reader, out io.Writer, query string, id game.UserID) error {
	var text bytes.Buffer
	values := json.NewEncoder(&text)
	values.SetEscapeHTML(false)
	separator := ""
	err := sqldb.EachRaw(db, query, sqldb.Args{id}, func(columns []string, row []any) error {
		hideBoardsToCome(columns, row)
		text.WriteString(separator + "\n  {")
		for i, column := range columns {
			if i > 0 {
				text.WriteByte(',')
			}
			text.WriteString("\n   \"" + column + "\": ")
			if err := values.Encode(readable(column, row[i])); err != nil {
				return err
			}
			text.Truncate(text.Len() - len("\n")) // The encoder ends each value with a new line.
		}
		text.WriteString("\n  }")
		separator = ","
		_, err := text.WriteTo(out)
		return err
	})
	if separator != "" {
		fmt.Fprint(out, "\n ")
	}
	return err
}

// hideBoardsToCome empties the further boards of a game that has not ended, since its player could solve them ahead.
func hideBoardsToCome(columns []string, row []any) {
	if further := slices.Index(columns, "further"); further >= 0 && row[slices.Index(columns, "ended")] == int64(0) {
		row[further] = ""
	}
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
		return time.UnixMicro(n).UTC().Format(time.RFC3339Nano)
	}
	return cell
}
