package commands

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"clocksbot/internal/interaction"
	"clocksbot/internal/typed"
)

// resolve finds the route, and checks what Discord should have checked.
func (b *Bot) resolve(c *call) (r route, err error) {
	if c.Kind == interaction.KindButton {
		if c.click, err = interaction.ParseClick(c.ButtonID); err != nil {
			return r, err
		}
		c.route = "button " + string(c.click.Verb)
		return b.buttons[c.click.Verb], nil
	}
	at := slices.IndexFunc(b.commands, func(cmd command) bool { return cmd.Name == c.Command })
	if at < 0 {
		return r, interaction.ErrUnknown
	}
	cmd := b.commands[at]
	if c.Kind == interaction.KindAutocomplete {
		c.route = "autocomplete"
		return cmd.suggester(c)
	}
	c.route = cmd.Name
	if cmd.Admin {
		if err := b.needAdmin(c); err != nil {
			return r, err
		}
	}
	return cmd.route, checkOptions(cmd.Options, c.Options)
}

// suggester returns the autocomplete of the focused option, or if the request names none, of the first that has one.
func (cmd command) suggester(c *call) (route, error) {
	for _, o := range cmd.Options {
		if o.Autocomplete && (o.Name == c.Focused || c.Focused == "") {
			return route{handle: cmd.suggesters[o.Name], skipsMembership: true}, nil
		}
	}
	return route{}, interaction.ErrUnknown
}

func checkOptions(options []interaction.Option, given map[string]interaction.Value) error {
	for _, option := range options {
		value, present := given[option.Name]
		chosen := func(choice interaction.Choice) bool { return choice.Value == value.Text }
		switch {
		case !present && option.Required:
			return &typed.Error{Err: interaction.ErrMissing, Text: option.Name}
		case utf8.RuneCountInString(value.Text) > interaction.MaxText:
			return interaction.ErrTooLong
		case present && option.Type == interaction.IntegerOption && !isWithin(value.Text, option.Min, option.Max):
			return &typed.Error{Err: interaction.ErrOutOfRange, Text: option.Name + ":" + value.Text}
		case present && len(option.Choices) > 0 && !slices.ContainsFunc(option.Choices, chosen):
			return &typed.Error{Err: interaction.ErrBadChoice, Text: value.Text}
		}
	}
	return nil
}

func isWithin(text string, lowest, highest int) bool {
	n, err := strconv.Atoi(text)
	return err == nil && lowest <= n && n <= highest
}
