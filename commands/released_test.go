package commands_test

import (
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// onReleasedData starts a bot at a time, on a copy of a file that a release wrote.
func onReleasedData(t *testing.T, file, at string) *bottest.World {
	t.Helper()
	t.Parallel()
	w := bottest.NewOn(t, storetest.Upgraded(t, "../store/testdata/"+file))
	w.SetTime(at)
	return w
}

// onFormatOne starts a bot on what the first release stored, a minute after it did.
func onFormatOne(t *testing.T) *bottest.World {
	t.Helper()
	return onReleasedData(t, "format1.db", "2026-06-09T12:01:00Z")
}

// onFormatNine starts a bot on what the second release stored, a minute after it did.
func onFormatNine(t *testing.T) *bottest.World {
	t.Helper()
	return onReleasedData(t, "format9.db", "2026-06-01T12:01:00Z")
}

// onFormatFifteen starts a bot on what the third release stored, a minute after it did.
func onFormatFifteen(t *testing.T) *bottest.World {
	t.Helper()
	return onReleasedData(t, "format15.db", "2026-06-08T12:02:00Z")
}

// onFormatTwentyOne starts a bot on what the fourth release stored, half a minute after it did.
func onFormatTwentyOne(t *testing.T) *bottest.World {
	t.Helper()
	return onReleasedData(t, "format21.db", "2026-06-09T12:03:00Z")
}

// accepts checks that an interaction is neither refused nor fails, whatever the words of its answer.
func accepts(w *bottest.World, what string, i *discordtest.Interaction) {
	w.T.Helper()
	if outcome := w.Outcome(i.Send()); outcome != interaction.OK {
		w.T.Errorf("the outcome of %s is %q: %+v", what, outcome, i.Reply())
	}
}

// expectRow looks for a stored row, given as "table column=value …". A comma in a value stands for a space.
func expectRow(w *bottest.World, row string) {
	w.T.Helper()
	table, cells, _ := strings.Cut(row, " ")
	rows := storetest.Dump(w.T, w.Location)[table]
	if !slices.ContainsFunc(rows, func(r storetest.Row) bool {
		return !slices.ContainsFunc(strings.Fields(cells), func(cell string) bool {
			column, value, _ := strings.Cut(cell, "=")
			return r[column] != strings.ReplaceAll(value, ",", " ")
		})
	}) {
		w.T.Errorf("no %s in %v", row, rows)
	}
}
