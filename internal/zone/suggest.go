package zone

import (
	"slices"
	"strings"
)

// Suggest returns up to limit zones for a partly typed text, best first.
func Suggest(text string, limit int) []Zone {
	var zones []Zone
	add := func(names string) {
		for name := range strings.FieldsSeq(names) {
			if len(zones) >= limit || slices.ContainsFunc(zones, func(z Zone) bool { return z.name == name }) {
				continue
			}
			if z, err := Load(name); err == nil {
				zones = append(zones, z)
			}
		}
	}
	key := fold(text)
	if key == "" {
		add(popular)
		return zones
	}
	for _, z := range Meanings(text) {
		add(z.name)
	}
	matches := lookup().partly(key)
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
