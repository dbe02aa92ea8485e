package commands_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/commands"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// A sender delivers interactions at the same moment, and returns their replies.
type sender func(...*discordtest.Interaction) []discordtest.Reply

// newReplica returns another bot, with its own connection to the world's data. It deals unlike any other replica.
func newReplica(w *bottest.World) *commands.Bot {
	config := w.Bot.Config
	config.Store, config.IntN = storetest.Open(w.T, w.Location), rand.IntN
	return commands.New(config)
}

// serve gives a bot an endpoint, and returns a function that posts an interaction there as Discord would.
// That function passes the first response on to Discord, and returns when the bot has done all that it will.
func serve(w *bottest.World, handle interaction.Handler, report interaction.Reporter) func(payload []byte) {
	finished := make(chan struct{})
	responder := discord.NewResponder(w.App, handle, report, slog.New(slog.DiscardHandler), func(discord.Answer) { finished <- struct{}{} })
	responder.DeferAfter = discordtest.Patience
	server := httptest.NewServer(responder.Endpoint(w.Discord.Key.Public().(ed25519.PublicKey)))
	w.T.Cleanup(server.Close)
	return func(payload []byte) {
		status, answer, err := discordtest.PostSigned(server.URL+"/interactions", w.Discord.Key, w.Now(), payload)
		if err == nil && status == http.StatusOK {
			err = passOn(w, payload, answer)
		}
		if err != nil || status >= http.StatusBadRequest {
			w.T.Errorf("the endpoint answered %d, %v", status, err)
			return
		}
		<-finished
	}
}

func passOn(w *bottest.World, payload, answer []byte) error {
	var to struct{ ID, Token string }
	if err := json.Unmarshal(payload, &to); err != nil {
		return err
	}
	callback := w.Discord.URL + "/api/v10/interactions/" + to.ID + "/" + to.Token + "/callback"
	resp, err := http.Post(callback, "application/json", bytes.NewReader(answer))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// deliver sends interactions to post, in place of the world's own bot, and waits for them all.
func deliver(w *bottest.World, post func(payload []byte), interactions ...*discordtest.Interaction) {
	var pending sync.WaitGroup
	w.Discord.DispatchTo(func(payload []byte) {
		defer pending.Done()
		post(payload)
	})
	defer w.Discord.DispatchTo(nil)
	for _, i := range interactions {
		pending.Add(1)
		i.Send()
	}
	pending.Wait()
}

// twoReplicas starts two more bots on the world's data, which take the sender's interactions in turn.
func twoReplicas(w *bottest.World) sender {
	var replicas [2]func([]byte)
	for n := range replicas {
		bot := newReplica(w)
		replicas[n] = serve(w, bot.Handle, bot.Delivered)
	}
	var turn atomic.Int64
	return func(interactions ...*discordtest.Interaction) (replies []discordtest.Reply) {
		deliver(w, func(payload []byte) { replicas[turn.Add(1)%2](payload) }, interactions...)
		for _, i := range interactions {
			replies = append(replies, i.Reply())
		}
		w.Advance(100 * time.Millisecond)
		return replies
	}
}

// onOneBotAndOnTwo runs a test of simultaneous presses with one bot, and again with two replicas.
func onOneBotAndOnTwo(t *testing.T, test func(*testing.T, *bottest.World, sender)) {
	t.Parallel()
	t.Run("one bot", func(t *testing.T) {
		w := start(t)
		test(t, w, func(all ...*discordtest.Interaction) []discordtest.Reply { return atOnce(w, all...) })
	})
	t.Run("two replicas", func(t *testing.T) {
		w := start(t)
		test(t, w, twoReplicas(w))
	})
}

// crashDuring has the bot die after it has saved what an interaction does, and start again.
// Discord gets no answer, and the store is never told that the answer was lost.
func crashDuring(w *bottest.World, i *discordtest.Interaction) {
	w.T.Helper()
	w.Discord.Intercept(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusNotFound) })
	deliver(w, serve(w, newReplica(w).Handle, func(context.Context, interaction.Request, interaction.Delivery) {}), i)
	i.Forgive()
	w.Discord.Intercept(nil)
	w.Advance(5 * time.Second)
	w.Restart()
}
