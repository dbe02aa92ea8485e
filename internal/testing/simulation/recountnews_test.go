package simulation

import (
	"fmt"

	"clocksbot/internal/game"
)

type tallyKey struct {
	Guild   int64
	Puzzle  int
	Variant string
}

type tally struct{ Played, Solved, AtPar int }

// recountTallies checks the counts that posts and results show, for the last four weeks.
func (s *simulation) recountTallies() {
	since := int(s.midnight.Sub(dateOfPuzzleOne)/day) - 28
	guildsOf := map[int64][]game.GuildID{}
	for guild, members := range s.listedMembers() {
		for _, player := range members {
			guildsOf[player] = append(guildsOf[player], guild)
		}
	}
	counted, stored := map[tallyKey]tally{}, map[tallyKey]tally{}
	for _, in := range dailySeries {
		for _, r := range s.rows(fmt.Sprintf(`SELECT * FROM results WHERE variant = '%s' AND puzzle > %d`, in.variant, since)) {
			for _, guild := range guildsOf[r.int64("user_id")] {
				key := tallyKey{int64(guild), r.int("puzzle"), string(in.variant)}
				t := counted[key]
				t.Played, t.Solved = t.Played+1, t.Solved+r.int("solved")
				if r.int("score") == r.int("par") {
					t.AtPar += r.int("solved")
				}
				counted[key] = t
			}
		}
	}
	for _, r := range s.rows(fmt.Sprint(`SELECT * FROM tallies WHERE puzzle > `, since)) {
		if t := (tally{r.int("played"), r.int("solved"), r.int("at_par")}); t != (tally{}) {
			stored[tallyKey{r.int64("guild_id"), r.int("puzzle"), r.Row["variant"]}] = t
		}
	}
	expectEqual(s, "the servers' tallies", counted, stored)
}

// checkRoles checks that the players who have the champions' role are the ones that the bot has recorded.
func (s *simulation) checkRoles() {
	granted, holding := map[[2]int64]bool{}, map[[2]int64]bool{}
	for _, r := range s.rows(`SELECT * FROM role_grants`) {
		granted[[2]int64{r.int64("guild_id"), r.int64("user_id")}] = true
	}
	for _, server := range s.placesWhere((*place).hasBot) {
		for _, p := range server.members {
			user := seat{p, server}.user()
			if s.Discord.HasLeft(user) { // The bot learns of that only when it next asks.
				delete(granted, [2]int64{server.guild, p.ID})
			}
			if s.Discord.HasRole(user, anyRole) {
				holding[[2]int64{server.guild, p.ID}] = true
			}
		}
	}
	expectEqual(s, "the holders of the champions' role", holding, granted)
}
