package commands

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

func (b *Bot) option(kind interaction.OptionType, name, description string) interaction.Option {
	return interaction.Option{Name: name, Description: b.catalog.Everywhere(description), Type: kind}
}

func (b *Bot) textOption(name, description string) interaction.Option {
	return b.option(interaction.StringOption, name, description)
}

func required(option interaction.Option) interaction.Option {
	option.Required = true
	return option
}

// choiceOption names each value by the message "name.value".
func choiceOption[T ~string](b *Bot, name, description string, values []T) interaction.Option {
	option := b.textOption(name, description)
	for _, value := range values {
		option.Choices = append(option.Choices, interaction.Choice{Name: b.catalog.Everywhere(name + "." + string(value)), Value: string(value)})
	}
	return option
}

func (b *Bot) privateOption() interaction.Option {
	return b.option(interaction.BoolOption, "private", "option.private")
}

func (b *Bot) notationOption() interaction.Option {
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

func (b *Bot) difficultyOption() interaction.Option {
	return choiceOption(b, "difficulty", "option.difficulty", game.Difficulties())
}

// difficulty comes from the option or from a Play again button.
func (c *call) difficulty() game.Difficulty {
	return cmp.Or(game.Difficulty(c.Text("difficulty")), c.press.Difficulty, game.Easy)
}

func (c *call) has(option string) bool {
	_, given := c.Options[option]
	return given
}
