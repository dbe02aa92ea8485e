package commands

import (
	"cmp"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// An option of a command autocompletes if it has suggest.
type option struct {
	interaction.Option
	suggest handler
}

func (b *Bot) option(kind interaction.OptionType, name, description string) option {
	return option{Option: interaction.Option{Name: name, Description: b.catalog.Everywhere(description), Type: kind}}
}

func (b *Bot) textOption(name, description string) option {
	return b.option(interaction.StringOption, name, description)
}

func required(o option) option {
	o.Required = true
	return o
}

// choiceOption names each value by the message "name.value".
func choiceOption[T ~string](b *Bot, name, description string, values []T) option {
	o := b.textOption(name, description)
	for _, value := range values {
		o.Choices = append(o.Choices, interaction.Choice{Name: b.catalog.Everywhere(name + "." + string(value)), Value: string(value)})
	}
	return o
}

func (b *Bot) privateOption() option {
	return b.option(interaction.BoolOption, "private", "option.private")
}

func (b *Bot) notationOption() option {
	return choiceOption(b, "notation", "option.notation", []string{solver.Hours.String(), solver.Turns.String()})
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

func (b *Bot) difficultyOption() option {
	return choiceOption(b, "difficulty", "option.difficulty", game.Difficulties())
}

// difficulty comes from the option or from a Play again button.
func (c *call) difficulty() game.Difficulty {
	return cmp.Or(game.Difficulty(c.Text("difficulty")), c.click.Difficulty, game.Easy)
}

func (b *Bot) variantOption(variants []game.Variant) option {
	var names []string
	for _, v := range variants {
		names = append(names, v.Name())
	}
	return choiceOption(b, "variant", "option.variant", names)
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

func (b *Bot) keysOption() option { return b.textOption("keys", "option.keys") }

// keypad is the one that was typed, or else the classic one.
func (c *call) keypad() (keypad solver.Keypad, err error) {
	if c.has("keys") {
		return solver.ParseKeypad(c.Text("keys"))
	}
	return keypad, nil
}

func (c *call) timeOfDay(option string) (game.TimeOfDay, error) {
	minutes, err := input.ReadTime(c.Text(option))
	return game.TimeOfDay(minutes), err
}

func (c *call) has(option string) bool {
	_, given := c.Options[option]
	return given
}
