package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"clocksbot/internal/live"

	"clocksbot/commands"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/draw"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

// The heights that messages may take on a phone 390 px wide.
const (
	inProgress = 560
	reply      = 640
	long       = 720
	withTable  = 640 // or with the newcomer's rule
	withBoth   = 700
	lesson     = 800
	coopExtra  = 40
	textExtra  = 90
)

const inviteURL = "https://discord.com/oauth2/authorize?client_id=1"

// A stage is a bot on a scratch store, in one channel. A scene that goes wrong panics.
type stage struct {
	folder, locale string
	pictures       bool

	bot       *commands.Bot
	printer   *render.Printer // of public messages
	store     *store.Store
	scheduler *schedule.Scheduler
	now       time.Time
	player    game.Person
	posted    interaction.Message // the latest message outside an interaction
	saved     int
}

func write(folder, locale string, pictures bool) error {
	return perform(folder, locale, pictures, scenes...)
}

// perform runs some scenes in order on a new stage.
func perform(folder, locale string, pictures bool, scenes ...func(*stage)) (err error) {
	scratch, err := os.MkdirTemp("", "gallery")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	s := &stage{folder: folder, locale: locale, pictures: pictures, now: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)}
	if s.store, err = store.Open(context.Background(), filepath.Join(scratch, "clocks.db")); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.store.Close()) }()
	must(os.MkdirAll(folder, 0o755))
	catalog, err := render.NewCatalog()
	if err != nil {
		return err
	}
	assets, now := s.writeEmojis(), func() time.Time { return s.now }
	s.printer = catalog.In(locale)
	s.bot = commands.New(commands.Config{
		Store: s.store, Catalog: catalog, Log: slog.Default(), Now: now, IntN: rand.New(rand.NewPCG(1, 2)).IntN,
		Assets: func() interaction.Assets { return assets }, SendDM: s.sendDM, InviteURL: inviteURL, BackupDays: 7, Contact: "help@example.com",
	})
	s.scheduler = schedule.New(schedule.Config{
		Store: s.store, Catalog: catalog, Discord: s, Redraw: s.bot.Redraw, Log: slog.New(slog.DiscardHandler), Now: now, Sleep: func(time.Duration) {}, InFlight: 1,
		CheckedNow: func(context.Context) (time.Time, error) { return s.now, nil },
	})
	for _, scene := range scenes {
		s.be(0)
		scene(s)
	}
	return nil
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (s *stage) writeEmojis() interaction.Assets {
	assets := interaction.Assets{Commands: map[string]string{"clocks": "1000000000000000001", "clocks-admin": "1000000000000000002"}}
	if !s.pictures {
		return assets
	}
	assets.Emojis = map[string]string{}
	for i, name := range draw.EmojiNames() {
		assets.Emojis[name] = strconv.Itoa(2000000000000000000 + i)
		must(os.WriteFile(filepath.Join(s.folder, assets.Emojis[name]+".png"), draw.PNG(draw.Emoji(name)), 0o644))
	}
	return assets
}

// save writes a message, and returns it. Its attachment gets a name of its own.
func (s *stage) save(name string, height int, m interaction.Message) interaction.Message {
	if s.saved++; !s.pictures {
		height += textExtra
	}
	prefix, data := fmt.Sprintf("%02d-", s.saved), string(discord.MessageJSON(m))
	if m.File != nil {
		data = strings.ReplaceAll(data, m.File.Name, prefix+m.File.Name)
		if strings.HasSuffix(m.File.Name, ".png") {
			must(os.WriteFile(filepath.Join(s.folder, prefix+m.File.Name), m.File.Data, 0o644))
		}
	}
	must(os.WriteFile(filepath.Join(s.folder, fmt.Sprintf("%s%s-%d.json", prefix, name, height)), []byte(data), 0o644))
	return m
}

var names = []string{"Ada", "Maximilian von Hohenberg", "鲍勃和他的朋友们一起玩", "محمد", "grace_hopper", "Linus", "Margaret H.", "Dennis", "Barbara Liskov", "Ken", "Radia", "Edsger"}

// be makes one of the players the one who acts.
func (s *stage) be(player int) {
	s.player = game.Person{ID: game.UserID(player + 1), Name: names[player]}
	s.chooseStyle()
}

func (s *stage) chooseStyle() {
	if !s.pictures {
		s.run("clocks settings", "style:text")
	}
}

// send returns the last message of the answer. It takes a second.
func (s *stage) send(req interaction.Request) interaction.Message {
	s.now = s.now.Add(time.Second)
	req.ID, req.Token = game.IDAt(s.now), "token"
	req.User, req.Guild, req.Channel, req.Locale, req.Permissions = s.player, 1, 1, s.locale, interaction.Administrator
	req.Here.Channel = req.Channel
	req.ShowsPictures = s.pictures
	response := s.bot.Handle(context.Background(), req)
	if response.Outcome == interaction.Failed {
		panic("the bot failed at " + req.Command + req.ButtonID)
	}
	s.bot.Delivered(context.Background(), req, interaction.Delivery{Shown: true, MessageID: interaction.Original, Shows: response.Shows})
	if len(response.Messages) == 0 {
		return *response.Update
	}
	return response.Messages[len(response.Messages)-1]
}

// run uses a command, with options such as "steps:true".
func (s *stage) run(command string, options ...string) interaction.Message {
	values := map[string]interaction.Value{}
	for _, option := range options {
		name, text, _ := strings.Cut(option, ":")
		values[name] = interaction.Value{Text: text, Channel: 1}
	}
	return s.send(interaction.Request{Command: command, Options: values})
}

// press presses buttons in turn: a key by its number, and any other by the start of its id.
func (s *stage) press(m interaction.Message, buttons ...string) interaction.Message {
	for _, name := range buttons {
		all := slices.Concat(m.Rows...)
		if m.Select != nil {
			for _, item := range m.Select.Options {
				all = append(all, interaction.Button{ID: item.Value})
			}
		}
		at := slices.IndexFunc(all, func(b interaction.Button) bool { return strings.HasPrefix(b.ID, name) })
		if key, err := strconv.Atoi(name); err == nil {
			at = key - 1
		}
		if at < 0 {
			panic("there is no button " + name)
		}
		m = s.send(interaction.Request{Kind: interaction.KindButton, ButtonID: all[at].ID, OnPrivate: m.Private})
	}
	return m
}

// crossOut chooses keys in a game's menu.
func (s *stage) crossOut(m interaction.Message, keys ...string) interaction.Message {
	return s.send(interaction.Request{Kind: interaction.KindButton, ButtonID: m.Select.CustomID, Chosen: keys, OnPrivate: true})
}

// game returns the game in progress that a message shows.
func (s *stage) game(m interaction.Message) game.Game {
	click, err := interaction.ParseClick(m.Rows[0][0].ID)
	must(err)
	g, err := s.store.Game(context.Background(), click.Target)
	must(err)
	return g
}

// redraw returns a game's message or a race's card as the bot would now edit it.
func (s *stage) redraw(topic live.Topic, m interaction.Message) interaction.Message {
	click, err := interaction.ParseClick(m.Rows[0][0].ID)
	must(err)
	must(s.scheduler.Refresh(context.Background()))
	m, _, err = s.bot.Redraw(context.Background(), live.Stamp{Subject: live.Subject{Topic: topic, ID: click.Target}, Locale: s.locale})
	must(err)
	return m
}
