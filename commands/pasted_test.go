package commands_test

import (
	"strconv"
	"strings"
	"testing"

	"clocksbot/internal/testing/casefile"
)

func TestPastedBoardsAndMovesAreReadInDiscord(t *testing.T) {
	w := start(t)
	for line := range casefile.Pasted() {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		place, text, want := fields[0], fields[1], fields[2]
		menu := w.Discord.Menu(alice, "Solve clocks", `{"content":`+strconv.Quote(text)+`}`)
		switch board, isMoves := strings.CutPrefix(place, "moves "); {
		case isMoves:
			privately(t, w.Run(alice, "clocks check", "board:"+board, "moves:"+text), "They solve", "are the shortest", "!❌")
		case place != "board": // Only the command line has --all.
		case want == "refuse":
			refuses(w, w.Discord.Command(alice, "clocks solve", "board:"+text), "several boards")
			refuses(w, menu, "several boards")
		default:
			publicly(t, w.Run(alice, "clocks solve", "board:"+text), "`"+want+"`")
			privately(t, w.Do(menu).Messages[0], "`"+want+"`")
		}
	}
}
