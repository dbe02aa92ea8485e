package try

import (
	"fmt"
	"html/template"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// A view is what every template knows: who is looking, and in which language.
type view struct {
	Seat
	printer *render.Printer
}

func (s *site) viewFrom(seat Seat) view { return view{seat, s.room.catalog.In(seat.Locale)} }

// Text returns a message of the catalogue.
func (v view) Text(id string) string { return v.printer.Text(id, nil) }

// Prose returns a message of the catalogue that has Markdown in it.
func (v view) Prose(id string) template.HTML { return toHTML(v.Text(id)) }

// A link is a label, with the place or the language that it leads to.
type link struct {
	Label, Target string
	Current       bool
}

type pageView struct {
	view
	Places, Languages []link
	Emojis            []string // to fetch before a press needs them
}

func (s *site) servePage(w http.ResponseWriter, r *http.Request) {
	page := pageView{view: s.viewFrom(s.seatOf(r)), Emojis: slices.DeleteFunc(draw.EmojiNames(), isKey)}
	for _, place := range places {
		page.Places = append(page.Places, link{page.Text("place." + string(place)), string(place), place == page.Place})
	}
	for _, locale := range interaction.Locales() {
		printer := s.room.catalog.In(locale)
		name := printer.Text("web.language_name", nil)
		if !slices.ContainsFunc(page.Languages, func(l link) bool { return l.Label == name }) {
			page.Languages = append(page.Languages, link{name, locale, printer.Locale() == page.printer.Locale()})
		}
	}
	s.write(w, "page", page)
}

type entryView struct {
	view
	Entry Entry
}

func (s *site) drawEntry(seat Seat, entry Entry) string {
	var html strings.Builder
	s.write(&html, "entry", entryView{s.viewFrom(seat), entry})
	return html.String()
}

// Markdown draws text as a chat client would. Where the bot's help says how to find Solve clocks in Discord, it describes the page instead.
func (v entryView) Markdown(text string) template.HTML {
	name := render.Vars{"Name": v.Text("command.menu")}
	return toHTML(strings.Replace(text, v.printer.Text("help.menu", name), v.printer.Text("web.menu", name), 1))
}

// IsMine reports whether the viewer asked for the message as it now is, by a command or by a press on it.
func (v entryView) IsMine() bool {
	if v.Entry.Version == v.Entry.ID {
		return v.Entry.Owner.ID == v.Player.ID
	}
	return v.Entry.changedBy == v.Player.ID
}

// Alt describes one of the bot's emojis.
func (entryView) Alt(name string) string { return altText(name) }

// onlyFaces matches a board, which is drawn large.
var onlyFaces = regexp.MustCompile(`^(?:<:\w+:\d+>|[🕐-🕛]|\n)+$`)

// IsBoard reports whether the message's content is a board.
func (v entryView) IsBoard() bool { return !v.Entry.IsChat && onlyFaces.MatchString(v.Entry.Content) }

// FileURL returns the address of the message's file. It changes with the message, so that no old picture is reused.
func (v entryView) FileURL() string {
	return fmt.Sprintf("/files/%d/%s%s&version=%d", v.Entry.ID, v.Entry.File.Name, queryOf(v.Seat), v.Entry.Version)
}

// IsDownload reports whether the message has a file that is not a picture.
func (v entryView) IsDownload() bool {
	return v.Entry.File != nil && path.Ext(v.Entry.File.Name) != ".png"
}

// KeyNumber returns the number of a game's key, or zero for any other button.
func (entryView) KeyNumber(b interaction.Button) int {
	if click, err := interaction.ParseClick(b.ID); err == nil && click.Verb == interaction.VerbMove {
		return int(click.Move)
	}
	return 0
}

// pageAssets makes the bot's replies use the drawn clocks and keys, and commands that can be
// clicked. The page finds them by name, so their ids do not matter.
func pageAssets() interaction.Assets {
	all := interaction.Assets{Emojis: map[string]string{}, Commands: map[string]string{"clocks": "1", "clocks-admin": "2"}}
	for i, name := range draw.EmojiNames() {
		all.Emojis[name] = strconv.Itoa(i + 1)
	}
	return all
}

func serveEmoji(w http.ResponseWriter, r *http.Request) {
	picture := draw.Emoji(r.PathValue("name"))
	if picture == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=86400")
	_, _ = w.Write(draw.PNG(picture)) // The tab may have been closed.
}

// altText describes an emoji by its name: "A 9" for a face, and "ABDE" for a key.
func altText(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, "key_"), "_", " ")
}

func isKey(name string) bool { return strings.HasPrefix(name, "key_") }
