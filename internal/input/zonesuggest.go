package input

import (
	"slices"
	"strings"

	"clocksbot/internal/game"
)

// SuggestZones returns up to limit zones for a partly typed text, best first.
func SuggestZones(text string, limit int) []game.Zone {
	var zones []game.Zone
	add := func(names string) {
		for name := range strings.FieldsSeq(names) {
			if len(zones) >= limit || slices.ContainsFunc(zones, func(z game.Zone) bool { return z.Name() == name }) {
				continue
			}
			if z, err := game.LoadZone(name); err == nil {
				zones = append(zones, z)
			}
		}
	}
	key := placeText(text)
	if key == "" {
		add(popular)
		return zones
	}
	for _, z := range Zones(text) {
		add(z.Name())
	}
	matches := loadVocabulary().zones.partly(key)
	if len(key) > 1 {
		favourites := strings.Fields(popular)
		for _, names := range matches {
			if slices.Contains(favourites, names) {
				add(names)
			}
		}
	}
	for _, names := range matches {
		add(names)
	}
	return zones
}

// partly returns the zones of each entry that key begins, and then of those that contain it.
func (x index) partly(key string) (matches []string) {
	lists := []entries{x.cities, x.places}
	if len(key) > 2 { // Nearly any two letters begin the name of some country in some language, so wait for three.
		lists = []entries{x.spoken, x.cities, x.places, x.countries}
	}
	for _, list := range lists {
		for _, e := range list {
			if strings.HasPrefix(e.key, key) {
				matches = append(matches, e.zones)
			}
		}
	}
	inside := len(key) > 3 && x.spoken.first(key) == nil
	for _, e := range x.full {
		offered := e.zones == "UTC" || strings.Contains(e.key, "/") && !strings.HasPrefix(e.key, "etc/")
		if offered && (strings.HasPrefix(e.key, key) || inside && strings.Contains(e.key, key)) {
			matches = append(matches, e.zones)
		}
	}
	return matches
}
