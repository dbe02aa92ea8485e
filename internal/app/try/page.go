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

// A link is a label, with the address or the line that it leads to.
type link struct {
	Label, Target string
	Current       bool
}

// shortcuts are the lines that are one click away, each under the id of its label.
var shortcuts = [][2]string{
	{"web.daily", "/clocks daily"}, {"variant.wild", "/clocks daily variant:wild"}, {"button.learn", "/clocks learn"},
	{"mode.practice", "/clocks play"}, {"mode.ladder", "/clocks ladder"}, {"mode.sprint", "/clocks sprint"},
	{"mode.race", "/clocks race"}, {"mode.coop", "/clocks coop"}, {"button.stats", "/clocks stats"},
	{"web.leaderboard", "/clocks leaderboard"}, {"web.help", "/clocks help"},
}

type pageView struct {
	view
	Shortcuts, Places, Languages []link
	Emojis                       []string // to fetch before a press needs them
}

func (s *site) servePage(w http.ResponseWriter, r *http.Request) {
	page := pageView{view: s.viewFrom(s.seatOf(r)), Emojis: slices.DeleteFunc(draw.EmojiNames(), isKey)}
	for _, shortcut := range shortcuts {
		page.Shortcuts = append(page.Shortcuts, link{Label: page.Text(shortcut[0]), Target: shortcut[1]})
	}
	for _, place := range places {
		there := page.Seat
		there.Place = place
		page.Places = append(page.Places, link{page.Text("place." + string(place)), queryOf(there), place == page.Place})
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

// Markdown draws text as a chat client would.
func (entryView) Markdown(text string) template.HTML { return toHTML(text) }

// Alt describes one of the bot's emojis.
func (entryView) Alt(name string) string { return altText(name) }

// onlyFaces matches a board, which is drawn large.
var onlyFaces = regexp.MustCompile(`^(?:<:\w+:\d+>|[🕐-🕛]|\n)+$`)

// IsBoard reports whether the message's content is a board.
func (v entryView) IsBoard() bool { return onlyFaces.MatchString(v.Entry.Content) }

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
