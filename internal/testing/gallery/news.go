package main

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// serverNews shows a post that has every line at its longest, and the messages about threads and roles.
func serverNews(s *stage) {
	var entries []game.Entry
	for i, name := range names {
		entries = append(entries, game.Entry{Person: game.Person{ID: game.UserID(i), Name: name}, Total: max(7, 30-23*(i/3))})
	}
	tallies := map[game.Variant]news.Tally{game.Classic: {Played: 80, Solved: 76, AtPar: 41}, game.Wild: {Played: 52, Solved: 45, AtPar: 19}}
	some := func(from int) news.Names { return news.FirstNames(entries[from:], news.NamedForMilestone) }
	records := []game.Record{{Variant: game.Classic, Length: 12}, {Variant: game.Wild, Length: 5}, {Variant: game.Tangle, Length: 1}}
	s.save("daily-post-record", reply, s.printer.News(news.Post{Day: 883, Yesterday: tallies, Records: records[:1]}))
	fullest := news.Post{
		Day: 883, Ping: 5, Yesterday: tallies, Today: tallies, ServerStreak: 120,
		Champions: []news.Champions{
			{Contest: news.Contest{View: game.ViewMonth}, Points: 598, OnTime: true, Count: 1, Entries: entries[:1]},
			{Contest: news.Contest{View: game.ViewWeek}, Points: 140, Count: len(entries), Entries: entries},
		},
		Streaks: some(1), FirstPars: some(4), FirstSolves: some(7), AtPar: news.FirstNames(entries[5:], news.NamedAtPar),
	}
	s.save("daily-post-fullest", reply, s.printer.News(fullest))
	fullest.Records = records
	s.save("daily-post-three-records", reply, s.printer.News(fullest))

	role := map[string]interaction.Value{"role": {Role: 5}}
	s.save("champion", reply, s.send(interaction.Request{Command: "clocks-admin champion", Options: role}))
	s.save("champion-refused", reply, s.printer.RoleRefused(news.Denied, inviteURL))
	s.save("admin-no-ping", reply, s.send(interaction.Request{Command: "clocks-admin schedule", Options: map[string]interaction.Value{
		"channel": {Channel: 1}, "time": {Text: "9am"}, "thread": {Text: "true"}, "role": {Role: 5, IsUnmentionable: true},
	}}))
	s.now = s.now.Add(day + time.Hour)
	must(s.scheduler.Mend(context.Background()))
	s.send(interaction.Request{Command: "clocks-admin hide", Options: map[string]interaction.Value{"user": {User: game.Person{ID: 2}}}})
	s.save("status-troubles", reply, s.run("clocks-admin status"))
	s.save("champion-off", reply, s.run("clocks-admin champion"))
}
