package commands_test

import (
	"reflect"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// The fake fails any test in which the first response to a choice would leave it selected.
func TestEveryItemOfAMenuCanBeChosenAgain(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	w.Run(admin, "clocks-admin hide", "user:"+id(carol)+"=Carol")
	for _, previous := range []string{"previous:false", "previous:true"} {
		board := w.Run(alice, "clocks leaderboard", previous)
		for _, item := range board.Items() {
			if item.Default {
				t.Errorf("%s is selected already", item.Label)
			}
			for _, reader := range []discordtest.User{bob, carol} {
				privately(t, w.Open(reader, board, item.Label), "🏆")
			}
		}
		if now := w.Discord.Current(board); now.Text() != board.Text() || !reflect.DeepEqual(now.Rows, board.Rows) {
			t.Errorf("other readers changed the leaderboard to:\n%s", now.Text())
		}
	}
	help := w.Run(alice, "clocks help")
	for _, item := range help.Items() {
		says(t, w.Press(alice, help, item.Label), item.Label)
	}
}

func TestARefusedChoiceResetsItsMenu(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks play", "variant:wild")
	w.PurgeAfter(31 * day)
	refuses(w, w.Discord.Tick(alice, m, bottest.Wasted(t, m)), "has been deleted")
}
