package commands_test

import (
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// A releasedUse spells out commands with a comma before each option. Used in turn, each must be accepted, and the row must then be stored.
type releasedUse struct {
	by   discordtest.User
	uses []string
	row  string // "table column=value …", or empty if the commands only show something
}

// secondReleaseCommands holds every command, option and choice of ab98df1. A use here is never changed or removed.
var secondReleaseCommands = []releasedUse{
	{carol, []string{"clocks daily", "clocks daily, variant:classic"}, "games mode=daily puzzle=883 owner_id=" + id(carol)},
	{carol, []string{"clocks daily, puzzle:31, variant:wild"}, "games mode=archive puzzle=31 variant=wild"},
	{carol, []string{
		"clocks play", "clocks play, difficulty:easy, variant:classic", "clocks play, difficulty:medium, variant:wild",
		"clocks play, difficulty:hard, variant:tangle", "clocks play, difficulty:expert",
	}, "games mode=practice difficulty=hard variant=tangle"},
	{carol, []string{"clocks play, board:6 6 3 12 3 9 6 3 3, keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI"},
		"games mode=practice difficulty= owner_id=" + id(carol)},
	{carol, []string{"clocks learn"}, "games lesson=1 owner_id=" + id(carol)},
	{carol, []string{"clocks ladder"}, "games mode=ladder owner_id=" + id(carol)},
	{carol, []string{"clocks sprint", "clocks sprint, variant:classic", "clocks sprint, variant:wild"}, "games mode=sprint variant=wild owner_id=" + id(carol)},
	{carol, []string{
		"clocks coop", "clocks coop, board:330222212", "clocks coop, difficulty:easy, variant:classic",
		"clocks coop, difficulty:medium, variant:wild", "clocks coop, difficulty:hard, variant:tangle", "clocks coop, difficulty:expert",
	}, "games mode=coop board=158351 owner_id=" + id(carol)},
	{carol, []string{
		"clocks race", "clocks race, difficulty:easy, variant:classic, rounds:1", "clocks race, difficulty:medium, variant:wild",
		"clocks race, difficulty:hard, variant:tangle, rounds:10", "clocks race, difficulty:expert",
	}, "races difficulty=hard variant=tangle rounds=10"},
	{carol, []string{"clocks resume", "clocks hint"}, "games id=" + carolsTangle + " log=C"}, // Her press was wrong, so the hint is free.
	{carol, []string{
		"clocks solve, board:330222212", "clocks solve, board:330222212, notation:turns, steps:true, private:true",
		"clocks solve, board:6 6 3 12 3 9 6 3 3, notation:hours, keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI, explain:true",
		"clocks check, board:330222212, moves:4 5 8 9, notation:turns",
		"clocks check, board:6 6 3 12 3 9 6 3 3, moves:2 2, notation:hours, keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI",
		"clocks hint, board:330222212, notation:turns",
		"clocks hint, board:6 6 3 12 3 9 6 3 3, notation:hours, keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI",
	}, ""},
	{alice, []string{
		"clocks stats", "clocks stats, user:" + id(bob) + "=Bob, private:true, variant:classic", "clocks stats, variant:wild",
		"clocks leaderboard", "clocks leaderboard, view:today, private:true, variant:classic", "clocks leaderboard, view:week, previous:true",
		"clocks leaderboard, view:month, variant:wild", "clocks leaderboard, view:all", "clocks leaderboard, view:streak",
		"clocks leaderboard, view:rating", "clocks leaderboard, view:sprint", "clocks privacy", "clocks help",
	}, ""},
	{alice, []string{"clocks settings", "clocks settings, timezone:Europe/Paris, listed:false, style:text"}, "players zone=Europe/Paris unlisted=1 text_look=1"},
	{bob, []string{"clocks settings, style:pictures, remind:21:00"}, "reminders time_of_day=1260 user_id=" + id(bob)},
	{alice, []string{"clocks settings, remind:off"}, "reminders due_at=0 user_id=" + id(alice)},
	{admin, []string{"clocks-admin hide, user:" + id(bob) + "=Bob"}, "members hidden=1 user_id=" + id(bob)},
	{inServer(admin, 1), []string{"clocks-admin show, user:" + id(alice) + "=Alice"}, "members hidden=0 guild_id=700000000000000002 user_id=" + id(alice)},
	{admin, []string{"clocks-admin timezone, timezone:Asia/Tokyo"}, "servers zone=Asia/Tokyo"},
	{admin, []string{"clocks-admin schedule, channel:6, time:10:00, role:7", "clocks-admin preview", "clocks-admin status"},
		"servers post_channel_id=6 post_time=600 post_role_id=7"},
	{admin, []string{"clocks-admin off"}, "servers guild_id=700000000000000001 post_due_at=0"},
}

// thirdReleaseCommands holds the commands and options that b378aa5 added. A use here is never changed or removed.
var thirdReleaseCommands = []releasedUse{
	{admin, []string{"clocks-admin schedule, channel:6, time:10:00, thread:true"}, "servers opens_thread=1"},
	{admin, []string{"clocks-admin schedule, channel:6, time:10:00, role:7, thread:false"}, "servers guild_id=700000000000000001 opens_thread=0"},
	{admin, []string{"clocks-admin champion, role:7"}, "servers role_id=7"},
	{admin, []string{"clocks-admin champion, role:7", "clocks-admin champion"}, "servers guild_id=700000000000000001 role_id=0"},
}

func TestEveryCommandOfTheSecondReleaseWorksOnItsData(t *testing.T) {
	checkUses(t, onFormatNine, secondReleaseCommands)
}

func TestEveryCommandOfTheThirdReleaseWorksOnItsData(t *testing.T) {
	checkUses(t, func(t *testing.T) *bottest.World {
		t.Helper()
		w := onFormatFifteen(t)
		w.Discord.SetRole(discordtest.Role{ID: 7, Position: 1})
		w.Discord.SetRole(discordtest.Role{ID: 8, Position: 2, Permissions: discordtest.ManageRoles}, discordtest.Bot(bottest.Guild), admin)
		return w
	}, thirdReleaseCommands)
}

// fourthReleaseCommands holds the commands and options that came with store format 21. A use here is never changed or removed.
var fourthReleaseCommands = []releasedUse{
	{carol, []string{"clocks challenge", "clocks challenge, difficulty:hard, variant:tangle"}, "races challenge=1 difficulty=hard variant=tangle"},
	{carol, []string{"clocks coop, keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI"}, "games mode=coop asked=0 run_from= owner_id=" + id(carol)},
}

func TestEveryCommandOfTheFourthReleaseWorksOnItsData(t *testing.T) {
	checkUses(t, onFormatTwentyOne, fourthReleaseCommands)
}

func checkUses(t *testing.T, start func(*testing.T) *bottest.World, uses []releasedUse) {
	t.Helper()
	t.Parallel()
	for _, c := range uses {
		t.Run(c.uses[0], func(t *testing.T) {
			w := start(t)
			for _, use := range c.uses {
				parts := strings.Split(use, ", ")
				accepts(w, use, w.Discord.Command(c.by, parts[0], parts[1:]...))
			}
			if c.row != "" {
				expectRow(w, c.row)
			}
		})
	}
}

func TestTheReleasedMessageMenuAndZonePickersWork(t *testing.T) {
	w := onFormatNine(t)
	accepts(w, "the message menu", w.Discord.Menu(carol, "Solve clocks", `{"content": "330 222 212"}`))
	for _, command := range []string{"clocks settings", "clocks-admin timezone"} {
		if offered := w.Do(w.Discord.Autocomplete(admin, command, "timezone:toky")).Choices; !slices.Contains(offered, "Asia/Tokyo") {
			t.Errorf("%s offers %q", command, offered)
		}
	}
}
