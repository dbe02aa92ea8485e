// Package commands answers interactions. routes.go lists every command and button. A handler loads,
// applies a rule, saves, and returns its reply. The few that must ask Discord something first do so through [Config].
package commands

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/internal/safe"
	"clocksbot/render"
	"clocksbot/store"
)

// Config is what a Bot works with. The fields from Assets on are optional.
type Config struct {
	Store   *store.Store
	Catalog *render.Catalog
	Log     *slog.Logger
	Now     func() time.Time
	IntN    func(n int) int // a random number in [0, n); called concurrently

	// Assets returns the ids of the emojis and commands that replies can use now. Without it, replies are drawn in text.
	Assets func() interaction.Assets
	// InServer asks whether the bot is a member of a server. InviteURL is the link that adds it.
	InServer  func(context.Context, game.GuildID) (bool, error)
	InviteURL string
	// SendDM sends the first reminder. It must be set before anybody asks for one.
	SendDM DMSender
	// CheckRole fails with a [news.Failure] unless a role suits champions and the asker may give it. Without it, any role is accepted.
	CheckRole func(ctx context.Context, guild game.GuildID, role game.RoleID, asker game.UserID) error
	// BackupDays is how many days deleted data stays in the automatic backups. It is 0 if there are none.
	BackupDays int
	// Contact says where players can reach the operator.
	Contact string
	// ClockIsWrong reports whether Now is only a guess, and TokenIsRejected whether Discord refuses the bot's own requests.
	ClockIsWrong, TokenIsRejected func() bool
}

// A Bot handles every command and button. It is safe for concurrent use.
type Bot struct {
	Config
	commands   []command
	buttons    map[interaction.Verb]route
	limiter    *limiter
	firstDMs   *limiter
	exports    *limiter
	exportTurn chan struct{}
}

// New returns a Bot.
func New(config Config) *Bot {
	if config.Assets == nil {
		config.Assets = func() interaction.Assets { return interaction.Assets{} }
	}
	if config.ClockIsWrong == nil {
		config.ClockIsWrong = func() bool { return false }
	}
	if config.TokenIsRejected == nil {
		config.TokenIsRejected = func() bool { return false }
	}
	return &Bot{
		Config:     config,
		commands:   commandTable(),
		buttons:    buttonTable(),
		limiter:    newLimiter(perSecond, burst),
		firstDMs:   newLimiter(rate.Every(time.Minute), 5),
		exports:    newLimiter(rate.Every(10*time.Second), 3),
		exportTurn: make(chan struct{}, 1),
	}
}

// Handle answers a request. An expected error becomes a private message in the
// player's language. Any other, or a panic, is logged once, and the player is
// still answered.
func (b *Bot) Handle(ctx context.Context, req interaction.Request) interaction.Response {
	c := b.newCall(req)
	var response interaction.Response
	err := safe.Do(func() (err error) {
		response, err = b.dispatch(ctx, c)
		return err
	})
	response.Route, response.Outcome, response.Receipt = c.route, interaction.OK, c.private.Receipt()
	response.Explain = c.private.Undelivered
	if err == nil {
		return response
	}
	message, expected := c.private.Refusal(err)
	response.Outcome = interaction.Refused
	if !expected {
		b.Log.ErrorContext(ctx, "interaction failed", "route", c.route, "interaction", req.ID, "error", err)
		message = c.private.WithContact(c.private.Failure(errors.Is(err, store.ErrUnavailable)), b.Contact)
		response.Outcome = interaction.Failed
	}
	response.Messages = append(response.Messages, message)
	return response
}

func (b *Bot) dispatch(ctx context.Context, c *call) (response interaction.Response, err error) {
	r, err := b.resolve(c)
	switch {
	case c.Overloaded:
		return response, game.Refuse("refuse.overloaded")
	case !b.limiter.allow(c.User.ID, c.now):
		return response, game.Refuse("refuse.too_fast")
	case err != nil:
		return response, err
	}
	if !r.skipsStyle {
		b.useStyle(ctx, c)
	}
	if response, err = r.handle(b, ctx, c); err == nil && !r.skipsMembership {
		// The reply stands even if these cannot be saved; the next one tries again.
		if err := errors.Join(b.remember(ctx, c), b.Store.SetReminderLocale(ctx, c.User.ID, c.Locale)); err != nil {
			b.Log.WarnContext(ctx, "name or language not saved", "error", err)
		}
	}
	return response, err
}

// remember records that the asker is a member of the server. A handler that shows their name or rank calls it
// first. For all others it is called after a success, so that a refusal changes nothing.
func (b *Bot) remember(ctx context.Context, c *call) error {
	if c.Guild == 0 || c.remembered {
		return nil
	}
	c.remembered = true
	return b.Store.RememberMember(ctx, c.Guild, c.User)
}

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

// Delivered takes a transport's report of what became of a response. It is an [interaction.Reporter].
func (b *Bot) Delivered(ctx context.Context, req interaction.Request, d interaction.Delivery) {
	var err error
	switch {
	case !d.Shown:
		c := b.newCall(req)
		if r, _ := b.resolve(c); r.lost != nil {
			err = r.lost(b, ctx, c)
		}
	case d.Newest && d.Shows.Topic == live.Game && d.Shows.Until.IsZero():
		// Only the next press changes this message, and its own reply will draw that.
	case d.Shows.Topic != "":
		err = b.Store.MessageShown(ctx, d.Shows, live.Address{Token: req.Token, MessageID: d.MessageID})
	case d.Ranks != nil:
		err = b.Store.MembersShown(ctx, *d.Ranks, b.Now())
	}
	if d.ThenShows.Topic != "" {
		err = errors.Join(err, b.Store.MessageShown(ctx, d.ThenShows, live.Address{Token: req.Token, MessageID: d.ThenID}))
	}
	if err != nil {
		b.Log.WarnContext(ctx, "delivery not recorded", "interaction", req.ID, "error", err)
	}
}

// Redraw draws the subject of a live message as it stands now.
func (b *Bot) Redraw(ctx context.Context, shown live.Stamp) (interaction.Message, live.Stamp, error) {
	switch shown.Topic {
	case live.Race:
		return b.redrawRace(ctx, shown)
	case live.Moved:
		return b.Catalog.In(shown.Locale).Moved(), live.Stamp{Subject: shown.Subject}, nil
	}
	return b.redrawGame(ctx, shown)
}
