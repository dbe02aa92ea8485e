package main

import "clocksbot/internal/interaction"

func hidden(s *stage) {
	self := map[string]interaction.Value{"user": {User: s.player}}
	s.save("hide", reply, s.send(interaction.Request{Command: "clocks-admin hide", Options: self}))
	s.save("leaderboard-hidden", reply, s.run("clocks leaderboard", "view:all"))
	s.save("settings-hidden", reply, s.run("clocks settings"))
	s.save("show", reply, s.send(interaction.Request{Command: "clocks-admin show", Options: self}))
}
