package doctor

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"regexp"
	"strconv"
	"syscall"
	"time"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/render"
	"clocksbot/solver"
)

// channelForms matches a channel's number, its mention, and the link that Copy Link gives.
var channelForms = regexp.MustCompile(`^\s*(?:<#|https://[\w.]+/channels/[^/]+/)?(\d+)[>/]?\s*$`)

// ParseChannel reads the value of --channel.
func ParseChannel(text string) (game.ChannelID, error) {
	id, err := strconv.ParseInt(channelForms.ReplaceAllString(text, "$1"), 10, 64)
	if err != nil || id <= 0 {
		return 0, config.Mistakef("--channel takes a channel's number or link: right-click the channel in Discord, and choose Copy Link")
	}
	return game.ChannelID(id), nil
}

// checkChannel deletes each message before it sends the next, so that even a killed process leaves one at most.
// It catches the signals that would end the process, and stops once the channel is clean.
func (e *examination) checkChannel(ctx context.Context) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	samples, err := e.sampleMessages()
	if err != nil {
		e.problem("%v; report this as a bug", err)
		return
	}
	if e.app.Assets().Emojis == nil {
		e.note("skipped", "a drawn game needs the emojis, so try again once the bot has uploaded them")
	}
	trial := channelTrial{examination: e}
	for _, sample := range samples {
		if ctx.Err() == nil {
			trial.try(context.WithoutCancel(ctx), sample)
		}
	}
	if trial.posted > 0 && trial.deleted == trial.posted {
		e.note("ok", "every message that Discord accepted was deleted")
	}
	e.interrupted = ctx.Err() != nil
}

// A channelTrial counts what has been done in the channel.
type channelTrial struct {
	*examination
	posted, deleted int
}

// try posts a message and deletes it. The first one that is accepted is edited in between.
func (t *channelTrial) try(ctx context.Context, s sampleMessage) {
	probe, err := t.app.PostProbe(ctx, t.channel, s.message)
	if t.report(s.name, err); err != nil {
		if !discord.IsRefusal(err) {
			t.note("advice", "that message may have arrived, so look in the channel and delete it if it is there")
		}
		return
	}
	if t.posted++; t.posted == 1 {
		s.message.Content = "This is a test by `bot doctor`. It will be deleted in a moment."
		t.report("an edit", probe.Edit(ctx, s.message))
	}
	if err := probe.Delete(ctx); err != nil {
		t.problem("%s could not be deleted: %v; delete it in the channel yourself", s.name, err)
		return
	}
	t.deleted++
}

func (t *channelTrial) report(what string, err error) {
	switch refused := fmt.Sprintf("%s was refused: %v", what, err); {
	case err == nil:
		t.note("ok", "%s was accepted", what)
	case discord.IsAboutChannel(err):
		t.problem("%s; check the channel's number, and that the bot has %s there", refused, invitePermissionNames)
	case discord.IsServersRule(err):
		t.problem("%s; this is a rule of that server, so check its AutoMod settings, or try another server", refused)
	case discord.IsRefusal(err):
		t.problem("%s; if this is an ordinary text channel, report that as a bug", refused)
	default:
		t.problem("%s got no clear answer: %v; check the network, and try again", what, err)
	}
}

// A sampleMessage is a message of one kind, drawn by the code that draws it for players.
type sampleMessage struct {
	name    string
	message interaction.Message
}

// sampleMessages leaves out the drawn game if the assets have no emojis. Its games are never stored.
func (e *examination) sampleMessages() ([]sampleMessage, error) {
	assets := e.app.Assets()
	now := time.Now()
	twelveKeys, err := game.Tangle.Deal(game.Easy, rand.IntN, now)
	if err != nil {
		return nil, err
	}
	withTable, err := game.Wild.Deal(game.Easy, rand.IntN, now)
	if err != nil {
		return nil, err
	}
	view := func(deal game.Deal) render.GameView {
		return render.GameView{Game: deal.Begin(game.Origin{ID: game.IDAt(now), StartedAt: now}, game.Practice), Now: now}
	}
	const locale = "en-US"
	look, classic := render.Look{Assets: assets, Files: true}, view(game.Deal{Board: solver.Sample})
	drawn, text := e.catalog.In(locale).With(look), e.catalog.In(locale).With(look.AsText())
	samples := []sampleMessage{
		{"a game in text", text.Game(classic)},
		{"a picture", drawn.Answer(render.AnswerView{Query: game.Query{Deal: game.Deal{Board: solver.Sample}, Notation: solver.Hours, Wants: game.WantsSteps}})},
		{"a menu", drawn.Help(1, e.definitions.List, locale)},
		{"a game with twelve keys", drawn.Game(view(twelveKeys))},
		{"a game with the Cross out menu", drawn.Game(view(withTable))},
		{"a daily post", e.catalog.In(locale).News(news.Post{Day: 1})},
	}
	if assets.Emojis != nil {
		samples = append(samples, sampleMessage{"a drawn game", drawn.Game(classic)})
	}
	return samples, nil
}
