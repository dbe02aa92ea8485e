// Package try stands in for Discord in `bot try`. It has one server with one channel, one group DM,
// and a DM for each player. The terminal and the browser page are two views of one [Room].
package try

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"clocksbot/solver"

	"clocksbot/commands"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

// A Room passes what players do to the bot, and keeps the messages that result. It is safe for concurrent use.
type Room struct {
	*Transcript
	store     *store.Store
	clock     *Clock
	bot       *commands.Bot
	commands  []interaction.Command
	scheduler *schedule.Scheduler
	catalog   *render.Catalog
	printer   *render.Printer // It speaks the terminal's language.
	pictures  bool            // Replies may have pictures attached.
	ownHelp   string          // the id of the answer to "help", if it is not the terminal's

	acting sync.Mutex // lets one action, or one round of timed work, happen at a time
	lastID game.ID
}

// Tick does the timed work that is due.
func (r *Room) Tick(ctx context.Context) error {
	r.acting.Lock()
	defer r.acting.Unlock()
	return r.timedWork(ctx)
}

func (r *Room) timedWork(ctx context.Context) error {
	return errors.Join(r.scheduler.Refresh(ctx), r.scheduler.Mend(ctx))
}

// Type acts on a line that was typed at a seat, and returns the seat that the player has afterwards.
func (r *Room) Type(ctx context.Context, seat Seat, line string) Seat {
	line = strings.TrimSpace(line)
	word, rest, _ := strings.Cut(line, " ")
	word, rest = strings.ToLower(word), strings.TrimSpace(rest)
	place := Place(strings.ToLower(rest))
	switch {
	case line == "":
	case word == "as" && rest != "":
		seat.Player = playerNamed(rest)
		r.Say(seat, "console.switched", render.Vars{"Name": seat.Player.Name})
	case word == "in" && slices.Contains(places, place):
		seat.Place = place
		r.Say(seat, arrivals[place], nil)
	case word == "help", word == "?", word == "as", word == "in":
		r.Say(seat, cmp.Or(r.ownHelp, "console.help"), nil)
	case word == "skip":
		r.skip(ctx, seat, rest)
	case word == "menu":
		r.send(ctx, seat, interaction.Request{Command: r.menuCommand(), Texts: []string{rest}}, Entry{Asked: line})
	case strings.HasPrefix(word, "/"), strings.HasPrefix(word, "clocks"):
		if req, ok := r.parseCommand(seat, line); ok {
			r.send(ctx, seat, req, Entry{Asked: line})
		}
	case r.pressNamed(ctx, seat, line):
	case looksLikeBoard(line):
		said := r.add(Entry{Message: interaction.Message{Content: line}, IsChat: true, Place: seat.Place, Owner: seat.Player})
		r.SolveMessage(ctx, seat, said)
	default:
		r.Say(seat, "console.no_button", render.Vars{"Text": shortened(line)})
	}
	return seat
}

// looksLikeBoard reports whether a text has clocks in it, even if they do not make a board. A short number is meant as a button's.
func looksLikeBoard(text string) bool {
	_, _, err := solver.Parse(text, solver.Auto)
	return len(text) > 2 && len(text) <= interaction.MaxText && !errors.Is(err, solver.ErrNoBoard)
}

// SolveMessage uses the message menu on a message that the player can see.
func (r *Room) SolveMessage(ctx context.Context, seat Seat, entry int) {
	on, visible := r.Find(seat.Player.ID, entry)
	if !visible {
		r.Say(seat, "console.message_gone", nil)
		return
	}
	texts := []string{on.Content}
	for _, embed := range on.Embeds {
		texts = append(texts, embed.Description)
	}
	r.send(ctx, seat, interaction.Request{Command: r.menuCommand(), Texts: texts}, Entry{})
}

// Say shows the player a note from the room itself, as plain text.
func (r *Room) Say(seat Seat, id string, vars render.Vars) {
	note := interaction.Message{Content: r.catalog.In(seat.Locale).Text(id, vars), Private: true}
	r.add(Entry{Message: note, IsNote: true, Place: seat.Place, Owner: seat.Player})
}

// Press presses a button, or uses a menu, on a message that the player can see. chosen is for a menu that takes several items.
func (r *Room) Press(ctx context.Context, seat Seat, entry int, buttonID string, chosen []string) {
	on, visible := r.Find(seat.Player.ID, entry)
	if !visible {
		r.Say(seat, "console.message_gone", nil)
		return
	}
	seat.Place = on.Place
	req := interaction.Request{Kind: interaction.KindButton, ButtonID: buttonID, Chosen: chosen, OnPrivate: on.Private}
	for _, button := range slices.Concat(on.Rows...) {
		req.OnButtons = append(req.OnButtons, button.ID)
	}
	req.OnMenu = on.Select != nil && !slices.Contains(req.OnButtons, buttonID)
	r.send(ctx, seat, req, on)
}

// pressNamed looks for a number on the message that the player used last, and for a label on earlier ones too.
func (r *Room) pressNamed(ctx context.Context, seat Seat, text string) (found bool) {
	for age, entry := range r.WithButtons(seat) {
		for i, button := range slices.Concat(controls(entry.Message)...) {
			number := strconv.Itoa(i + 1)
			if (age > 0 || text != number) && !strings.EqualFold(text, button.Label) && !strings.EqualFold(number+" "+text, button.Label) {
				continue
			}
			switch isItem := button.Style == 0; {
			case button.Disabled:
				r.Say(seat, "console.disabled", nil)
			case isItem && entry.Select.CustomID != interaction.ButtonMenu:
				r.Press(ctx, seat, entry.ID, entry.Select.CustomID, toggled(entry.Select.Options, button.ID))
			default:
				r.Press(ctx, seat, entry.ID, button.ID, nil)
			}
			return true
		}
	}
	return false
}

// toggled returns the items that are chosen once one of them has been switched on or off.
func toggled(items []interaction.Item, id string) (chosen []string) {
	for _, item := range items {
		if item.Default != (item.Value == id) {
			chosen = append(chosen, item.Value)
		}
	}
	return chosen
}

// send has the bot answer a request. cause is the message that was pressed, or
// for a typed command an entry that holds only the line.
func (r *Room) send(ctx context.Context, seat Seat, req interaction.Request, cause Entry) {
	r.acting.Lock()
	defer r.acting.Unlock()
	req = r.from(seat, req)
	r.show(ctx, seat, req, r.bot.Handle(ctx, req), cause)
}

// from fills in who sends a request, and from where.
func (r *Room) from(seat Seat, req interaction.Request) interaction.Request {
	r.lastID = max(r.lastID+1, game.IDAt(r.clock.Now()))
	req.ID, req.Token = r.lastID, strconv.FormatInt(int64(r.lastID), 10)
	req.User, req.Locale = seat.Player, seat.Locale
	req.Guild, req.Channel = seat.ids()
	req.Here.Channel = req.Channel
	if seat.Player.ID == playerNamed(admin).ID && seat.Place == InServer {
		req.Permissions = interaction.Administrator
	}
	req.ShowsPictures = r.pictures
	return req
}

// followUp is the id of the message that follows an update. Its entry has that after its token.
const followUp = "/follow-up"

func (r *Room) show(ctx context.Context, seat Seat, req interaction.Request, response interaction.Response, cause Entry) {
	next := Entry{Place: seat.Place, Owner: seat.Player, token: req.Token}
	if cause.ID == 0 {
		next.Asked = shortened(cause.Asked)
	}
	if req.ButtonID == string(interaction.VerbErase) && response.Outcome == interaction.OK {
		r.dropDownloads(seat.Player.ID)
	}
	if response.Update != nil {
		r.update(cause.ID, seat.Player.ID, req.Token, *response.Update)
		next.token += followUp
	}
	for _, message := range response.Messages {
		next.Message = message
		r.add(next)
		next.token, next.Asked = "", ""
	}
	r.bot.Delivered(ctx, req, interaction.Delivery{Shown: true, MessageID: interaction.Original, Shows: response.Shows,
		ThenShows: response.ThenShows, ThenID: followUp})
}

// shortened cuts typed text that is quoted back, so that a long paste does not fill the screen.
func shortened(text string) string {
	const most = 100
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// admin is the name of the first player, who is the only one with any permission.
const admin = "admin"

// A Place is where a player is, named by the word that follows "in".
type Place string

// The places.
const (
	InServer Place = "server"
	InGroup  Place = "group"
	InDM     Place = "dm" // each player's own
)

var places = []Place{InServer, InGroup, InDM}

var arrivals = map[Place]string{InServer: "console.in_server", InGroup: "console.in_group", InDM: "console.in_dm"}

// The ids are far below any that Discord gives out. A player's DM channel has the player's own id.
const (
	guild         game.GuildID   = 1
	serverChannel game.ChannelID = 1
	groupChannel  game.ChannelID = 2
)

// A Seat is who somebody is playing as, where, and in which language.
type Seat struct {
	Player game.Person
	Place  Place
	Locale string
}

func (s Seat) ids() (game.GuildID, game.ChannelID) {
	switch s.Place {
	case InGroup:
		return game.GroupDM(groupChannel), groupChannel
	case InDM:
		return 0, game.ChannelID(s.Player.ID)
	default:
		return guild, serverChannel
	}
}

// playerNamed gives a name the same id every time. Like Discord, it keeps 32 characters of the name.
func playerNamed(name string) game.Person {
	name = fmt.Sprintf("%.32s", strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", ""), ""))
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, strings.ToLower(name))
	return game.Person{ID: game.UserID(hash.Sum64()>>1 | 1), Name: name}
}

// roleNamed gives a name an id. As in Discord, the id of @everyone is the server's.
func roleNamed(name string) game.RoleID {
	if name = strings.ToLower(strings.TrimPrefix(name, "@")); name == "everyone" {
		return game.RoleID(guild)
	}
	return game.RoleID(crc32.ChecksumIEEE([]byte(name))) + 2
}
