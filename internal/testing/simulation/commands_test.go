package simulation

import (
	"fmt"
	"strconv"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// typedValues holds what players type for each option that takes free text. The last value of each is a mistake.
var typedValues = map[string][]string{
	"board":    {"330 222 212", "9 9 12 6 6 6 6 3 6", "6 6 3 / 12 3 9 / 6 3 3", "🕘🕘🕛 🕘🕘🕛 🕛🕛🕛", "1 2 3"},
	"keys":     {"ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI", "A B C D E F G H I ABC DEF GHI", "AB", "XYZ"},
	"moves":    {"4 5 8 9", "1×2 2×3", "1", "left"},
	"puzzle":   {"yesterday", "31", "Wild #8", "2024-01-01", "03/04/2024"},
	"remind":   {"20:00", "7am", "00:00", "off", "never o'clock"},
	"time":     {"09:00", "02:30", "11pm", "25:00"},
	"timezone": {"UTC+5.5", "tokyo", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/London", "Atlantis"},
}

// run uses a slash command, and lets the players take up its reply.
func (s *simulation) run(by seat, command string, options ...string) discordtest.Reply {
	reply := s.send(by, command, func(u discordtest.User) *discordtest.Interaction { return s.Discord.Command(u, command, options...) })
	s.takeUp(by, reply)
	return reply
}

// useAnyCommand uses one of the commands that the bot defines.
func (s *simulation) useAnyCommand() { s.use(pick(s.dice, s.Bot.Definitions().List)) }

// useUnusedCommands tries each command that the bot has never accepted yet, a few times if need be.
func (s *simulation) useUnusedCommands() {
	const tries = 10
	for _, command := range s.Bot.Definitions().List {
		for try := 0; try < tries && s.accepted[command.Name] == 0; try++ {
			s.use(command)
		}
	}
}

// use has somebody use a command, with its required options and some of the others.
func (s *simulation) use(command interaction.Command) {
	by := s.somebody()
	if command.Admin && s.chance(0.8) {
		server := pick(s.dice, s.placesWhere((*place).hasBot))
		by = seat{server.members[0], server}
	}
	if command.Menu {
		message := fmt.Sprintf(`{"content": %q}`, pick(s.dice, typedValues["board"]))
		s.send(by, command.Name, func(u discordtest.User) *discordtest.Interaction { return s.Discord.Menu(u, command.Name, message) })
		return
	}
	var options []string
	for _, option := range command.Options {
		if !option.Required && s.chance(0.65) {
			continue
		}
		given := option.Name + ":" + s.valueFor(option, by.place)
		if option.Autocomplete {
			s.send(by, "autocomplete", func(u discordtest.User) *discordtest.Interaction {
				return s.Discord.Autocomplete(u, command.Name, given)
			})
		}
		options = append(options, given)
	}
	s.run(by, command.Name, options...)
}

func (s *simulation) valueFor(option *interaction.Option, where *place) string {
	switch {
	case len(option.Choices) > 0:
		return pick(s.dice, option.Choices).Value.(string)
	case option.Type == interaction.BoolOption:
		return strconv.FormatBool(s.chance(0.6))
	case option.Type == interaction.IntegerOption:
		lowest := int(*option.MinValue)
		return strconv.Itoa(lowest + s.IntN(int(option.MaxValue)-lowest+1))
	case option.Type == interaction.UserOption:
		p := pick(s.dice, where.members)
		return fmt.Sprintf("%d=%s", p.ID, p.Name)
	case option.Type == interaction.ChannelOption:
		return strconv.FormatInt(where.channel, 10)
	case option.Type == interaction.RoleOption:
		return strconv.Itoa(anyRole)
	case len(typedValues[option.Name]) == 0:
		s.T.Fatalf("typedValues has nothing to type for the option %q", option.Name)
	}
	return pick(s.dice, typedValues[option.Name])
}
