package discord

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// A stage answers each interaction with the next response that the test gives it.
type stage struct {
	*rig
	app       *Application
	responses chan interaction.Response
	request   interaction.Request // the last
}

// onBothTransports runs a test over the gateway and over HTTP.
func onBothTransports(t *testing.T, test func(*testing.T, *stage)) {
	t.Parallel()
	for name, open := range map[string]func(*rig){"gateway": (*rig).connect, "HTTP": func(r *rig) { r.listen() }} {
		t.Run(name, func(t *testing.T) {
			s := &stage{responses: make(chan interaction.Response, 1)}
			s.rig = newRig(t, func(_ context.Context, req interaction.Request) interaction.Response {
				s.request = req
				return <-s.responses
			})
			s.app = s.responder.app
			open(s.rig)
			test(t, s)
		})
	}
}

func (s *stage) answer(i *discordtest.Interaction, r interaction.Response) discordtest.Reply {
	s.t.Helper()
	s.responses <- r
	i.Send()
	if answer := <-s.answers; !answer.Delivered {
		s.t.Fatalf("not answered:\n%s", s.log())
	}
	return i.Await(len(r.Messages))
}

func (s *stage) reply(messages ...interaction.Message) []discordtest.Message {
	s.t.Helper()
	return s.answer(s.Command(user, "test ping"), interaction.Response{Messages: messages}).Messages
}

// routes are all the ways that a message reaches Discord. Each is given a message
// that it may replace, and returns what is then shown.
var routes = map[string]func(s *stage, old discordtest.Message, m interaction.Message) discordtest.Message{
	"reply": func(s *stage, _ discordtest.Message, m interaction.Message) discordtest.Message {
		return s.reply(m)[0]
	},
	"follow-up": func(s *stage, _ discordtest.Message, m interaction.Message) discordtest.Message {
		return s.reply(interaction.Message{Content: "first"}, m)[1]
	},
	"update": func(s *stage, old discordtest.Message, m interaction.Message) discordtest.Message {
		return *s.answer(s.PressID(user, old, "a"), interaction.Response{Update: &m}).Update
	},
	"late edit": func(s *stage, _ discordtest.Message, m interaction.Message) discordtest.Message {
		e := exchange{app: s.app, req: s.request, received: time.Now(), deferred: true}
		_, err := e.reply(s.t.Context(), interaction.Response{Update: &m})
		s.check(err)
		return s.lastInChannel()
	},
	"timed edit": func(s *stage, _ discordtest.Message, m interaction.Message) discordtest.Message {
		_, err := s.app.Edit(s.t.Context(), s.request.Token, interaction.Original, m)
		s.check(err)
		return s.lastInChannel()
	},
	"post": func(s *stage, _ discordtest.Message, m interaction.Message) discordtest.Message {
		_, err := s.app.Post(s.t.Context(), game.ChannelID(user.Channel), strings.TrimPrefix(s.request.Token, "secret-interaction-token-"), m)
		s.check(err)
		return s.lastInChannel()
	},
}

func (s *stage) lastInChannel() discordtest.Message {
	messages := s.Channel(user.Channel, 1)
	return messages[len(messages)-1]
}

func picture(name string) interaction.Message {
	return interaction.Message{
		Embeds: []interaction.Embed{{Image: interaction.Image{URL: "attachment://" + name}}},
		File:   &interaction.File{Name: name, Data: []byte("bytes"), Description: "A chart"},
	}
}

func TestEveryRouteCarriesAFileAndClearsAnOldOne(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s *stage) {
		for name, route := range routes {
			got := route(s, s.reply(picture("old.png"))[0], picture("new.png"))
			if len(got.Files) != 1 || string(got.Files["new.png"]) != "bytes" || got.AltTexts["new.png"] != "A chart" || got.Embeds[0].Image.URL == "" {
				t.Errorf("%s: got %+v", name, got)
			}
			if got := route(s, s.reply(picture("old.png"))[0], interaction.Message{Content: "text"}); len(got.Files) > 0 {
				t.Errorf("%s kept a file: %+v", name, got)
			}
		}
	})
}

func TestAFollowUpGoesOutThoughTheLateEditBeforeItFails(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s *stage) {
		s.reply(interaction.Message{Content: "card"})
		s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if r.Method == http.MethodPatch {
				w.WriteHeader(http.StatusForbidden)
				return
			}
			next.ServeHTTP(w, r)
		})
		e := exchange{app: s.app, req: s.request, received: time.Now(), deferred: true}
		delivery, err := e.reply(t.Context(), interaction.Response{
			Update: &interaction.Message{Content: "new card"}, Messages: []interaction.Message{{Content: "board"}},
		})
		if last := s.lastInChannel(); err == nil || delivery.Shown || last.Content != "board" {
			t.Errorf("got %+v and %v, and the last message is %q", delivery, err, last.Content)
		}
	})
}

func TestEveryRouteFallsBackWhenAnEmojiIsDeleted(t *testing.T) {
	const key = "key_ABDE"
	images := map[string][]byte{}
	for _, name := range draw.EmojiNames() {
		images[name] = []byte(name)
	}
	onBothTransports(t, func(t *testing.T, s *stage) {
		for name, route := range routes {
			s.AddEmojis(images)
			_, _, err := s.app.MissingEmojis(t.Context())
			s.check(err)
			drawn := interaction.Message{
				Content: "drawn",
				Rows:    [][]interaction.Button{{{ID: "a", Label: "1", Style: interaction.Grey, Emoji: &interaction.Emoji{Name: key, ID: s.app.Assets().Emojis[key]}}}},
				Plain:   func() interaction.Message { return interaction.Message{Content: "plain"} },
			}
			old := s.reply(drawn)[0]
			if image := s.EmojiImage(old.Buttons()[0].Emoji.ID); string(image) != key {
				t.Errorf("the key shows %q", image)
			}
			s.DeleteEmoji(key)
			if got := route(s, old, drawn); got.Content != "plain" || s.app.Assets().Emojis != nil {
				t.Errorf("%s: got %+v, and %d emojis", name, got, len(s.app.Assets().Emojis))
			}
		}
	})
}

func TestEveryRouteFallsBackWhenAPictureIsRefused(t *testing.T) {
	m := picture("chart.png")
	m.Plain = func() interaction.Message { return interaction.Message{Content: "plain"} }
	onBothTransports(t, func(t *testing.T, s *stage) {
		s.app.assets.setEmojis(map[string]string{})
		for _, refusal := range []discordtest.Refusal{
			discordtest.MissingPermissions,
			{Status: http.StatusRequestEntityTooLarge, Code: 40005, Reason: "Request entity too large"},
			{Status: http.StatusBadRequest, Code: 20009, Reason: "Explicit content cannot be sent"},
		} {
			s.RefuseFiles(refusal)
			for name, route := range routes {
				if got := route(s, s.reply(interaction.Message{Content: "old"})[0], m); got.Content != "plain" || len(got.Files) > 0 {
					t.Errorf("%s, code %d: got %+v", name, refusal.Code, got)
				}
			}
		}
		if s.app.Assets().Emojis == nil {
			t.Error("a refused picture turned the emojis off")
		}
	})
}

func TestAChoiceArrivesAsAPress(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s *stage) {
		menu := interaction.Message{Content: "x", Select: &interaction.Select{CustomID: interaction.ButtonMenu, Options: []interaction.Item{
			{Value: "view:day", Label: "Day", Default: true}, {Value: "view:week", Label: "Week", Emoji: &interaction.Emoji{Name: "📅"}},
		}}}
		shown := s.reply(menu)[0]
		if items := shown.Items(); len(items) != 2 || !items[0].Default || items[1].Emoji.Name != "📅" {
			t.Errorf("got %+v", items)
		}
		s.answer(s.Press(user, shown, "Week"), interaction.Response{Update: &menu})
		if req := s.request; req.Kind != interaction.KindButton || req.ButtonID != "view:week" {
			t.Errorf("got %+v", req)
		}
	})
}

func TestCommandIDsOutliveAWithdrawalElsewhere(t *testing.T) {
	r := newRig(t, pong)
	r.check(r.responder.app.Register(t.Context(), 2, interaction.Commands{}))
	if got := r.responder.app.Assets(); got.Commands["test"] != discordtest.CommandID("test") || got.Emojis != nil {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheGatewayKnowsThatAReplyIsTheNewest(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s *stage) {
		undo := interaction.Click{Verb: interaction.VerbUndo, Target: 7}.ID()
		board := interaction.Message{Content: "board", Rows: [][]interaction.Button{{{ID: undo, Label: "Undo", Style: interaction.Grey}}}}
		shown := s.reply(board)[0]
		s.answer(s.PressID(user, shown, undo), interaction.Response{Update: &board})
		<-s.deliveries // This is the command's.
		if got := <-s.deliveries; !got.Shown || got.Newest != strings.HasSuffix(t.Name(), "gateway") {
			t.Errorf("got %+v", got)
		}
	})
}
