package store

import (
	"strings"

	"clocksbot/internal/game"
)

// ofKinds is the SQL condition that a game is of a kind that has some property.
func ofKinds(has func(game.Kind) bool) string {
	var modes []string
	for _, kind := range game.Kinds() {
		if has(kind) {
			modes = append(modes, string(kind.Mode))
		}
	}
	return `mode IN ('` + strings.Join(modes, `', '`) + `')`
}

func isShared() string { return ofKinds(func(k game.Kind) bool { return k.Shared }) }

func isGuarded() string { return ofKinds(func(k game.Kind) bool { return k.Guard != nil }) }

// isOverdue is the condition that the clock has ended a game by the time in a parameter, such as $1.
func isOverdue(now string) string {
	return `(` + ofKinds(func(k game.Kind) bool { return k.EndsAtDeadline }) + ` AND deadline_at <> 0 AND deadline_at <= ` + now + `)`
}
