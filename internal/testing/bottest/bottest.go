// Package bottest runs the whole bot inside a test: real handlers, store and
// gateway against a fake Discord, on a clock that the test moves.
package bottest

import (
	"context"
	"crypto/ed25519"
	"log/slog"
	"math/rand/v2"
	"net/http/httptest"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/commands"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/render"
	"clocksbot/store"
)

// A Clock moves only when it is told to.
type Clock struct {
	mu  sync.Mutex
	now time.Time
}

// Now returns the time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

// Advance moves the clock on.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}

// A World is a bot, its store, and the Discord that it is connected to. Timed
// work happens only when the test calls the Scheduler.
type World struct {
	*Clock
	T         testing.TB
	Discord   *discordtest.Server
	Location  string
	Store     *store.Store
	App       *discord.Application
	Bot       *commands.Bot
	Scheduler *schedule.Scheduler

	responder *discord.Responder
	skew      atomic.Int64
	overHTTP  bool
	defers    bool
	log       logLines
	stop      func()
	mu        sync.Mutex
	random    *rand.Rand
	finished  map[string]chan interaction.Outcome
}

var catalog = sync.OnceValues(render.NewCatalog)

// New starts a world on Monday 2026-06-01 at noon in UTC, which is puzzle 883.
func New(t testing.TB) *World {
	t.Helper()
	return NewOn(t, storetest.Migrated(t))
}

// NewOn is New on a store that may hold data.
func NewOn(t testing.TB, location string) *World {
	t.Helper()
	w := &World{
		Clock: &Clock{}, T: t, Location: location, log: logLines{out: t.Output()},
		random: rand.New(rand.NewPCG(1, 2)), finished: map[string]chan interaction.Outcome{},
	}
	w.SetTime("2026-06-01T12:00:00Z")
	w.Discord = discordtest.New(t, w.Now)
	w.start()
	t.Cleanup(func() { w.stop() })
	return w
}

// SetTime moves the clock to a time in the form of RFC 3339.
func (w *World) SetTime(text string) {
	w.T.Helper()
	at, err := time.Parse(time.RFC3339, text)
	w.Check(err)
	w.Clock.mu.Lock()
	defer w.Clock.mu.Unlock()
	w.now = at
}

// SkewClock sets the clock of the bot's machine to be d ahead of Discord's, which is the world's. Zero puts it right.
func (w *World) SkewClock(d time.Duration) { w.skew.Store(int64(d)) }

func (w *World) machineTime() time.Time { return w.Now().Add(time.Duration(w.skew.Load())) }

// Check ends the test on an error.
func (w *World) Check(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Restart replaces everything but the stored data and Discord.
func (w *World) Restart() {
	w.T.Helper()
	drawn := w.App.Assets().Emojis != nil
	w.stop()
	w.start()
	if drawn {
		w.listEmojis()
	}
}

// DeferSlowAnswers restarts the bot with the real wait before it defers an answer.
func (w *World) DeferSlowAnswers() {
	w.T.Helper()
	w.defers = true
	w.Restart()
}

func (w *World) start() {
	w.T.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	log := slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	wording, err := catalog()
	w.Check(err)
	w.Store, err = store.Open(ctx, w.Location)
	w.Check(err)
	api, err := url.Parse(w.Discord.URL)
	w.Check(err)
	w.App, err = discord.NewClient(discordtest.Token, api).OnClocks(w.Now, w.machineTime).LogTo(log).Application(ctx)
	w.Check(err)
	w.Check(w.Store.NoteServed(ctx, w.App.ID))
	bot := commands.New(commands.Config{
		Store: w.Store, Catalog: wording, Log: log, Now: w.App.Now, IntN: w.intN, Assets: w.App.Assets,
		ClockIsWrong: w.App.ClockIsWrong, TokenIsRejected: w.App.TokenIsRejected,
		InServer: w.App.InServer, InviteURL: w.App.InviteURL(), SendDM: w.App.SendDM, CheckRole: w.App.CheckRole,
	})
	w.Bot = bot
	w.Check(w.App.Register(ctx, 0, bot.Definitions()))
	w.Scheduler = schedule.New(schedule.Config{
		Store: w.Store, Catalog: wording, Discord: w.App, Emojis: w.App, Redraw: bot.Redraw, Log: log,
		CheckedNow: w.App.CheckedNow,
		Now:        w.Now, Sleep: w.Advance, InFlight: 1,
	})

	responder := discord.NewResponder(w.App, bot.Handle, bot.Delivered, log, func(a discord.Answer) {
		w.finishedWith(strconv.FormatInt(int64(a.ID), 10)) <- a.Outcome
	})
	w.responder = responder
	if !w.defers { // On a busy machine, deferrals would change which requests a test sees.
		responder.DeferAfter = discordtest.Patience
	}
	_, _, connections := w.Discord.Handshakes()
	stopped := make(chan error, 1)
	go func() { stopped <- discord.NewGateway(responder).Run(ctx) }()
	w.stop = func() {
		cancel()
		w.Check(<-stopped)
		responder.Drain()
		w.Check(w.Store.Close())
	}
	w.Discord.AwaitConnections(connections + 1)
}

// UseEndpoint has Discord post interactions to the bot's HTTP endpoint from now on. A restart must not follow.
func (w *World) UseEndpoint() {
	server := httptest.NewServer(w.responder.Endpoint(w.Discord.Key.Public().(ed25519.PublicKey)))
	w.T.Cleanup(server.Close)
	w.Discord.SetEndpoints(server.URL + "/interactions")
	w.overHTTP = true
}

func (w *World) intN(n int) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.random.IntN(n)
}

func (w *World) finishedWith(id string) chan interaction.Outcome {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.finished[id] == nil {
		w.finished[id] = make(chan interaction.Outcome, 4)
	}
	return w.finished[id]
}

// Outcome waits until the bot has done everything for one delivery of an interaction, and says how that went.
func (w *World) Outcome(i *discordtest.Interaction) (outcome interaction.Outcome) {
	w.T.Helper()
	select {
	case outcome = <-w.finishedWith(i.ID):
	case <-time.After(discordtest.Patience):
		w.T.Fatal("the bot did not finish an interaction")
	}
	if w.overHTTP { // The bot is done once it has written its answer, which Discord has yet to read.
		i.AwaitAcknowledgement()
	}
	return outcome
}

// Finish waits as Outcome does, and returns the reply.
func (w *World) Finish(i *discordtest.Interaction) discordtest.Reply {
	w.T.Helper()
	w.Outcome(i)
	return i.Reply()
}

// Do sends an interaction and finishes it. It takes a tenth of a second on the
// clock, which keeps a player within their rate limit. A receipt is left out, because it only shows that the machine was slow.
func (w *World) Do(i *discordtest.Interaction) discordtest.Reply {
	w.T.Helper()
	defer w.Advance(100 * time.Millisecond)
	reply := w.Finish(i.Send())
	if IsReceipt(reply) {
		reply.Messages = reply.Messages[1:]
	}
	return reply
}

// IsReceipt reports whether a reply begins with the private note that comes before a deferred public answer.
func IsReceipt(reply discordtest.Reply) bool {
	wording, err := catalog()
	return err == nil && reply.Deferred && len(reply.Messages) > 0 && reply.Messages[0].Content == wording.In(reply.Locale).Receipt()
}

// Refresh does the timed work on games and live messages that is due.
func (w *World) Refresh() {
	w.T.Helper()
	w.Check(w.Scheduler.Refresh(w.T.Context()))
}
