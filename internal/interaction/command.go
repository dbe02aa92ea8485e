package interaction

// MaxText is the longest text option, in characters.
const MaxText = 4000

// A Command is a slash command, or an entry of the message menu.
type Command struct {
	Name        string // with its subcommand, as "clocks solve"
	Description Text   // for a menu entry, its name in each language
	Options     []Option
	Menu        bool
	Game        bool // it opens a game
	Admin       bool // needs a server, and Manage Server in it
}

// A Text is a string in English, and in other languages by Discord's locale.
type Text struct {
	English string
	Locales map[string]string
}

// In returns the text in a locale, or in English.
func (t Text) In(locale string) string {
	if translated, ok := t.Locales[locale]; ok {
		return translated
	}
	return t.English
}

// An Option is a parameter of a slash command.
type Option struct {
	Name         string
	Description  Text
	Type         OptionType
	Required     bool
	Choices      []Choice
	Autocomplete bool
	Min, Max     int // of an integer
}

// An OptionType is numbered as Discord numbers it.
type OptionType uint8

// The types of option.
const (
	StringOption  OptionType = 3
	IntegerOption OptionType = 4
	BoolOption    OptionType = 5
	UserOption    OptionType = 6
	ChannelOption OptionType = 7
	RoleOption    OptionType = 8
)

// A Choice is a value that an option offers.
type Choice struct {
	Name  Text
	Value string
}

// Commands is everything that the bot registers.
type Commands struct {
	Groups map[string]Text // describes each top-level slash command
	List   []Command
}
