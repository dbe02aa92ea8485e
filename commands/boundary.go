package commands

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"unicode/utf8"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/store"
)

// Handle answers a request. An expected error becomes a private message in the
// player's language. Any other, or a panic, is logged once, and the player is
// still answered.
func (b *Bot) Handle(ctx context.Context, req interaction.Request) interaction.Response {
	c := &call{Request: req, now: b.now(), route: "unknown", private: b.catalog.In(req.Locale), public: b.catalog.In(req.PublicLocale())}
	response, err := b.dispatch(ctx, c)
	response.Route, response.Outcome, response.Receipt = c.route, interaction.OK, c.private.Receipt()
	if err == nil {
		return response
	}
	message, expected := c.private.Refusal(err)
	response.Outcome = interaction.Refused
	if !expected {
		b.log.ErrorContext(ctx, "interaction failed", "route", c.route, "interaction", req.ID, "error", err)
		message, response.Outcome = c.private.Failure(errors.Is(err, store.ErrUnavailable)), interaction.Failed
	}
	response.Messages = append(response.Messages, message)
	return response
}

func (b *Bot) dispatch(ctx context.Context, c *call) (response interaction.Response, err error) {
	defer func() {
		if p := recover(); p != nil {
			response, err = interaction.Response{}, fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	r, err := b.resolve(c)
	switch {
	case c.Overloaded:
		return response, interaction.ErrOverloaded
	case !b.limiter.allow(c.User.ID, c.now):
		return response, interaction.ErrTooFast
	case err != nil:
		return response, err
	}
	if response, err = r.handle(ctx, c); err == nil && !r.anonymous {
		// The reply stands even if this cannot be saved; the next one tries again.
		if err := b.remember(ctx, c); err != nil {
			b.log.WarnContext(ctx, "member not saved", "error", err)
		}
	}
	return response, err
}

// resolve finds the route, and checks what Discord should have checked.
func (b *Bot) resolve(c *call) (r route, err error) {
	switch c.Kind {
	case interaction.KindAutocomplete:
		c.route = "autocomplete"
		return route{handle: b.suggestZones, anonymous: true}, nil
	case interaction.KindButton:
		if c.press, err = interaction.ParsePress(c.ButtonID); err != nil {
			return r, err
		}
		c.route = "button " + string(c.press.Verb)
		return b.buttons[c.press.Verb], nil
	}
	at := slices.IndexFunc(b.commands, func(cmd command) bool { return cmd.Name == c.Command })
	if at < 0 {
		return r, interaction.ErrUnknown
	}
	cmd := b.commands[at]
	c.route = cmd.Name
	switch {
	case cmd.Admin && c.Guild == 0:
		return r, interaction.ErrNeedsServer
	case cmd.Admin && c.Permissions.Lacks(interaction.ManageServer) != 0:
		return r, interaction.ErrNeedsAdmin
	}
	return cmd.route, checkOptions(cmd.Options, c.Options)
}

func checkOptions(options []interaction.Option, given map[string]interaction.Value) error {
	for _, option := range options {
		value, present := given[option.Name]
		chosen := func(choice interaction.Choice) bool { return choice.Value == value.Text }
		switch {
		case !present && option.Required:
			return &game.InputError{Err: interaction.ErrMissing, Text: option.Name}
		case utf8.RuneCountInString(value.Text) > interaction.MaxText:
			return interaction.ErrTooLong
		case present && len(option.Choices) > 0 && !slices.ContainsFunc(option.Choices, chosen):
			return &game.InputError{Err: interaction.ErrBadChoice, Text: value.Text}
		}
	}
	return nil
}

// remember makes the asker a member of the server. A handler that shows their
// name or rank calls it first; otherwise it follows success, so that a refusal
// changes nothing.
func (b *Bot) remember(ctx context.Context, c *call) error {
	if c.Guild == 0 || c.remembered {
		return nil
	}
	c.remembered = true
	return b.store.RememberMember(ctx, c.Guild, c.User)
}
