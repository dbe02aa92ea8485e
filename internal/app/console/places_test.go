package console

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func TestAButtonIsPressedOnlyWhereItsMessageIs(t *testing.T) {
	catalog, err := render.NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	var pressedIn []game.GuildID
	c := New(Config{
		Printer: catalog.In("en-US"), Now: time.Now, Out: io.Discard, Commands: []interaction.Command{{Name: "clocks coop"}},
		Report: func(context.Context, interaction.Request, interaction.Delivery) {},
		Handle: func(_ context.Context, req interaction.Request) interaction.Response {
			if req.Kind == interaction.KindButton {
				pressedIn = append(pressedIn, req.Guild)
			}
			return interaction.Response{Messages: []interaction.Message{{Rows: [][]interaction.Button{{{ID: "go", Label: "Go"}}}}}}
		},
	})
	script := "in group\n/clocks coop\nin server\ngo\nin dm\ngo\nin group\nas bob\ngo\n"
	if err := c.Run(t.Context(), strings.NewReader(script), "", func(context.Context) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if len(pressedIn) != 1 || pressedIn[0] != game.GroupDM(groupChannel) {
		t.Errorf("pressed in %v", pressedIn)
	}
}
