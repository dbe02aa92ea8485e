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
	samples := e.sampleMessages()
	if e.app.Assets().Emojis == nil {
		e.note("skipped", "a drawn game needs the emojis, so try again once the bot has uploaded them")
	}
	edit := true
	for _, sample := range samples {
		if ctx.Err() != nil {
			e.problem("it was interrupted, so some messages were not tried")
			return
		}
		if e.tryMessage(context.WithoutCancel(ctx), sample, edit) {
			edit = false // One edit is enough.
		}
	}
}

// tryMessage posts a message, edits it if asked to, and deletes it. It reports whether Discord accepted it.
// It prints nothing while the message is in the channel, because writing to a closed pipe ends the process.
func (e *examination) tryMessage(ctx context.Context, s sampleMessage, edit bool) bool {
	probe, err := e.app.PostProbe(ctx, e.channel, s.message)
	if err != nil {
		e.report(s.name, err)
		if !discord.IsRefusal(err) {
			e.note("advice", "that message may have arrived, so look in the channel and delete it if it is there")
		}
		return false
	}
	if edit {
		s.message.Content = "This is a test by `bot doctor`. It will be deleted in a moment."
		editErr := probe.Edit(ctx, s.message)
		defer e.report("an edit", editErr)
	}
	if err := probe.Delete(ctx); err != nil {
		e.problem("%s could not be deleted: %v; delete it in the channel yourself", s.name, err)
	}
	e.report(s.name, nil)
	return true
}

func (e *examination) report(what string, err error) {
	switch refused := fmt.Sprintf("%s was refused: %v", what, err); {
	case err == nil:
		e.note("ok", "%s was accepted", what)
	case discord.IsAboutChannel(err):
		e.problem("%s; check the channel's number, and that the bot has %s there", refused, discord.InvitePermissionNames)
	case discord.IsServersRule(err):
		e.problem("%s; this is a rule of that server, so check its AutoMod settings, or try another server", refused)
	case discord.IsRefusal(err):
		e.problem("%s; if this is an ordinary text channel, report that as a bug", refused)
	default:
		e.problem("%s got no clear answer: %v; check the network, and try again", what, err)
	}
}

// A sampleMessage is a message of one kind, drawn by the code that draws it for players.
type sampleMessage struct {
	name    string
	message interaction.Message
}

// sampleMessages leaves out the drawn game if the assets have no emojis. Its games are never stored.
func (e *examination) sampleMessages() []sampleMessage {
	assets := e.app.Assets()
	now := time.Now()
	twelveKeys := game.Tangle.Deal(game.Easy, rand.IntN, now)
	withTable := game.Wild.Deal(game.Easy, rand.IntN, now)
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
	return samples
}
