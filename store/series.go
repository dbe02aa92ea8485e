package store

import "clocksbot/internal/game"

// A series is where one variant's daily puzzle is kept.
type series struct {
	players, results, totals string // the names of its tables
	// isDaily is the condition of the index by which a player has one game of each puzzle.
	isDaily string
}

func seriesOf(v game.Variant) series {
	prefix := ""
	if v != game.Classic {
		prefix = string(v) + "_"
	}
	return series{prefix + "players", prefix + "results", prefix + "totals", `mode = '` + string(v.DailyMode()) + `'`}
}
