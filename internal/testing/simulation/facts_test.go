package simulation

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/testing/discordtest"
)

// facts are the test's own account of what a town's players have done. Nothing in them comes from the bot.
type facts struct {
	points   map[solve]int
	hidden   map[membership]bool
	unlisted map[int64]bool
	// champions holds each set of players who led a contest at a moment when the bot could have decided it.
	champions map[contest][][]int64
	// settled holds the contests that the bot must have decided by now.
	settled map[contest]bool
}

type solve struct {
	player int64
	puzzle int
}

// A contest is one server's week before a Monday.
type contest struct {
	guild  int64
	monday int
}

func newFacts() facts {
	return facts{map[solve]int{}, map[membership]bool{}, map[int64]bool{}, map[contest][][]int64{}, map[contest]bool{}}
}

// clone shares the slices, which are never changed in place.
func (f facts) clone() facts {
	return facts{maps.Clone(f.points), maps.Clone(f.hidden), maps.Clone(f.unlisted), maps.Clone(f.champions), maps.Clone(f.settled)}
}

// forget deletes a player's data. A server that has hidden them goes on doing so.
func (f facts) forget(player int64) {
	delete(f.unlisted, player)
	maps.DeleteFunc(f.points, func(s solve, _ int) bool { return s.player == player })
	for c, sets := range f.champions {
		f.champions[c] = nil
		for _, set := range sets {
			f.champions[c] = append(f.champions[c], slices.DeleteFunc(slices.Clone(set), func(id int64) bool { return id == player }))
		}
	}
}

func (f facts) lists(guild, player int64) bool {
	return !f.unlisted[player] && !f.hidden[membership{guild, player}]
}

func (f facts) pointsOf(player int64, from, before int) (sum int) {
	for puzzle := from; puzzle < before; puzzle++ {
		sum += f.points[solve{player, puzzle}]
	}
	return sum
}

// latestContest returns the last one whose time has come, by a clock that is as far ahead as the bot tolerates.
func (t *town) latestContest(s server) contest {
	monday := t.today() - (t.today()-1)%7
	if t.Now().Add(5 * time.Minute).Before(s.postAt(monday)) {
		monday -= 7
	}
	return contest{s.guild, monday}
}

func (t *town) leaders(c contest) (leaders []int64) {
	most := 1
	for _, u := range t.people {
		points := t.facts.pointsOf(u.ID, c.monday-7, c.monday)
		if points < most || !t.facts.lists(c.guild, u.ID) {
			continue
		}
		if points > most {
			most, leaders = points, nil
		}
		leaders = append(leaders, u.ID)
	}
	return leaders
}

// noteLeaders must be called whenever the bot is about to have a chance to decide a contest.
func (t *town) noteLeaders() {
	for _, s := range t.servers {
		c := t.latestContest(s)
		leaders, known := t.leaders(c), t.facts.champions[c]
		if !t.facts.settled[c] && !slices.ContainsFunc(known, func(set []int64) bool { return slices.Equal(set, leaders) }) {
			t.facts.champions[c] = append(slices.Clip(known), leaders)
		}
	}
}

// checkDiscord compares Discord with the facts. Call it after the day's posts, once the bot has had time to put things right.
func (t *town) checkDiscord() {
	t.T.Helper()
	for _, s := range t.servers {
		t.checkPost(s, t.checkRole(s))
	}
	for _, u := range t.people {
		if sent := remindersOn(t.Discord, u, t.today()); sent > 1 {
			t.T.Errorf("%s had %d reminders", u.Name, sent)
		}
	}
	for _, violation := range t.Discord.TakeViolations() {
		t.T.Error("Discord:", violation)
	}
}

// checkRole returns the champions who are listed.
func (t *town) checkRole(s server) (champions []discordtest.User) {
	t.T.Helper()
	c := t.latestContest(s)
	var fitting [][]int64
	for _, set := range t.facts.champions[c] {
		if t.roleFits(s, set) {
			fitting = append(fitting, set)
		}
	}
	if len(fitting) == 0 {
		t.T.Errorf("in server %d the role is on %v, but the champions are one of %v; hidden: %v; unlisted: %v",
			s.guild, t.holders(s), t.facts.champions[c], t.facts.hidden, t.facts.unlisted)
		return nil
	}
	t.facts.champions[c], t.facts.settled[c] = fitting, true
	for _, u := range t.people {
		doubtful := slices.ContainsFunc(fitting, func(set []int64) bool { return !slices.Contains(set, u.ID) })
		if !doubtful && t.facts.lists(s.guild, u.ID) {
			champions = append(champions, u)
		}
		if !t.Discord.HasRole(s.member(u), anyRole) {
			delete(t.excused, membership{s.guild, u.ID})
		}
	}
	return champions
}

func (t *town) roleFits(s server, champions []int64) bool {
	for _, u := range t.people {
		should := slices.Contains(champions, u.ID) && t.facts.lists(s.guild, u.ID)
		has := t.Discord.HasRole(s.member(u), anyRole)
		if should && !has || has && !should && !t.excused[membership{s.guild, u.ID}] {
			return false
		}
	}
	return true
}

func (t *town) holders(s server) (holders []int64) {
	for _, u := range t.people {
		if t.Discord.HasRole(s.member(u), anyRole) {
			holders = append(holders, u.ID)
		}
	}
	return holders
}

func (t *town) checkPost(s server, champions []discordtest.User) {
	t.T.Helper()
	today := t.today()
	posts := sentOn(t.Discord, s.channel, today, s.zone)
	if len(posts) != 1 {
		t.T.Errorf("server %d had %d posts", s.guild, len(posts))
		return
	}
	post := posts[0]
	if post.Thread == "" || post.Pinged == "" || !strings.Contains(post.Text(), "#"+strconv.Itoa(today)) {
		t.T.Errorf("the post of puzzle %d in server %d has the thread %q and pinged %q:\n%s", today, s.guild, post.Thread, post.Pinged, post.Text())
	}
	for _, u := range t.people {
		mayBeNamed := t.facts.lists(s.guild, u.ID) && t.facts.pointsOf(u.ID, today-62, today) > 0
		if !mayBeNamed && strings.Contains(post.Text(), u.Name) {
			t.T.Errorf("%s is hidden, unlisted or deleted in server %d, whose post says:\n%s", u.Name, s.guild, post.Text())
		}
	}
	if today == t.latestContest(s).monday && len(champions) > 0 && !strings.Contains(post.Text(), "won last week") {
		t.T.Errorf("Monday's post in server %d announces no champion:\n%s", s.guild, post.Text())
	}
}

// sentOn returns the messages that reached a channel on a puzzle's date.
func sentOn(discord *discordtest.Server, channel int64, puzzle int, zone *time.Location) []discordtest.Message {
	return slices.DeleteFunc(discord.Channel(channel, 0), func(m discordtest.Message) bool { return puzzleAt(m.SentAt().In(zone)) != puzzle })
}

func remindersOn(discord *discordtest.Server, u discordtest.User, puzzle int) (count int) {
	for _, m := range sentOn(discord, discordtest.DMChannel(u), puzzle, time.UTC) {
		if strings.Contains(m.Content, "This is your reminder") {
			count++
		}
	}
	return count
}
