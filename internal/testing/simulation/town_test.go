package simulation

import (
	"fmt"
	"math/rand/v2"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// remindAt is the time of every reminder in a town, in UTC.
const remindAt = 10 * time.Hour

// A town is a few players who share two servers. It is small, so that months of timed work take seconds.
type town struct {
	*bottest.World
	dice
	servers []server
	people  []discordtest.User // each in their direct messages with the bot
	erase   map[int64]control  // each player's button that deletes their data

	facts facts
	// excused holds those whose role rests on something that a restore has lost.
	excused map[membership]bool
}

// A server has a daily post with a ping and a thread, and a champions' role.
type server struct {
	guild, channel int64
	zone           *time.Location
	hour           int // of the post
}

type membership struct{ guild, player int64 }

func (s server) admin() discordtest.User {
	admin := bottest.Admin()
	admin.Guild = s.guild
	return admin
}

func (s server) member(u discordtest.User) discordtest.User {
	u.Guild = s.guild
	return u
}

func (s server) postAt(puzzle int) time.Time {
	return time.Date(2024, time.January, puzzle, s.hour, 0, 0, 0, s.zone)
}

// puzzleAt returns the number of the date that a time has in its own zone.
func puzzleAt(at time.Time) int {
	date := time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC)
	return int(date.Sub(dateOfPuzzleOne)/day) + 1
}

func (t *town) today() int { return puzzleAt(t.Now().UTC()) }

// newTown sets a town up early on a Saturday, which is two days before its first champions.
func newTown(w *bottest.World, seed uint64) *town {
	t := &town{World: w, dice: dice{rand.New(rand.NewPCG(seed, 0))}, erase: map[int64]control{}, facts: newFacts(), excused: map[membership]bool{}}
	t.SetTime("2026-10-24T05:00:00Z")
	t.KeepLog()
	t.Discord.SetServers(bottest.Guild, bottest.Guild+1)
	t.Discord.SetRole(discordtest.Role{ID: anyRole})
	t.addServer("Europe/Berlin", 9)
	t.addServer("America/New_York", 7)
	for n, name := range []string{"Ada", "Boris", "Chloe", "Dmitri", "Esther"} {
		u := bottest.User(n+1, name)
		u.Guild, u.Channel = 0, discordtest.DMChannel(u)
		t.people = append(t.people, u)
		privacy := t.Run(u, "clocks privacy")
		ask, _ := find(privacy, interaction.VerbDelete)
		t.erase[u.ID], _ = find(*t.Do(t.Discord.PressID(u, privacy, ask.id)).Update, interaction.VerbErase)
		t.Do(t.askForReminder(u))
	}
	return t
}

func (t *town) addServer(zoneName string, hour int) {
	zone, err := time.LoadLocation(zoneName)
	t.Check(err)
	n := int64(len(t.servers))
	s := server{guild: bottest.Guild + n, channel: bottest.Channel + 1 + n, zone: zone, hour: hour}
	t.servers = append(t.servers, s)
	t.Discord.SetRole(discordtest.Role{ID: 1, Position: 1, Permissions: discordtest.ManageRoles}, s.admin(), discordtest.Bot(s.guild))
	t.Run(s.admin(), "clocks-admin timezone", "timezone:"+zoneName)
	t.Run(s.admin(), "clocks-admin schedule", fmt.Sprint("channel:", s.channel), fmt.Sprintf("time:%02d:00", hour), fmt.Sprint("role:", anyRole), "thread:true")
	t.Run(s.admin(), "clocks-admin champion", fmt.Sprint("role:", anyRole))
}

// solve has a player solve today's puzzle, unless they have already.
func (t *town) solve(u discordtest.User, overPar int) {
	key := solve{u.ID, t.today()}
	if t.facts.points[key] > 0 {
		return
	}
	t.SeedSolves([]discordtest.User{t.servers[0].member(u)}, overPar)
	t.Check(t.Store.RememberMember(t.T.Context(), game.GuildID(t.servers[1].guild), game.Person{ID: game.UserID(u.ID), Name: u.Name}))
	t.facts.points[key] = 10 - overPar
}

// The methods below each return an interaction, and change the facts as it will. The caller must send it.

func (t *town) askForReminder(u discordtest.User) *discordtest.Interaction {
	return t.Discord.Command(u, "clocks settings", "timezone:UTC", fmt.Sprintf("remind:%.0f:00", remindAt.Hours()))
}

func (t *town) setHidden(s server, u discordtest.User, hidden bool) *discordtest.Interaction {
	t.facts.hidden[membership{s.guild, u.ID}] = hidden
	command := "clocks-admin show"
	if hidden {
		command = "clocks-admin hide"
	}
	return t.Discord.Command(s.admin(), command, fmt.Sprintf("user:%d=%s", u.ID, u.Name))
}

func (t *town) setListed(u discordtest.User, listed bool) *discordtest.Interaction {
	t.facts.unlisted[u.ID] = !listed
	return t.Discord.Command(u, "clocks settings", fmt.Sprint("listed:", listed))
}

func (t *town) deleteData(u discordtest.User) *discordtest.Interaction {
	t.facts.forget(u.ID)
	button := t.erase[u.ID]
	return t.Discord.PressID(u, discordtest.Message{ID: button.message}, button.id)
}
