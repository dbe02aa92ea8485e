package store

import (
	"database/sql/driver"
	"fmt"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/zone"
)

func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

// An instant scans a column that [micros] wrote.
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
type zoneName zone.Zone

func (z *zoneName) Scan(src any) error {
	name, ok := src.(string)
	if !ok {
		return fmt.Errorf("a zone is stored as %T", src)
	}
	loaded, err := zone.Load(name)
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
