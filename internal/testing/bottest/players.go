package bottest

import (
	"strings"
	"testing"

	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// The server and channel that users are in, unless a test moves them.
const (
	Guild   = 700000000000000001
	Channel = 800000000000000001
)

// User returns an ordinary member of the server, whose id follows from n.
func User(n int, name string) discordtest.User {
	return discordtest.User{ID: 600000000000000000 + int64(n), Name: name, Guild: Guild, Channel: Channel}
}

// Admin returns a member with Manage Server and Manage Messages.
func Admin() discordtest.User {
	u := User(999999, "Admin")
	u.Permissions = 1<<5 | 1<<13
	return u
}

// Run uses a slash command, and returns its one message.
func (w *World) Run(u discordtest.User, command string, options ...string) discordtest.Message {
	w.T.Helper()
	return w.only(w.Do(w.Discord.Command(u, command, options...)))
}

// Open presses a button, and returns the one new message that it brings.
func (w *World) Open(u discordtest.User, on discordtest.Message, label string) discordtest.Message {
	w.T.Helper()
	return w.only(w.Do(w.Discord.Press(u, on, label)))
}

func (w *World) only(reply discordtest.Reply) discordtest.Message {
	w.T.Helper()
	if len(reply.Messages) != 1 {
		w.T.Fatalf("want one new message, got %+v", reply)
	}
	return reply.Messages[0]
}

// Press presses buttons in turn, each of which must only update the message, and returns it.
func (w *World) Press(u discordtest.User, on discordtest.Message, labels ...string) discordtest.Message {
	w.T.Helper()
	for _, label := range labels {
		reply := w.Do(w.Discord.Press(u, on, label))
		if reply.Update == nil || len(reply.Messages) > 0 {
			w.T.Fatalf("pressing %s: want only an update, got %+v", label, reply)
		}
		on = *reply.Update
	}
	return on
}

// Solve plays the shortest solution of the board that a message shows.
func (w *World) Solve(u discordtest.User, on discordtest.Message) discordtest.Message {
	w.T.Helper()
	return w.Press(u, on, Needed(w.T, on)...)
}

// Board reads the board that a message shows in its first three lines.
func Board(t testing.TB, m discordtest.Message) solver.Board {
	t.Helper()
	lines := strings.Split(m.Content, "\n")
	board, _, err := solver.Parse(strings.Join(lines[:min(3, len(lines))], "\n"), solver.Auto)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, m.Text())
	}
	return board
}

// Needed returns the keys that solve the board that a message shows.
func Needed(t testing.TB, m discordtest.Message) []string {
	t.Helper()
	solution, _ := Keypad(t, m).Solve(Board(t, m))
	return strings.Fields(solution.String())
}

// Keypad reads the keys that a message shows, in either style.
func Keypad(t testing.TB, m discordtest.Message) solver.Keypad {
	t.Helper()
	var keys []string
	for _, button := range m.Buttons() {
		letters := strings.TrimLeft(button.Label, "0123456789 ")
		if button.Emoji != nil {
			letters = strings.TrimPrefix(button.Emoji.Name, "key_")
		}
		if strings.HasPrefix(button.ID, "move:") {
			keys = append(keys, letters)
		}
	}
	keypad, err := solver.ParseKeypad(strings.Join(keys, " "))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, m.Text())
	}
	return keypad
}

// Wasted returns a key that the board does not need.
func Wasted(t testing.TB, m discordtest.Message) string {
	t.Helper()
	move, keypad, board := solver.FirstMove, Keypad(t, m), Board(t, m)
	for keypad.Par(keypad.Apply(board, move)) < keypad.Par(board) {
		move++
	}
	return move.String()
}

// Says checks that a message holds each text, or lacks it if it starts with "!".
func Says(t testing.TB, m discordtest.Message, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(m.Text(), wanted) == absent {
			t.Errorf("want %q in:\n%s", text, m.Text())
		}
	}
}

// Privately is Says for a message that only its reader may see.
func Privately(t testing.TB, m discordtest.Message, texts ...string) {
	t.Helper()
	if !m.Private {
		t.Errorf("this is public:\n%s", m.Text())
	}
	Says(t, m, texts...)
}

// Publicly is Says for a message that the channel must see.
func Publicly(t testing.TB, m discordtest.Message, texts ...string) {
	t.Helper()
	if m.Private {
		t.Errorf("this is private:\n%s", m.Text())
	}
	Says(t, m, texts...)
}
