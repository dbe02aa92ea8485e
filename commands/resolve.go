package commands

import (
	"cmp"
	"slices"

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
	at := slices.IndexFunc(b.commands, func(cmd command) bool { return cmd.name == c.Command })
	if at < 0 {
		return r, game.ErrUnknown
	}
	cmd := b.commands[at]
	if c.Kind == interaction.KindAutocomplete {
		c.route = "autocomplete"
		for _, o := range cmd.options {
			if o.suggest != nil && (o.name == c.Focused || c.Focused == "") {
				return route{handle: o.suggest, skipsMembership: true}, nil
			}
		}
		return r, game.ErrUnknown
	}
	c.route = cmd.name
	if cmd.isAdmin() {
		err = b.needAdmin(c)
	}
	for _, o := range cmd.options {
		err = cmp.Or(err, o.check(c))
	}
	return route{handle: cmd.handle, skipsMembership: cmd.skipsMembership}, err
}
