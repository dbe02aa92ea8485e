package sqldb

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"math"
	"reflect"
	"regexp"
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
			if cells, err = cellsOf(reflect.ValueOf(item).Elem(), rows); err != nil {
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
func cellsOf(item reflect.Value, rows *sql.Rows) ([]any, error) {
	columns, err := rows.Columns()
	if err != nil {
		return nil, Unavailable(err)
	}
	if len(columns) == 1 {
		return []any{cell{item.Addr().Interface()}}, nil
	}
	cells, dest := make([]cell, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		field := item
		for name := range strings.SplitSeq(column, ".") {
			if field = part(field, name); !field.IsValid() {
				return nil, fmt.Errorf("%s has no field for the column %s", item.Type(), column)
			}
		}
		cells[i].field = field.Addr().Interface()
		dest[i] = &cells[i]
	}
	return dest, nil
}

// fieldIndexes holds, for each type of struct, its fields by their names in lower case. Finding them takes longer than most queries.
var fieldIndexes sync.Map

// part returns the field or the element that has a name, or the zero Value.
func part(whole reflect.Value, name string) reflect.Value {
	if whole.Kind() == reflect.Array {
		return whole.Index(int(name[0] - '0'))
	}
	indexes, known := fieldIndexes.Load(whole.Type())
	if !known {
		byName := map[string][]int{}
		for _, field := range reflect.VisibleFields(whole.Type()) {
			byName[strings.ToLower(field.Name)] = field.Index
			byName[strings.ToLower(wordBreak.ReplaceAllString(field.Name, "${1}_$2"))] = field.Index
		}
		indexes, _ = fieldIndexes.LoadOrStore(whole.Type(), byName)
	}
	index, found := indexes.(map[string][]int)[strings.ToLower(name)]
	if !found {
		return reflect.Value{}
	}
	return whole.FieldByIndex(index)
}

var wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)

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

// A cell reads a column into the field that it points to, and so undoes [stored].
type cell struct{ field any }

func (c cell) Scan(column any) error {
	field := reflect.ValueOf(c.field).Elem()
	switch value := column.(type) {
	case int64:
		return c.setNumber(field, value)
	case string:
		return c.setText(field, value)
	case bool: // PostgreSQL's value of a condition
		field.SetBool(value)
		return nil
	}
	return fmt.Errorf("a %s is stored as %T", field.Type(), column)
}

func (c cell) setNumber(field reflect.Value, n int64) error {
	moment, isTime := c.field.(*time.Time)
	switch {
	case field.CanInt():
		field.SetInt(n)
	case field.CanUint():
		field.SetUint(uint64(n))
	case field.CanFloat():
		field.SetFloat(float64(n) / 1e6)
	case field.Kind() == reflect.Bool:
		field.SetBool(n != 0)
	case !isTime:
		return fmt.Errorf("a %s is stored as a number", field.Type())
	case n == 0:
		field.SetZero()
	default:
		*moment = time.UnixMicro(n).UTC()
	}
	return nil
}

func (c cell) setText(field reflect.Value, text string) (err error) {
	field.SetZero()
	if text == "" {
		return nil
	}
	switch target := c.field.(type) {
	case *game.Zone:
		*target, err = game.LoadZone(text)
	case *solver.Keypad:
		*target, err = solver.ParseKeypad(text)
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

func splitNumbers[N solver.Board | solver.Move](text string) ([]N, error) {
	var numbers []N
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, N(n))
	}
	return numbers, nil
}
