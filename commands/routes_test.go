package commands

import (
	"maps"
	"slices"
	"testing"

	"clocksbot/internal/interaction"
)

func TestEveryVerbHasARoute(t *testing.T) {
	if routed := slices.Sorted(maps.Keys(buttonTable())); !slices.Equal(routed, interaction.Verbs()) {
		t.Errorf("the routes are for %v, but the verbs are %v", routed, interaction.Verbs())
	}
}
