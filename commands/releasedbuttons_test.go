package commands_test

import (
	"strings"
	"testing"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// These games and races are in format9.db.
const (
	bobsSolvedDaily = "1510976208974643214"
	samplePractice  = "1510976211071795220" // Alice's, with the log "4"
	solvedLesson    = "1510976211910656023"
	solvedWildDaily = "1510976213168947228" // Alice's, shared in the usual channel
	openRatedBoard  = "1510976217363251241" // Alice's, which 1 1 4 6 solves
	endedSprint     = "1510976217782681643" // Alice's
	sampleCoop      = "1510976219040972847" // with the log "45"
	closedRound     = "1510976221138124854" // the first of two in Alice's match
	joinableRace    = "1510976224074137663" // Alice's
	bobsOpenCopy    = "1510976226171289670"
	bobsWildSprint  = "1510976227429580876" // with the log "57"; 1 3 9 solves its second board
	carolsTangle    = "1510976228687872080" // with the log "C"

	sampleCoopSeen = "179968"
	wildSprintSeen = "260796"
)

// secondReleaseButtons holds button ids as the second release wrote them. Pressed in turn, each must be
// accepted, and the row must then be stored. An id here is never changed or removed.
var secondReleaseButtons = []struct {
	by  discordtest.User
	ids string
	row string // "table column=value …", or empty if the buttons only show something
}{
	{alice, "move:" + samplePractice + ":5:0 undo:" + samplePractice + ":0", "games id=" + samplePractice + " log=45u"},
	{alice, "hint:" + samplePractice + ":0 restart:" + samplePractice + ":0", "games id=" + samplePractice + " log=4hr"},
	{alice, "giveup:" + samplePractice + ":0 cancel:" + samplePractice + ":0", "games id=" + samplePractice + " log=4 ended=0"},
	{alice, "confirm:" + samplePractice + ":0", "games id=" + samplePractice + " log=4g ended=1"},
	{alice, "show:" + solvedLesson + " show:" + solvedWildDaily, ""},
	{carol, "move:" + carolsTangle + ":10:0 move:" + carolsTangle + ":11:0 move:" + carolsTangle + ":12:0", "games id=" + carolsTangle + " log=CABC"},
	{carol, "move:" + sampleCoop + ":8:" + sampleCoopSeen, "games id=" + sampleCoop + " log=458"},
	{carol, "undo:" + sampleCoop + ":" + sampleCoopSeen, "games id=" + sampleCoop + " log=45u"},
	{carol, "hint:" + sampleCoop + ":" + sampleCoopSeen, "games id=" + sampleCoop + " log=45h"},
	{admin, "giveup:" + sampleCoop + ":" + sampleCoopSeen + " cancel:" + sampleCoop + ":" + sampleCoopSeen + " restart:" + sampleCoop + ":" + sampleCoopSeen,
		"games id=" + sampleCoop + " log=45r"},
	{alice, "confirm:" + sampleCoop + ":" + sampleCoopSeen, "games id=" + sampleCoop + " log=45g"},
	{alice, "move:" + openRatedBoard + ":1:0 move:" + openRatedBoard + ":1:0 move:" + openRatedBoard + ":4:0 move:" + openRatedBoard + ":6:0",
		"ratings boards=2 wins=2"},
	{bob, "move:" + bobsWildSprint + ":3:" + wildSprintSeen, "games id=" + bobsWildSprint + " log=573"},
	{bob, "confirm:" + bobsWildSprint + ":" + wildSprintSeen, "sprints variant=wild solved=1"},

	{bob, "share:" + bobsSolvedDaily, "shares puzzle=883 user_id=" + id(bob)},
	{inServer(alice, 1), "share:" + solvedWildDaily, "game_shares game_id=" + solvedWildDaily + " channel_id=800000000000000002"},
	{alice, "share:" + endedSprint, "game_shares game_id=" + endedSprint},

	{carol, "daily", "games mode=daily puzzle=883 owner_id=" + id(carol)},
	{carol, "daily:wild", "games mode=wild_daily puzzle=883 owner_id=" + id(carol)},
	{carol, "puzzle:31", "games mode=archive puzzle=31 variant="},
	{carol, "puzzle:31:wild", "games mode=archive puzzle=31 variant=wild"},
	{carol, "play:easy play:medium play:hard play:expert", "games mode=practice difficulty=expert variant="},
	{carol, "play:easy:wild play:medium:wild play:hard:wild play:expert:wild", "games mode=practice difficulty=expert variant=wild"},
	{carol, "play:easy:tangle play:medium:tangle play:hard:tangle play:expert:tangle", "games mode=practice difficulty=expert variant=tangle"},
	{carol, "coop:easy coop:medium:wild coop:hard:tangle coop:expert", "games mode=coop difficulty=hard variant=tangle"},
	{carol, "learn:1 learn:2 learn:3 learn:4 learn:5 learn:6 learn:7 learn:8", "games lesson=8 variant=wild"},
	{alice, "lessons", "games mode=lesson ended=0 owner_id=" + id(alice)},
	{alice, "ladder", "ratings open_game_id=" + openRatedBoard},
	{carol, "ladder", "games mode=ladder owner_id=" + id(carol)},
	{carol, "sprint", "games mode=sprint variant= owner_id=" + id(carol)},
	{carol, "sprint:wild", "games mode=sprint variant=wild owner_id=" + id(carol)},

	{carol, "race:easy race:medium:wild race:hard:tangle race:expert", "races difficulty=hard variant=tangle rounds=0"},
	{carol, "match:easy:2 match:medium:3:wild match:hard:10:tangle", "races difficulty=hard variant=tangle round=1 rounds=10"},
	{carol, "join:" + joinableRace, "games race_id=" + joinableRace + " owner_id=" + id(carol)},
	{bob, "move:" + bobsOpenCopy + ":3:0", "games id=" + bobsOpenCopy + " log=3"},
	{alice, "end:" + joinableRace, "races id=" + joinableRace + " revision=4"},
	{alice, "round:" + closedRound, "races match_id=" + closedRound + " round=2"},

	{alice, "help:1 help:2 help:3 help:4 help:5 help:6", ""},
	{alice, "stats stats:wild", ""},
	{alice, "view:today:1:" + id(alice) + " view:week:1:" + id(alice) + " view:month:1:" + id(alice) + " view:all:1:" + id(alice), ""},
	{bob, "view:streak:1:" + id(alice) + " view:rating:1:" + id(alice) + " view:sprint:1:" + id(alice), ""},
	{alice, "view:today:1:" + id(alice) + ":wild view:week:1:" + id(alice) + "::previous view:sprint:1:" + id(alice) + ":wild:previous", ""},
	{alice, "page:all:2:" + id(alice) + " page:streak:0:" + id(alice) + ":wild", ""},
	{alice, "page:month:2:" + id(alice) + "::previous page:today:2:" + id(alice) + ":wild:previous", ""},

	{inDM(alice), "unremind", "reminders due_at=0 user_id=" + id(alice)},
	{alice, "export delete keep", "players user_id=" + id(alice)},
	{alice, "erase", "games id=" + sampleCoop + " owner_id=0"},
}

// onFormatNine starts a bot on what the second release stored, a minute after it did.
func onFormatNine(t *testing.T) *bottest.World {
	t.Helper()
	return onReleasedData(t, "format9.db", "2026-06-01T12:01:00Z")
}

// accepts checks that an interaction is neither refused nor fails, whatever the words of its answer.
func accepts(w *bottest.World, what string, i *discordtest.Interaction) {
	w.T.Helper()
	if outcome := w.Outcome(i.Send()); outcome != interaction.OK {
		w.T.Errorf("the outcome of %s is %q: %+v", what, outcome, i.Reply())
	}
}

func TestEveryButtonOfTheSecondReleaseWorksOnItsData(t *testing.T) {
	t.Parallel()
	for _, press := range secondReleaseButtons {
		t.Run(press.ids, func(t *testing.T) {
			w := onFormatNine(t)
			on := w.Run(press.by, "clocks privacy") // Any message will do to press on.
			for id := range strings.FieldsSeq(press.ids) {
				accepts(w, id, w.Discord.PressID(press.by, on, id))
			}
			if press.row != "" {
				expectRow(w, press.row)
			}
		})
	}
}

func TestTheButtonsOfFormatFifteenWorkOnItsData(t *testing.T) {
	const bobsSolvedWild, alicesOpenWild = "1513512926269407279", "1513512929205420087"
	w := onReleasedData(t, "format15.db", "2026-06-08T12:02:00Z")
	on := w.Run(bob, "clocks privacy")
	for _, id := range []string{"why:" + bobsSolvedWild, "whypage:" + bobsSolvedWild + ":1", "retry:" + bobsSolvedWild, "learn:9"} {
		accepts(w, id, w.Discord.PressID(bob, on, id))
	}
	accepts(w, "crossing out", w.Discord.Choose(alice, w.Run(alice, "clocks privacy"), "cross:"+alicesOpenWild, "9"))
	expectRow(w, "games id="+alicesOpenWild+" crossed=9")
}
