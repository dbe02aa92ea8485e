package zone

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Find reads a zone's name in any letter case, a bare city, or an offset such as "UTC+8".
func Find(text string) (Zone, bool) {
	if z, ok := fromOffset(strings.TrimSpace(norm.NFKC.String(text))); ok {
		return z, true
	}
	key := fold(text)
	at := slices.IndexFunc(places(), func(p place) bool { return p.full == key })
	if at < 0 {
		// A bare "GMT+15" must not find Etc's zones, whose signs are reversed.
		at = slices.IndexFunc(places(), func(p place) bool { return p.city == key && !strings.HasPrefix(p.name, "Etc/") })
	}
	if at < 0 {
		return Zone{}, false
	}
	z, err := Load(places()[at].name)
	return z, err == nil
}

// Suggest returns up to limit zones for a partly typed text, best first.
func Suggest(text string, limit int) []Zone {
	var zones []Zone
	add := func(name string) {
		if len(zones) == limit || slices.ContainsFunc(zones, func(z Zone) bool { return z.name == name }) {
			return
		}
		if z, err := Load(name); err == nil {
			zones = append(zones, z)
		}
	}
	key := fold(text)
	if key == "" {
		for name := range strings.FieldsSeq(popular) {
			add(name)
		}
		return zones
	}
	if z, ok := Find(text); ok {
		add(z.name)
	}
	for _, matches := range []func(place) bool{
		func(p place) bool { return strings.HasPrefix(p.city, key) },
		func(p place) bool { return strings.Contains(p.full, key) },
	} {
		for _, p := range places() {
			if matches(p) && !strings.HasPrefix(p.name, "Etc/") {
				add(p.name)
			}
		}
	}
	return zones
}

const popular = `UTC America/Los_Angeles America/Denver America/Chicago America/New_York
	America/Sao_Paulo Europe/London Europe/Berlin Europe/Kyiv Europe/Moscow Africa/Lagos Asia/Dubai
	Asia/Kolkata Asia/Jakarta Asia/Shanghai Asia/Hong_Kong Asia/Taipei Asia/Singapore Asia/Tokyo
	Australia/Sydney Pacific/Auckland`

// otherCities are places that people expect to find, and no zone is named after.
var otherCities = map[string][]string{
	"Asia/Shanghai":       {"Beijing", "Shenzhen", "Guangzhou", "北京", "上海", "深圳", "广州"},
	"Asia/Taipei":         {"台北", "臺北"},
	"Asia/Hong_Kong":      {"香港"},
	"Asia/Macau":          {"澳门", "澳門"},
	"Asia/Singapore":      {"新加坡"},
	"Asia/Kolkata":        {"Delhi", "New Delhi", "Mumbai", "Bengaluru"},
	"Asia/Ho_Chi_Minh":    {"Hanoi"},
	"America/Los_Angeles": {"San Francisco", "Seattle"},
	"America/New_York":    {"Boston", "Miami"},
	"America/Chicago":     {"Dallas", "Houston"},
}

// A place is a zone's name with the folded texts that find it.
type place struct {
	name, full, city string
}

var places = sync.OnceValue(func() []place {
	var all []place
	for name := range strings.FieldsSeq(names) {
		all = append(all, place{name, fold(name), fold(path.Base(name))})
		for _, city := range otherCities[name] {
			all = append(all, place{name, fold(city), fold(city)})
		}
	}
	return all
})

// fold drops what people type in different ways: case, accents, spaces, underscores.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || unicode.IsSpace(r) || strings.ContainsRune("_.'", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}
