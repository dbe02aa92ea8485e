package store

import (
	"database/sql/driver"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// An instant scans a column that holds a time as microseconds since 1970.
type instant time.Time

func (i *instant) Scan(src any) error {
	n, ok := src.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", src)
	}
	if *i = (instant{}); n != 0 {
		*i = instant(time.UnixMicro(n).UTC())
	}
	return nil
}

// A zoneName scans a column that holds a zone's name.
type zoneName game.Zone

func (z *zoneName) Scan(src any) error {
	name, ok := src.(string)
	if !ok {
		return fmt.Errorf("a zone is stored as %T", src)
	}
	loaded, err := game.LoadZone(name)
	*z = zoneName(loaded)
	return err
}

// dayLetters reads and writes a calendar, as a letter of kindsOfDay for each day.
type dayLetters game.Days

// kindsOfDay is missed, frozen, unsolved, solved and crowned.
const kindsOfDay = "-fxsc"

func (d *dayLetters) Value() (driver.Value, error) {
	var text [len(d)]byte
	for i, day := range d {
		text[i] = kindsOfDay[day]
	}
	return string(text[:]), nil
}

func (d *dayLetters) Scan(src any) error {
	text, ok := src.(string)
	if !ok || len(text) > len(d) || strings.Trim(text, kindsOfDay) != "" {
		return fmt.Errorf("a calendar is stored as %v", src)
	}
	for i := range len(text) {
		d[i] = game.Day(strings.IndexByte(kindsOfDay, text[i]))
	}
	return nil
}

// keypadText reads and writes a keypad. The classic one is empty.
type keypadText solver.Keypad

func (k keypadText) Value() (driver.Value, error) {
	if solver.Keypad(k).IsClassic() {
		return "", nil
	}
	return solver.Keypad(k).String(), nil
}

func (k *keypadText) Scan(src any) (err error) {
	var keypad solver.Keypad
	if text, ok := src.(string); !ok || text != "" {
		keypad, err = solver.ParseKeypad(text)
	}
	*k = keypadText(keypad)
	return err
}

// boardList reads and writes boards as their numbers.
type boardList []solver.Board

func (l boardList) Value() (driver.Value, error) {
	numbers := make([]string, len(l))
	for i, b := range l {
		numbers[i] = strconv.Itoa(int(b))
	}
	return strings.Join(numbers, " "), nil
}

func (l *boardList) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return fmt.Errorf("boards are stored as %T", src)
	}
	*l = nil
	for number := range strings.FieldsSeq(text) {
		b, err := strconv.Atoi(number)
		if err != nil {
			return err
		}
		*l = append(*l, solver.Board(b))
	}
	return nil
}

// millionths reads and writes a fraction as an integer.
type millionths float64

func (m millionths) Value() (driver.Value, error) { return int64(math.Round(float64(m) * 1e6)), nil }

func (m *millionths) Scan(src any) error {
	n, ok := src.(int64)
	if !ok {
		return fmt.Errorf("a fraction is stored as %T", src)
	}
	*m = millionths(n) / 1e6
	return nil
}

// keyList reads and writes a set of keys as their numbers, so that an export is readable.
type keyList solver.KeySet

func (l keyList) Value() (driver.Value, error) {
	var numbers []string
	for _, key := range solver.KeySet(l).Keys() {
		numbers = append(numbers, key.String())
	}
	return strings.Join(numbers, " "), nil
}

func (l *keyList) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return fmt.Errorf("keys are stored as %T", src)
	}
	*l = 0
	for number := range strings.FieldsSeq(text) {
		key, err := strconv.Atoi(number)
		if err != nil {
			return err
		}
		*l |= keyList(solver.SetOf(solver.Move(key)))
	}
	return nil
}
