package schema

import (
	"strings"

	"clocksbot/internal/game"
)

// OfKinds is the SQL condition that a game is of a kind that has some property.
func OfKinds(has func(game.Kind) bool) string {
	var modes []string
	for _, kind := range game.Kinds() {
		if has(kind) {
			modes = append(modes, string(kind.Mode))
		}
	}
	return `mode IN ('` + strings.Join(modes, `', '`) + `')`
}

// IsShared is the SQL condition that a game is one in which anybody may act.
func IsShared() string { return OfKinds(func(k game.Kind) bool { return k.Shared }) }
