package main

import (
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// everywhere runs a check in every language and in both styles, each time as a new player.
func everywhere(t *testing.T, check func(*testing.T, *stage)) {
	t.Helper()
	t.Parallel()
	catalog, err := render.NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	locales := []string{"en-US"}
	for locale := range catalog.Everywhere("button.cancel").Locales {
		locales = append(locales, string(locale))
	}
	slices.Sort(locales)
	for style, pictures := range map[string]bool{"pictures": true, "text": false} {
		err := perform(t.TempDir(), "en-US", pictures, func(s *stage) {
			for _, s.locale = range locales {
				s.beNew()
				t.Run(style+"/"+s.locale, func(t *testing.T) { check(t, s) })
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func verbOf(b interaction.Button) interaction.Verb {
	verb, _, _ := strings.Cut(b.ID, ":")
	return interaction.Verb(verb)
}

// A place is where a button is. The row of a menu counts too.
type place struct{ fromTop, fromBottom, column int }

func rowCount(m interaction.Message) int {
	if m.Select != nil {
		return len(m.Rows) + 1
	}
	return len(m.Rows)
}

func placeOf(t *testing.T, m interaction.Message, verbs ...interaction.Verb) place {
	t.Helper()
	for i, row := range m.Rows {
		if column := slices.IndexFunc(row, func(b interaction.Button) bool { return slices.Contains(verbs, verbOf(b)) }); column >= 0 {
			return place{fromTop: i, fromBottom: rowCount(m) - i, column: column}
		}
	}
	t.Fatalf("there is no %v in %+v", verbs, m.Rows)
	return place{}
}

// expectOnly checks what can be pressed in a row. It looks at the whole row, because the widths of buttons differ between devices.
func expectOnly(t *testing.T, what string, m interaction.Message, row int, harmless ...interaction.Verb) {
	t.Helper()
	if row < 0 || row >= len(m.Rows) {
		return
	}
	for _, b := range m.Rows[row] {
		if !b.Disabled && !slices.Contains(harmless, verbOf(b)) {
			t.Errorf("%s: a second tap could press %q (%s)", what, b.Label, b.ID)
		}
	}
}

var cancels = []interaction.Verb{interaction.VerbCancel, interaction.VerbKeep}

// checkAnswers presses each answer of a question, and looks at what then lies under the finger.
func checkAnswers(t *testing.T, s *stage, name string, asking interaction.Message) {
	t.Helper()
	for _, answer := range slices.Concat(asking.Rows...) {
		verb := verbOf(answer)
		if answer.Disabled || slices.Contains(cancels, verb) {
			continue
		}
		after := s.press(asking, string(verb))
		var unavoidable []interaction.Verb
		if (verb == interaction.VerbRestart || verb == interaction.VerbTakeHint || verb == interaction.VerbAsk) && rowCount(after) == 5 {
			unavoidable = append(unavoidable, interaction.VerbMove) // The game goes on, and its buttons fill every row that Discord allows.
		}
		expectOnly(t, name+", "+string(verb), after, rowCount(after)-placeOf(t, asking, verb).fromBottom, unavoidable...)
	}
}

func TestADoubleTapNeverAnswersAQuestion(t *testing.T) {
	everywhere(t, func(t *testing.T, s *stage) {
		for _, q := range questions {
			s.beNew()
			before := q.open(s)
			finger := placeOf(t, before, q.asker)
			asking := s.press(before, string(q.asker))
			expectOnly(t, q.name+", from the bottom", asking, rowCount(asking)-finger.fromBottom, cancels...)
			expectOnly(t, q.name+", from the top", asking, finger.fromTop, cancels...)
			if rowCount(asking) > 5 {
				t.Errorf("%s has %d rows", q.name, rowCount(asking))
			}

			cancel := placeOf(t, asking, cancels...)
			back := placeOf(t, s.press(asking, asking.Rows[cancel.fromTop][cancel.column].ID), q.asker)
			if back.fromBottom != cancel.fromBottom || back.column != cancel.column {
				t.Errorf("%s: Cancel is at %+v, but the button that asks comes back at %+v", q.name, cancel, back)
			}
			checkAnswers(t, s, q.name, asking)
		}
	})
}

// A command asks this question, so no finger is on the message yet.
func TestADoubleTapOnARatedHintLandsOnNothingThatEndsTheGame(t *testing.T) {
	everywhere(t, func(t *testing.T, s *stage) {
		s.run("clocks ladder")
		asking := s.run("clocks hint")
		expectOnly(t, "the last row", asking, len(asking.Rows)-1, cancels...)
		checkAnswers(t, s, "hint", asking)
	})
}

func TestADoubleTapOnEndJoiningStartsNothing(t *testing.T) {
	everywhere(t, func(t *testing.T, s *stage) {
		for _, rounds := range []string{"rounds:1", "rounds:2"} {
			for _, presses := range [][]string{nil, {"join"}, {"join", "giveup", "confirm"}} {
				s.beNew()
				card := s.run("clocks race", rounds)
				s.press(card, presses...)
				after := s.press(card, "end")
				expectOnly(t, rounds+" "+strings.Join(presses, " "), after, rowCount(after)-placeOf(t, card, interaction.VerbEnd).fromBottom)
			}
		}
	})
}
