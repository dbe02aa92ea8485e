package commands

import (
	"slices"
	"strings"
	"testing"

	"clocksbot/render"
)

func TestAMissingOrSecondHandlerIsFoundAtTheStart(t *testing.T) {
	catalog, err := render.NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	b := New(Config{Catalog: catalog})
	withoutRace := slices.DeleteFunc(b.features(), func(f feature) bool { return f.commands != nil && f.commands[0].Name == "clocks race" })
	for want, features := range map[string][]feature{
		`the button "end" has 0 handlers`:          withoutRace,
		`the topic "race" has 0 handlers`:          withoutRace,
		`the button "share" has 2 handlers`:        append(b.features(), b.shareFeature()),
		`the command "clocks help" has 2 handlers`: append(b.features(), b.helpFeature()),
	} {
		if _, err := gather(features); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
