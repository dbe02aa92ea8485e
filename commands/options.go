package commands

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

// An option is a parameter of a command.
type option struct {
	kind        interaction.OptionType
	name        string
	description string // the id of a message
	isRequired  bool
	choices     []string // each is named by the message "name.choice"
	highest     int      // of a number, whose lowest is 1
	suggest     handler  // autocompletes it, if set
}

func typed(kind interaction.OptionType, name, description string) option {
	return option{kind: kind, name: name, description: description}
}

func text(name, description string) option { return typed(interaction.StringOption, name, description) }

func flag(name, description string) option { return typed(interaction.BoolOption, name, description) }

func number(name, description string, highest int) option {
	return option{kind: interaction.IntegerOption, name: name, description: description, highest: highest}
}

func choice[T ~string](name, description string, values ...T) option {
	o := text(name, description)
	for _, value := range values {
		o.choices = append(o.choices, string(value))
	}
	return o
}

func (o option) required() option {
	o.isRequired = true
	return o
}

func (o option) suggestedBy(suggest handler) option {
	o.suggest = suggest
	return o
}

func (cmd command) isAdmin() bool { return strings.HasPrefix(cmd.name, "clocks-admin ") }

// Definitions returns the commands to register, in every language.
func (b *Bot) Definitions() interaction.Commands {
	all := interaction.Commands{Groups: map[string]interaction.Text{
		"clocks":       b.Catalog.Everywhere("command.clocks"),
		"clocks-admin": b.Catalog.Everywhere("command.admin"),
	}}
	for _, cmd := range b.commands {
		defined := interaction.Command{
			Name: cmd.name, Description: b.Catalog.Everywhere(cmd.description),
			Game: cmd.isGame, Menu: cmd.isMenu, Admin: cmd.isAdmin(),
		}
		for _, o := range cmd.options {
			defined.Options = append(defined.Options, b.define(o))
		}
		all.List = append(all.List, defined)
	}
	return all
}

func (b *Bot) define(o option) *interaction.Option {
	defined := interaction.NewOption(o.kind, o.name, b.Catalog.Everywhere(o.description))
	defined.Required, defined.Autocomplete = o.isRequired, o.suggest != nil
	if o.highest > 0 {
		defined.MinValue, defined.MaxValue = new(1.0), float64(o.highest)
	}
	for _, value := range o.choices {
		name := b.Catalog.Everywhere(o.name + "." + value)
		defined.Choices = append(defined.Choices, &interaction.Choice{Name: name.English, NameLocalizations: name.Locales, Value: value})
		defined.MaxLength = 0 // Only free text has a limit.
	}
	return defined
}

// check refuses what Discord should have refused.
func (o option) check(c *call) error {
	switch value := c.Text(o.name); {
	case !c.has(o.name) && o.isRequired:
		return game.RefuseText("refuse.missing", o.name)
	case !c.has(o.name):
		return nil
	case utf8.RuneCountInString(value) > interaction.MaxText:
		return game.Refuse("refuse.too_long")
	case o.highest > 0 && !isWithin(value, 1, o.highest):
		return &game.Refusal{Message: "refuse.out_of_range", Vars: render.Vars{"Text": o.name + ":" + value, "Highest": strconv.Itoa(o.highest)}}
	case len(o.choices) > 0 && !slices.Contains(o.choices, value):
		return game.RefuseText("refuse.bad_choice", value)
	}
	return nil
}

func isWithin(text string, lowest, highest int) bool {
	n, err := strconv.Atoi(text)
	return err == nil && lowest <= n && n <= highest
}

func (c *call) notation() solver.Notation {
	switch c.Text("notation") {
	case solver.Hours.String():
		return solver.Hours
	case solver.Turns.String():
		return solver.Turns
	}
	return solver.Auto
}

// difficultyOr comes from the option or from a Play again button, and is otherwise the usual one.
func (c *call) difficultyOr(usual game.Difficulty) game.Difficulty {
	return cmp.Or(game.Difficulty(c.Text("difficulty")), c.click.Difficulty, usual)
}

// variant comes from the option or from a button.
func (c *call) variant() game.Variant {
	return cmp.Or(game.VariantNamed(c.Text("variant")), c.click.Variant)
}

// dailyVariant is like variant, but refuses Tangle, which has no daily puzzle or sprint.
func (c *call) dailyVariant() (game.Variant, error) {
	if !slices.Contains(game.DailyVariants(), c.variant()) {
		return game.Classic, game.ErrUnknown
	}
	return c.variant(), nil
}

// keypad is the one that was typed, or else the classic one.
func (c *call) keypad() (keypad solver.Keypad, err error) {
	if c.has("keys") {
		return solver.ParseKeypad(c.Text("keys"))
	}
	return keypad, nil
}
