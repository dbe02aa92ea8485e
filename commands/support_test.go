package commands_test

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

const (
	// sample is solved by 4 5 8 9.
	sample = "board:9 9 12 6 6 6 6 3 6"
	day    = 24 * time.Hour
)

var (
	alice, bob, carol = bottest.User(1, "Alice"), bottest.User(2, "Bob"), bottest.User(3, "Carol")
	admin             = bottest.Admin()

	says, privately, publicly = bottest.Says, bottest.Privately, bottest.Publicly
)

// start gives a test a bot of its own, and runs it beside the others.
func start(t *testing.T) *bottest.World {
	t.Helper()
	t.Parallel()
	return bottest.New(t)
}

// sized returns how large a test's crowd or sample is. The short run has the smaller one, because it is repeated under the race detector and on PostgreSQL.
func sized(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

func inDM(u discordtest.User) discordtest.User {
	u.Guild, u.Channel = 0, u.ID+1
	return u
}

func inServer(u discordtest.User, n int64) discordtest.User {
	u.Guild, u.Channel = bottest.Guild+n, bottest.Channel+n
	return u
}

// crowd returns people with the longest names, made of what markdown needs escaped.
func crowd(size int) []discordtest.User {
	users := make([]discordtest.User, size)
	for i := range users {
		users[i] = bottest.User(1000+i, fmt.Sprintf("%03d*_~|`*_~|`*_~|`*_~|`*_~|`*_~|", i))
	}
	return users
}

func id(u discordtest.User) string { return strconv.FormatInt(u.ID, 10) }

// countdown is the markup for the time that is left until an instant.
func countdown(t *testing.T, until string) string {
	t.Helper()
	at, err := time.Parse(time.RFC3339, until)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("<t:%d:R>", at.Unix())
}

func solveDaily(w *bottest.World, u discordtest.User) discordtest.Message {
	w.T.Helper()
	return solveDailyOverPar(w, u, 0)
}

// solveDailyOverPar makes the given number of wrong presses before it solves the daily.
func solveDailyOverPar(w *bottest.World, u discordtest.User, over int) discordtest.Message {
	w.T.Helper()
	board := w.Run(u, "clocks daily")
	for range over {
		board = w.Press(u, board, bottest.Wasted(w.T, board), "Undo")
	}
	return w.Solve(u, board)
}

// refuses checks that an interaction gets a private message with the cause, and changes nothing.
func refuses(w *bottest.World, i *discordtest.Interaction, cause ...string) {
	w.T.Helper()
	before := storetest.Dump(w.T, w.Location)
	reply := w.Do(i)
	if len(reply.Messages) != 1 {
		w.T.Fatalf("want one message, got %+v", reply)
	}
	privately(w.T, reply.Messages[0], cause...)
	if diff := cmp.Diff(before, storetest.Dump(w.T, w.Location)); diff != "" {
		w.T.Errorf("a refusal changed the store:\n%s", diff)
	}
}

func hasButtons(t *testing.T, m discordtest.Message, labels ...string) {
	t.Helper()
	var got []string
	for _, button := range m.Buttons() {
		got = append(got, button.Label)
	}
	if diff := cmp.Diff(labels, got); diff != "" {
		t.Errorf("buttons (-want +got):\n%s", diff)
	}
}

// toolOf returns the id of a button for a message's game, whether or not the message shows that button.
func toolOf(t *testing.T, m discordtest.Message, verb interaction.Verb) string {
	t.Helper()
	key, err := interaction.ParseClick(m.Buttons()[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	return interaction.Click{Verb: verb, Target: key.Target}.ID()
}

// atOnce sends all the interactions before it waits for any.
func atOnce(w *bottest.World, interactions ...*discordtest.Interaction) []discordtest.Reply {
	w.T.Helper()
	for _, i := range interactions {
		i.Send()
	}
	replies := make([]discordtest.Reply, len(interactions))
	for n, i := range interactions {
		replies[n] = w.Finish(i)
	}
	return replies
}

// forEach makes an interaction for each user.
func forEach(users []discordtest.User, do func(discordtest.User) *discordtest.Interaction) (all []*discordtest.Interaction) {
	for _, u := range users {
		all = append(all, do(u))
	}
	return all
}

// loseAnswer sends an interaction whose answer Discord refuses, as it does one that has expired.
func loseAnswer(w *bottest.World, i *discordtest.Interaction) {
	w.T.Helper()
	w.Discord.Intercept(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusNotFound) })
	w.Do(i)
	i.Forgive()
	w.Discord.Intercept(nil)
}
