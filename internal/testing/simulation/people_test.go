package simulation

import (
	"fmt"
	"slices"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

const (
	playerCount = 30
	// anyRole is the role that every admin chooses, to ping and for champions.
	anyRole = 500000000000000001
)

var (
	locales = []string{"en-US", "de", "ja", "en-GB", "fr", "ko", "pt-BR", "ru", "es-ES", "zh-CN", "zh-TW", "nl"}
	zones   = []string{
		"Europe/Berlin", "America/New_York", "Asia/Tokyo", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kolkata", "America/Santiago",
	}
	names = []string{"Ada", "鲍勃", "*_~|`Carol`|~_*", "@everyone", "Дмитрий", "Somebody with a very long name"}
)

// A player is a simulated person.
type player struct {
	discordtest.User
	skill    float64 // the chance that a press is a right one
	keenness float64 // the chance of a visit on any day
	leaver   bool    // only these players delete their data, so that the others build up long records
	places   []*place
}

// A place is a server with one channel, a group DM, or one player's DM with the bot.
type place struct {
	guild, channel int64
	locale         string
	groupDM        bool
	userInstall    bool      // the bot is no member here
	members        []*player // the first is a server's admin
}

func (p *place) hasBot() bool { return p.guild != 0 && !p.userInstall }

// A seat is a player in one of their places.
type seat struct {
	*player
	place *place
}

func (at seat) user() discordtest.User {
	u, where := at.User, at.place
	u.Guild, u.Channel, u.GuildLocale = where.guild, where.channel, where.locale
	u.GroupDM, u.UserInstall, u.AttachFiles = where.groupDM, where.userInstall, where.hasBot()
	u.Permissions = int64(interaction.UseExternalApps) // Only the admin lacks it.
	if where.guild != 0 && at.player == where.members[0] {
		u.Permissions = bottest.Admin().Permissions
	}
	return u
}

func (s *simulation) populate() {
	for n := range playerCount {
		p := &player{
			User:  bottest.User(n+1, names[n%len(names)]),
			skill: 1 - 0.3*s.Float64()*s.Float64(), keenness: []float64{0.95, 0.5, 0.2, 0.1, 0.1}[n%5], leaver: n%7 == 1,
		}
		p.Locale = locales[n%len(locales)]
		s.players = append(s.players, p)
	}
	const guild, channel = bottest.Guild, bottest.Channel
	s.places = []*place{
		{guild: guild, channel: channel, members: s.players[:24]},
		{guild: guild + 1, channel: channel + 1, locale: "de", members: s.players[20:]},
		{guild: guild + 2, channel: channel + 2, locale: "ja", members: s.players[6:11]},
		{guild: guild + 3, channel: channel + 3, userInstall: true, members: s.players[26:]},
		{channel: channel + 4, groupDM: true, userInstall: true, members: s.players[13:17]},
	}
	s.Discord.SetServers(guild, guild+1, guild+2)
	s.Discord.RemoveBot(guild + 3)
	for _, p := range s.players {
		s.places = append(s.places, &place{channel: discordtest.DMChannel(p.User), members: []*player{p}})
	}
	for _, where := range s.places {
		for _, p := range where.members {
			p.places = append(p.places, where)
		}
	}
}

// settleIn sets up the servers and most of the players. The others take a zone from their first daily.
func (s *simulation) settleIn() {
	for _, server := range s.placesWhere((*place).hasBot) {
		admin := seat{server.members[0], server}
		s.run(admin, "clocks-admin timezone", "timezone:"+pick(s.dice, zones))
		s.Discord.SetRole(discordtest.Role{ID: anyRole})
		s.Discord.SetRole(discordtest.Role{ID: 1, Position: 1, Permissions: discordtest.ManageRoles}, admin.user(), discordtest.Bot(server.guild))
		s.run(admin, "clocks-admin champion", fmt.Sprint("role:", anyRole))
		for _, m := range s.run(admin, "clocks help").Messages {
			s.pressVerb(admin, m, interaction.VerbPostHere)
		}
	}
	for n, p := range s.players {
		options := []string{"timezone:" + pick(s.dice, zones), "remind:20:00", "style:text"}
		s.run(seat{p, p.places[0]}, "clocks settings", options[:[]int{1, 0, 2, 3}[n%4]]...)
	}
}

func (s *simulation) placesWhere(wanted func(*place) bool) []*place {
	return slices.DeleteFunc(slices.Clone(s.places), func(p *place) bool { return !wanted(p) })
}

func (s *simulation) groups() []*place {
	return s.placesWhere(func(p *place) bool { return len(p.members) > 1 })
}

func (s *simulation) somewhere(p *player) seat { return seat{p, pick(s.dice, p.places)} }

func (s *simulation) somebodyIn(where *place) seat { return seat{pick(s.dice, where.members), where} }

func (s *simulation) somebody() seat { return s.somewhere(pick(s.dice, s.players)) }

func (s *simulation) somebodyInAGroup() seat { return s.somebodyIn(pick(s.dice, s.groups())) }
