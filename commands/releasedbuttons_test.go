package commands_test

import (
	"fmt"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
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

// These games are in format15.db, which also holds those of format9.db.
const (
	bobsSolvedWild = "1513512926269407279"
	alicesOpenWild = "1513512929205420087"
)

// These games and races are in format21.db, which also holds those of format15.db.
const (
	alicesSolvedPractice = "1513875659187814408"
	openChallenge        = "1513875661704396815"
	bobsStuckPractice    = "1513875664220979225"
	firstOfARun          = "1513875665059840028"
	runWithoutSaves      = "-657560540227375034"
	emptyRace            = "1513875931398144046"

	packedKeys = "691q0u294id42q5g9k0b94fv"
)

// A releasedPress holds ids as a release wrote them, and what pressing them in turn must do.
type releasedPress struct {
	by   discordtest.User
	ids  string // "MENU=ITEM,ITEM" chooses from a menu
	says string // in the last answer, which may be a refusal; if this is empty, every press must be accepted
	row  string // "table column=value …": a row that must then be stored, if any
}

// Buttons stay on messages in Discord for ever. An id here is never changed or removed; only the words that it is
// answered with may be. Each release lists at least the verbs and the shapes of id that it was the first to write.
var releasedButtons = []struct {
	release string
	start   func(*testing.T) *bottest.World
	presses []releasedPress
}{
	{"b69a409", onFormatOne, []releasedPress{
		{alice, "move:" + openDaily + ":5:0", "#891", "games id=" + openDaily + " log=h5"},
		{alice, "move:" + openArchive + ":9:0 undo:" + openArchive + ":0", "#1", "games id=" + openArchive + " log=9u"},
		{alice, "hint:" + openPractice + ":0", "💡", "games id=" + openPractice + " log=12rh"},
		{alice, "move:" + openPractice + ":3:0 restart:" + openPractice + ":0", "Score 3", "games id=" + openPractice + " log=12r3r"},
		{alice, "giveup:" + openDaily + ":0", "or give up?", "games id=" + openDaily + " log=h"},
		{alice, "cancel:" + openDaily + ":0", "!or give up?", "games id=" + openDaily + " log=h"},
		{alice, "confirm:" + openDaily + ":0", "Gave up", "results puzzle=891 solved=0"},
		{alice, "show:" + endedLesson, "Lesson", "games id=" + endedLesson + " ended=1"},
		{alice, "share:" + unsharedDaily, "#890", "shares game_id=" + unsharedDaily},
		{alice, "share:" + sharedDaily, "already", "shares game_id=" + sharedDaily},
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
		{carol, "learn:4", "Counting sideways hands", "games lesson=4"},
		{carol, "learn:5", "Hands that point down", "games lesson=5"},
		{alice, "stats", "79 points", "summaries points=79"},
		{alice, "view:today:1:" + id(alice) + " view:week:1:" + id(alice), "10 points", "totals period=week points=10"},
		{bob, "view:month:1:" + id(alice) + " page:all:2:" + id(alice), "79 points", "totals period=all points=79"},
		{alice, "page:streak:0:" + id(alice), "8 days", "summaries streak=8"},
		{alice, "export", "everything", "players user_id=" + id(alice)},
		{alice, "delete", "delete all", "players user_id=" + id(alice)},
		{alice, "keep", "I store", "players user_id=" + id(alice)},
		{alice, "erase", "is deleted", "games id=" + openCoop + " owner_id=0"},
	}},
	{"ab98df1", onFormatNine, []releasedPress{
		{alice, "move:" + samplePractice + ":5:0 undo:" + samplePractice + ":0", "", "games id=" + samplePractice + " log=45u"},
		{alice, "hint:" + samplePractice + ":0 restart:" + samplePractice + ":0", "", "games id=" + samplePractice + " log=4hr"},
		{alice, "giveup:" + samplePractice + ":0 cancel:" + samplePractice + ":0", "", "games id=" + samplePractice + " log=4 ended=0"},
		{alice, "confirm:" + samplePractice + ":0", "", "games id=" + samplePractice + " log=4g ended=1"},
		{alice, "show:" + solvedLesson + " show:" + solvedWildDaily, "", ""},
		{carol, "move:" + carolsTangle + ":10:0 move:" + carolsTangle + ":11:0 move:" + carolsTangle + ":12:0", "", "games id=" + carolsTangle + " log=CABC"},
		{carol, "move:" + sampleCoop + ":8:" + sampleCoopSeen, "", "games id=" + sampleCoop + " log=458"},
		{carol, "undo:" + sampleCoop + ":" + sampleCoopSeen, "only takes back a wrong press", "games id=" + sampleCoop + " log=45"},
		{carol, "hint:" + sampleCoop + ":" + sampleCoopSeen, "", "games id=" + sampleCoop + " log=45h"},
		{admin, "giveup:" + sampleCoop + ":" + sampleCoopSeen + " cancel:" + sampleCoop + ":" + sampleCoopSeen + " restart:" + sampleCoop + ":" + sampleCoopSeen, "",
			"games id=" + sampleCoop + " log=45r"},
		{alice, "confirm:" + sampleCoop + ":" + sampleCoopSeen, "", "games id=" + sampleCoop + " log=45g"},
		{alice, "move:" + openRatedBoard + ":1:0 move:" + openRatedBoard + ":1:0 move:" + openRatedBoard + ":4:0 move:" + openRatedBoard + ":6:0", "",
			"ratings boards=2 wins=2"},
		{bob, "move:" + bobsWildSprint + ":3:" + wildSprintSeen, "", "games id=" + bobsWildSprint + " log=573"},
		{bob, "confirm:" + bobsWildSprint + ":" + wildSprintSeen, "", "sprints variant=wild solved=1"},

		{bob, "share:" + bobsSolvedDaily, "", "shares game_id=" + bobsSolvedDaily},
		{inServer(alice, 1), "share:" + solvedWildDaily, "", "shares game_id=" + solvedWildDaily + " channel_id=800000000000000002"},
		{alice, "share:" + endedSprint, "", "shares game_id=" + endedSprint},

		{carol, "daily", "", "games mode=daily puzzle=883 owner_id=" + id(carol)},
		{carol, "daily:wild", "", "games mode=wild_daily puzzle=883 owner_id=" + id(carol)},
		{carol, "puzzle:31", "", "games mode=archive puzzle=31 variant="},
		{carol, "puzzle:31:wild", "", "games mode=archive puzzle=31 variant=wild"},
		{carol, "play:easy play:medium play:hard play:expert", "", "games mode=practice difficulty=expert variant="},
		{carol, "play:easy:wild play:medium:wild play:hard:wild play:expert:wild", "", "games mode=practice difficulty=expert variant=wild"},
		{carol, "play:easy:tangle play:medium:tangle play:hard:tangle play:expert:tangle", "", "games mode=practice difficulty=expert variant=tangle"},
		{carol, "coop:easy coop:medium:wild coop:hard:tangle coop:expert", "", "games mode=coop difficulty=hard variant=tangle"},
		{carol, "learn:1 learn:2 learn:3 learn:4 learn:5 learn:6 learn:7 learn:8", "", "games lesson=8 variant=wild"},
		{alice, "lessons", "", "games mode=lesson ended=0 owner_id=" + id(alice)},
		{alice, "ladder", "", "ratings open_game_id=" + openRatedBoard},
		{carol, "ladder", "", "games mode=ladder owner_id=" + id(carol)},
		{carol, "sprint", "", "games mode=sprint variant= owner_id=" + id(carol)},
		{carol, "sprint:wild", "", "games mode=sprint variant=wild owner_id=" + id(carol)},

		{carol, "race:easy race:medium:wild race:hard:tangle race:expert", "", "races difficulty=hard variant=tangle rounds=0"},
		{carol, "match:easy:2 match:medium:3:wild match:hard:10:tangle", "", "races difficulty=hard variant=tangle round=1 rounds=10"},
		{carol, "join:" + joinableRace, "", "games race_id=" + joinableRace + " owner_id=" + id(carol)},
		{bob, "move:" + bobsOpenCopy + ":3:0", "", "games id=" + bobsOpenCopy + " log=3"},
		{alice, "end:" + joinableRace, "", "races id=" + joinableRace + " revision=4"},
		{alice, "round:" + closedRound, "", "races match_id=" + closedRound + " round=2"},

		{alice, "help:1 help:2 help:3 help:4 help:5 help:6", "", ""},
		{alice, "stats stats:wild", "", ""},
		{alice, "view:today:1:" + id(alice) + " view:week:1:" + id(alice) + " view:month:1:" + id(alice) + " view:all:1:" + id(alice), "", ""},
		{bob, "view:streak:1:" + id(alice) + " view:rating:1:" + id(alice) + " view:sprint:1:" + id(alice), "", ""},
		{alice, "view:today:1:" + id(alice) + ":wild view:week:1:" + id(alice) + "::previous view:sprint:1:" + id(alice) + ":wild:previous", "", ""},
		{alice, "page:all:2:" + id(alice) + " page:streak:0:" + id(alice) + ":wild", "", ""},
		{alice, "page:month:2:" + id(alice) + "::previous page:today:2:" + id(alice) + ":wild:previous", "", ""},

		{inDM(alice), "unremind", "", "reminders due_at=0 user_id=" + id(alice)},
		{alice, "export delete keep", "", "players user_id=" + id(alice)},
		{alice, "erase", "", "games id=" + sampleCoop + " owner_id=0"},
	}},
	{"b378aa5", onFormatFifteen, []releasedPress{
		{alice, "hint:" + samplePractice + ":0:2", "", "games id=" + samplePractice + " log=4h"},
		{alice, "giveup:" + samplePractice + ":0:2", "or give up?", "games id=" + samplePractice + " log=4 ended=0"},
		{alice, "cancel:" + samplePractice + ":0:2", "!or give up?", "games id=" + samplePractice + " log=4 ended=0"},
		{carol, "hint:" + sampleCoop + ":" + sampleCoopSeen + ":3", "", "games id=" + sampleCoop + " log=45h"},
		{alice, "giveup:" + sampleCoop + ":" + sampleCoopSeen + ":3 cancel:" + sampleCoop + ":" + sampleCoopSeen + ":3", "", "games id=" + sampleCoop + " log=45 ended=0"},
		{alice, "takehint:" + openRatedBoard, "", "games id=" + openRatedBoard + " log=h"},
		{alice, "cross:" + alicesOpenWild + "=9", "", "games id=" + alicesOpenWild + " crossed=9"},
		{alice, "cross:" + alicesOpenWild + "=3,9", "", "games id=" + alicesOpenWild + " crossed=3,9"},
		{alice, "cross:" + alicesOpenWild + "=9 cross:" + alicesOpenWild + "=", "", "games id=" + alicesOpenWild + " crossed="},

		{bob, "why:" + bobsSolvedWild + " whypage:" + bobsSolvedWild + ":1 whypage:" + bobsSolvedWild + ":0", "", ""},
		{bob, "retry:" + bobsSolvedWild, "", "games mode=practice board=8809 owner_id=" + id(bob)},
		{carol, "learn:9 learn:10", "", "games lesson=10 variant=wild owner_id=" + id(carol)},
		{carol, "course", "", ""},
		{inServer(admin, 2), "posthere", "", "servers guild_id=700000000000000003 post_channel_id=800000000000000003"},

		{carol, "menu=learn:6", "", "games lesson=6 owner_id=" + id(carol)},
		{carol, "menu=help:3", "/clocks sprint", ""},
		{alice, "menu=view:week:1:" + id(alice) + ":wild:previous", "", ""},
	}},
	{"format 21", onFormatTwentyOne, []releasedPress{
		{inServer(alice, 1), "challenge:" + alicesSolvedPractice, "has posted a challenge", "races challenge=1 guild_id=700000000000000002"},
		{carol, "join:" + openChallenge, "to go", "games race_id=" + openChallenge + " owner_id=" + id(carol)},
		{alice, "resume:" + openChallenge, "has posted a challenge", ""},
		{carol, "rematch:" + emptyRace + ":medium:1", "Join", ""},
		{bob, "ask:" + bobsStuckPractice, "asks for help", "games asked=1 owner_id=" + id(bob)},
		{carol, "next:" + firstOfARun, "Run 1", ""},
		{bob, "lasthint:" + runWithoutSaves + ":8381", "The run is over", ""},
		{alice, "giveup:" + runWithoutSaves + ":8381:7", "ends the run", ""},
		{bob, "undo:" + bobsStuckPractice + ":0:1", "nothing to undo", ""},

		{carol, "explain:158351 explain:158351:" + packedKeys + " step:158351:0:1:" + packedKeys + " menu=step:158351:3:0", "", ""},
		{carol, "playit:158351 playit:158351:" + packedKeys, "", "games mode=practice board=158351 log= owner_id=" + id(carol)},
		{alice, "tell:158351:2:4:::0:0", "Hint", ""},
		{alice, "tell:158351:2:8:" + packedKeys + ":458:3:195776:a", "Read as: `4 5 8`", ""},
		{alice, "view:week:1:" + id(alice) + ":both", "Classic + Wild", ""},
	}},
}

func TestEveryReleasedButtonWorksOnReleasedData(t *testing.T) {
	t.Parallel()
	for _, released := range releasedButtons {
		for _, press := range released.presses {
			t.Run(released.release+"/"+press.ids, func(t *testing.T) { press.check(released.start(t)) })
		}
	}
}

func (p releasedPress) check(w *bottest.World) {
	on := w.Run(p.by, "clocks privacy") // Any message will do to press on.
	var answer discordtest.Message
	for id := range strings.FieldsSeq(p.ids) {
		press := pressOrChoose(w, p.by, on, id)
		if p.says == "" {
			accepts(w, id, press)
			continue
		}
		answer = allText(w.Do(press))
		says(w.T, answer, "!don't know that", "!went wrong")
	}
	says(w.T, answer, p.says)
	if p.row != "" {
		expectRow(w, p.row)
	}
}

func pressOrChoose(w *bottest.World, by discordtest.User, on discordtest.Message, id string) *discordtest.Interaction {
	menu, items, isMenu := strings.Cut(id, "=")
	if !isMenu {
		return w.Discord.PressID(by, on, id)
	}
	return w.Discord.Choose(by, on, menu, strings.FieldsFunc(items, func(r rune) bool { return r == ',' })...)
}

// allText joins the messages of a reply into one.
func allText(reply discordtest.Reply) (all discordtest.Message) {
	if reply.Update != nil {
		all.Content = reply.Update.Text() + "\n"
	}
	for _, m := range reply.Messages {
		all.Content += m.Text() + "\n"
	}
	return all
}

// When one interaction began two games, the first release gave the second one the negative of the interaction's id.
func TestAReleasedButtonMayNameANegativeGame(t *testing.T) {
	w := start(t)
	g, err := w.Store.CreateGame(t.Context(), game.Classic.NewArchive(game.Origin{ID: -7, Owner: game.UserID(alice.ID), StartedAt: w.Now()}, 1))
	w.Check(err)
	w.Do(w.Discord.PressID(alice, w.Run(alice, "clocks help"), fmt.Sprintf("move:%d:4:0", g.ID)))
	expectRow(w, "games id=-7 log=4")
}
