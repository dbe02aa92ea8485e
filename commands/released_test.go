package commands_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// These games and this race are in format1.db.
const (
	sharedDaily   = "1400000000000000007" // Alice's #883, solved and shared here
	unsharedDaily = "1400000000000000076" // Alice's #890
	openDaily     = "1400000000000000083" // Alice's #891, with the log "h"
	endedLesson   = "1400000000000000086"
	openArchive   = "1400000000000000089"
	openPractice  = "1400000000000000091" // with the log "12r"
	openRace      = "1400000000000000096"
	bobsRaceCopy  = "1400000000000000100"
	openCoop      = "1400000000000000106" // with the log "41u"
	coopPosition  = "162508"
)

// A releasedPress holds button ids as the first release wrote them, and what pressing them in turn must do.
type releasedPress struct {
	by   discordtest.User
	ids  string
	says string // in the last answer
	row  string // "table column=value …": a row that must then be stored
}

// Buttons stay on messages in Discord for ever. An id here is never changed or
// removed; only the words that it is answered with may be.
var releasedPresses = []releasedPress{
	{alice, "move:" + openDaily + ":5:0", "#891", "games id=" + openDaily + " log=h5"},
	{alice, "move:" + openArchive + ":9:0 undo:" + openArchive + ":0", "#1", "games id=" + openArchive + " log=9u"},
	{alice, "hint:" + openPractice + ":0", "💡", "games id=" + openPractice + " log=12rh"},
	{alice, "move:" + openPractice + ":3:0 restart:" + openPractice + ":0", "Score 3", "games id=" + openPractice + " log=12r3r"},
	{alice, "giveup:" + openDaily + ":0", "or give up?", "games id=" + openDaily + " log=h"},
	{alice, "cancel:" + openDaily + ":0", "!or give up?", "games id=" + openDaily + " log=h"},
	{alice, "confirm:" + openDaily + ":0", "Gave up", "results puzzle=891 solved=0"},
	{alice, "show:" + endedLesson, "Lesson", "games id=" + endedLesson + " ended=1"},
	{alice, "share:" + unsharedDaily, "#890", "shares puzzle=890"},
	{alice, "share:" + sharedDaily, "already", "shares puzzle=883"},
	{carol, "move:" + openCoop + ":2:" + coopPosition, "Carol", "games id=" + openCoop + " log=41u2"},
	{carol, "hint:" + openCoop + ":" + coopPosition, "💡", "games id=" + openCoop + " log=41uh"},
	{carol, "undo:" + openCoop + ":1", "Somebody was faster", "games id=" + openCoop + " log=41u"},
	{bob, "move:" + bobsRaceCopy + ":1:0", "Race", "games id=" + bobsRaceCopy + " log=1"},
	{carol, "join:" + openRace, "Carol", "games race_id=" + openRace + " owner_id=" + id(carol)},
	{alice, "end:" + openRace, "Nobody else can join", "races id=" + openRace + " revision=4"},
	{carol, "daily", "#891", "games mode=daily puzzle=891 owner_id=" + id(carol)},
	{carol, "play:easy play:medium play:hard play:expert", "expert", "games mode=practice difficulty=expert"},
	{carol, "coop:easy coop:medium coop:expert coop:hard", "Co-op", "games mode=coop difficulty=hard"},
	{carol, "race:easy race:hard race:expert race:medium", "Race", "races difficulty=medium"},
	{carol, "learn:1", "Your first key", "games lesson=1 owner_id=" + id(carol)},
	{carol, "learn:2", "Lesson", "games lesson=2"},
	{carol, "learn:3", "Corners and centre", "games lesson=3"},
	{carol, "learn:4", "The sum", "games lesson=4"},
	{carol, "learn:5", "The formula", "games lesson=5"},
	{alice, "stats", "79 points", "players points=79"},
	{alice, "view:today:1:" + id(alice) + " view:week:1:" + id(alice), "10 points", "totals period=week points=10"},
	{bob, "view:month:1:" + id(alice) + " page:all:2:" + id(alice), "79 points", "totals period=all points=79"},
	{alice, "page:streak:0:" + id(alice), "8 days", "players streak=8"},
	{alice, "export", "everything", "players user_id=" + id(alice)},
	{alice, "delete", "delete all", "players user_id=" + id(alice)},
	{alice, "keep", "I store", "players user_id=" + id(alice)},
	{alice, "erase", "is deleted", "games id=" + openCoop + " owner_id=0"},
}

// onReleasedData starts a bot at a time, on a copy of a file that a release wrote.
func onReleasedData(t *testing.T, file, at string) *bottest.World {
	t.Helper()
	t.Parallel()
	location := storetest.Location(t)
	if err := store.Copy(t.Context(), "../store/testdata/"+file, location, nil); err != nil {
		t.Fatal(err)
	}
	w := bottest.NewOn(t, location)
	w.SetTime(at)
	return w
}

// onFormatOne starts a bot on what the first release stored, a minute after it did.
func onFormatOne(t *testing.T) *bottest.World {
	t.Helper()
	return onReleasedData(t, "format1.db", "2026-06-09T12:01:00Z")
}

func TestEveryReleasedButtonWorksOnReleasedData(t *testing.T) {
	t.Parallel()
	for _, press := range releasedPresses {
		t.Run(press.ids, func(t *testing.T) {
			w := onFormatOne(t)
			on := w.Run(press.by, "clocks solve", sample) // Any message will do to press on.
			var answer discordtest.Message
			for id := range strings.FieldsSeq(press.ids) {
				reply := w.Do(w.Discord.PressID(press.by, on, id))
				if reply.Update != nil {
					reply.Messages = append(reply.Messages, *reply.Update)
				}
				answer = discordtest.Message{}
				for _, m := range reply.Messages {
					answer.Content += m.Text() + "\n"
				}
				says(t, answer, "!don't know that", "!went wrong")
			}
			says(t, answer, press.says)
			expectRow(w, press.row)
		})
	}
}

// expectRow looks for a stored row, given as "table column=value …".
func expectRow(w *bottest.World, row string) {
	w.T.Helper()
	table, cells, _ := strings.Cut(row, " ")
	rows := storetest.Dump(w.T, w.Location)[table]
	if !slices.ContainsFunc(rows, func(r storetest.Row) bool {
		return !slices.ContainsFunc(strings.Fields(cells), func(cell string) bool {
			column, value, _ := strings.Cut(cell, "=")
			return r[column] != value
		})
	}) {
		w.T.Errorf("no %s in %v", row, rows)
	}
}

// When one interaction began two games, the first release gave the second one the negative of the interaction's id.
func TestAReleasedButtonMayNameANegativeGame(t *testing.T) {
	w := start(t)
	g, err := w.Store.CreateGame(t.Context(), game.Classic.NewArchive(game.Origin{ID: -7, Owner: game.UserID(alice.ID), StartedAt: w.Now()}, 1))
	w.Check(err)
	w.Do(w.Discord.PressID(alice, w.Run(alice, "clocks help"), fmt.Sprintf("move:%d:4:0", g.ID)))
	expectRow(w, "games id=-7 log=4")
}
