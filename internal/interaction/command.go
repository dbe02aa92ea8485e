package interaction

import (
	"strings"

	"github.com/bwmarrin/discordgo"
)

// MaxText is the longest text option, in characters.
const MaxText = 4000

// A Command is a slash command, or an entry of the message menu.
type Command struct {
	Name        string // with its subcommand, as "clocks solve"
	Description Text   // for a menu entry, its name in each language
	Options     []*Option
	Menu        bool
	Game        bool // it opens a game
	Admin       bool // needs a server, and Manage Server in it
}

// A Text is a string in English, and in other languages by Discord's locale.
type Text struct {
	English string
	Locales map[Locale]string
}

// In returns the text in a locale, or in English.
func (t Text) In(locale string) string {
	if translated, ok := t.Locales[Locale(locale)]; ok {
		return translated
	}
	return t.English
}

type (
	// A Locale is Discord's name for a language.
	Locale = discordgo.Locale
	// An Option is a parameter of a slash command.
	Option = discordgo.ApplicationCommandOption
	// An OptionType says what an option takes.
	OptionType = discordgo.ApplicationCommandOptionType
	// A Choice is a value that an option offers. Every value here is a string.
	Choice = discordgo.ApplicationCommandOptionChoice
)

// The types of option.
const (
	StringOption  = discordgo.ApplicationCommandOptionString
	IntegerOption = discordgo.ApplicationCommandOptionInteger
	BoolOption    = discordgo.ApplicationCommandOptionBoolean
	UserOption    = discordgo.ApplicationCommandOptionUser
	ChannelOption = discordgo.ApplicationCommandOptionChannel
	RoleOption    = discordgo.ApplicationCommandOptionRole
)

// NewOption returns an option that takes no text longer than [MaxText], and no channel that cannot hold a post.
func NewOption(kind OptionType, name string, description Text) *Option {
	option := &Option{Type: kind, Name: name, Description: description.English, DescriptionLocalizations: description.Locales}
	switch kind {
	case StringOption:
		option.MaxLength = MaxText
	case ChannelOption:
		option.ChannelTypes = []discordgo.ChannelType{
			discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews,
			discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread,
		}
	}
	return option
}

// Commands is everything that the bot registers.
type Commands struct {
	Groups map[string]Text // describes each top-level slash command
	List   []Command
}

// Locales lists the languages that Discord offers, with its default first. It refuses a command that names another.
func Locales() []string {
	return strings.Fields(`en-US en-GB bg cs da de el es-ES es-419 fi fr hi hr hu id it ja ko lt nl no
		pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
}
