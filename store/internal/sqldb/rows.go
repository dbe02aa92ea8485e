package sqldb

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// Each passes every row of a query to use.
//
// A row of one column is read into a T. Otherwise T is a struct, and each column goes into the field that has its name,
// whatever the case and the underscores. An alias such as "Round.Match" or "Over.0" reaches into a field.
func Each[T any](db Reader, query string, values Args, use func(T)) error {
	var item T
	return scan(db, &item, query, values, func() { use(item) })
}

// List returns every row of a query, as [Each] reads it.
func List[T any](db Reader, query string, values ...any) ([]T, error) {
	var items []T
	err := Each(db, query, values, func(item T) { items = append(items, item) })
	return items, err
}

// One returns the one row of a query, or the zero T if there is none.
func One[T any](db Reader, query string, values ...any) (T, error) {
	var item T
	_, err := Get(db, &item, query, values...)
	return item, err
}

// Get reads the one row of a query into item, and reports whether there was one.
func Get[T any](db Reader, item *T, query string, values ...any) (found bool, err error) {
	err = scan(db, item, query, values, func() { found = true })
	return found, err
}

func scan(db Reader, item any, query string, values Args, scanned func()) error {
	var cells []any
	return db.Visit(query, values, func(rows *sql.Rows) (err error) {
		if cells == nil {
			if cells, err = cellsOf(reflect.ValueOf(item).Elem(), query, rows); err != nil {
				return err
			}
		}
		if err := rows.Scan(cells...); err != nil {
			return Unavailable(err)
		}
		scanned()
		return nil
	})
}

// cellsOf returns a destination within item for each column.
func cellsOf(item reflect.Value, query string, rows *sql.Rows) ([]any, error) {
	paths, err := pathsOf(item.Type(), query, rows)
	if err != nil {
		return nil, err
	}
	cells, dest := make([]cell, len(paths)), make([]any, len(paths))
	for i, path := range paths {
		field := item
		for _, index := range path {
			if field.Kind() == reflect.Array {
				field = field.Index(index)
			} else {
				field = field.Field(index)
			}
		}
		cells[i].field, dest[i] = field, &cells[i]
	}
	return dest, nil
}

// knownPaths holds the results of pathsOf, since finding the fields takes longer than most queries do.
var knownPaths sync.Map

// pathsOf returns, for each column of a query, the indexes that lead from an item to its field.
func pathsOf(item reflect.Type, query string, rows *sql.Rows) ([][]int, error) {
	key := [2]any{item, query}
	if paths, known := knownPaths.Load(key); known {
		return paths.([][]int), nil
	}
	columns, err := rows.Columns()
	paths := make([][]int, len(columns))
	if err != nil || len(columns) == 1 {
		return paths, Unavailable(err)
	}
	for i, column := range columns {
		within := item
		for name := range strings.SplitSeq(strings.ReplaceAll(column, "_", ""), ".") {
			if index, err := strconv.Atoi(name); err == nil {
				paths[i] = append(paths[i], index)
				break
			}
			field, found := within.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) })
			if !found {
				return nil, fmt.Errorf("%s has no field for the column %s", item, column)
			}
			paths[i], within = append(paths[i], field.Index...), field.Type
		}
	}
	knownPaths.Store(key, paths)
	return paths, nil
}

// kindsOfDay are the letters of a stored calendar: missed, frozen, unsolved, solved and crowned.
const kindsOfDay = "-fxsc"

// stored returns a value as the integer or text that a column holds.
func stored(value any) (driver.Value, error) {
	switch v := value.(type) {
	case bool:
		if v {
			return int64(1), nil
		}
		return int64(0), nil
	case time.Time:
		if v.IsZero() {
			return int64(0), nil
		}
		return v.UnixMicro(), nil
	case float64:
		return int64(math.Round(v * 1e6)), nil
	case solver.Keypad:
		if v.IsClassic() {
			return "", nil
		}
		return v.String(), nil
	case []solver.Board:
		return joinNumbers(v), nil
	case solver.KeySet:
		return joinNumbers(v.Keys()), nil
	case game.Days:
		letters := make([]byte, len(v))
		for i, day := range v {
			letters[i] = kindsOfDay[day]
		}
		return string(letters), nil
	}
	return driver.DefaultParameterConverter.ConvertValue(value)
}

// A cell reads a column into a field, and so undoes [stored].
type cell struct{ field reflect.Value }

func (c cell) Scan(column any) error {
	switch value := column.(type) {
	case int64:
		return setNumber(c.field, value)
	case string:
		return setText(c.field, value)
	case bool: // PostgreSQL's value of a condition
		c.field.SetBool(value)
		return nil
	}
	return fmt.Errorf("a %s is stored as %T", c.field.Type(), column)
}

func setNumber(field reflect.Value, n int64) error {
	switch {
	case field.CanInt():
		field.SetInt(n)
	case field.CanUint():
		field.SetUint(uint64(n))
	case field.CanFloat():
		field.SetFloat(float64(n) / 1e6)
	case field.Kind() == reflect.Bool:
		field.SetBool(n != 0)
	case field.Type() != reflect.TypeFor[time.Time]():
		return fmt.Errorf("a %s is stored as a number", field.Type())
	case n == 0:
		field.SetZero()
	default:
		*field.Addr().Interface().(*time.Time) = time.UnixMicro(n).UTC()
	}
	return nil
}

func setText(field reflect.Value, text string) (err error) {
	field.SetZero()
	if text == "" {
		return nil
	}
	switch target := field.Addr().Interface().(type) {
	case *game.Zone:
		*target, err = game.LoadZone(text)
	case *solver.Keypad:
		*target, err = solver.ParseKeypad(text)
	case *[]game.UserID:
		*target, err = splitNumbers[game.UserID](text)
	case *[]solver.Board:
		*target, err = splitNumbers[solver.Board](text)
	case *solver.KeySet:
		var keys []solver.Move
		keys, err = splitNumbers[solver.Move](text)
		for _, key := range keys {
			*target |= solver.SetOf(key)
		}
	case *game.Days:
		if len(text) > len(target) || strings.Trim(text, kindsOfDay) != "" {
			return fmt.Errorf("a calendar is stored as %q", text)
		}
		for i := range len(text) {
			target[i] = game.Day(strings.IndexByte(kindsOfDay, text[i]))
		}
	default:
		if field.Kind() != reflect.String {
			return fmt.Errorf("a %s is stored as text", field.Type())
		}
		field.SetString(text)
	}
	return err
}

func joinNumbers[N solver.Board | solver.Move](numbers []N) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(int(n))
	}
	return strings.Join(texts, " ")
}

func splitNumbers[N solver.Board | solver.Move | game.UserID](text string) ([]N, error) {
	var numbers []N
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, N(n))
	}
	return numbers, nil
}
