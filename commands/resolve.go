package commands

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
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
		return r, game.ErrUnknown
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
	return route{}, game.ErrUnknown
}

func checkOptions(options []interaction.Option, given map[string]interaction.Value) error {
	for _, option := range options {
		value, present := given[option.Name]
		chosen := func(choice interaction.Choice) bool { return choice.Value == value.Text }
		switch {
		case !present && option.Required:
			return game.RefuseText("refuse.missing", option.Name)
		case utf8.RuneCountInString(value.Text) > interaction.MaxText:
			return game.Refuse("refuse.too_long")
		case present && option.Type == interaction.IntegerOption && !isWithin(value.Text, option.Min, option.Max):
			return game.RefuseText("refuse.out_of_range", option.Name+":"+value.Text)
		case present && len(option.Choices) > 0 && !slices.ContainsFunc(option.Choices, chosen):
			return game.RefuseText("refuse.bad_choice", value.Text)
		}
	}
	return nil
}

func isWithin(text string, lowest, highest int) bool {
	n, err := strconv.Atoi(text)
	return err == nil && lowest <= n && n <= highest
}
