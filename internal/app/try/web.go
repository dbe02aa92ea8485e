package try

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/language"

	"clocksbot/internal/interaction"
	"clocksbot/internal/safe"
)

//go:embed assets
var assets embed.FS

const (
	tickEvery = 250 * time.Millisecond
	// maxForm holds any line that the bot would accept, with room to refuse a longer one in words.
	maxForm = 1 << 20
	// policy lets the page load nothing from elsewhere, and run no script but its own.
	policy = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

type site struct {
	room      *Room
	locale    string // for a browser that asks for no language that the bot knows
	languages language.Matcher
	run       string // tells a page whether the bot has restarted
	templates *template.Template
	streams   streams
}

// servePages serves the page, and does the room's timed work, until ctx ends. Messages are drawn
// on the server and pushed as server-sent events. Each request's query says who the tab plays as.
func servePages(ctx context.Context, listener net.Listener, room *Room, locale string) error {
	s := &site{room: room, locale: locale, run: rand.Text(), templates: template.Must(template.ParseFS(assets, "assets/*.html"))}
	var tags []language.Tag
	for _, name := range interaction.Locales() {
		tags = append(tags, language.MustParse(name))
	}
	s.languages = language.NewMatcher(tags)
	room.ownHelp = "web.typing"
	running, ctx := errgroup.WithContext(ctx)
	server := &http.Server{Handler: onlyFromThisPage(s.routes()), ReadHeaderTimeout: 5 * time.Second}
	running.Go(func() error { return server.Serve(listener) })
	running.Go(func() error {
		defer func() { _ = server.Close() }() // Serve reports why it ended.
		for ticks := time.Tick(tickEvery); ctx.Err() == nil; <-ticks {
			if err := safe.Do(func() error { return room.Tick(context.WithoutCancel(ctx)) }); err != nil {
				return err
			}
		}
		return nil
	})
	if err := running.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *site) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.servePage)
	mux.HandleFunc("GET /events", s.serveEvents)
	mux.HandleFunc("GET /suggestions", s.serveSuggestions)
	mux.HandleFunc("GET /files/{entry}/{name}", s.serveFile)
	mux.HandleFunc("GET /emojis/{name}", serveEmoji)
	mux.Handle("GET /assets/", http.FileServerFS(assets))
	mux.Handle("POST /act", http.MaxBytesHandler(http.HandlerFunc(s.act), maxForm))
	return mux
}

// isLoopback reports whether a host's name or address can only mean this machine.
func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// onlyFromThisPage refuses requests under a host name that somebody may have pointed at this machine.
// Other sites may link to the page itself, which holds no messages and changes nothing, but to nothing else.
func onlyFromThisPage(next http.Handler) http.Handler {
	var protection http.CrossOriginProtection
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asPost := *r // The protection lets every GET pass, but here a GET can read private messages.
		asPost.Method = http.MethodPost
		if !isLoopback((&url.URL{Host: r.Host}).Hostname()) || r.URL.Path != "/" && protection.Check(&asPost) != nil {
			http.Error(w, "This page is for its own machine only. Enter the address that `bot try --web` printed in your browser's address bar.\n"+
				"From another machine, an SSH tunnel works: run `ssh -L 1994:127.0.0.1:1994 HOST`, with the port that was printed, and open http://localhost:1994/.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// seatOf reads the seat from a request's query. Whatever is missing or unknown takes its default.
func (s *site) seatOf(r *http.Request) Seat {
	query := r.URL.Query()
	seat := Seat{Player: playerNamed(cmp.Or(strings.TrimSpace(query.Get("as")), admin)), Place: InServer}
	if place := Place(query.Get("in")); slices.Contains(places, place) {
		seat.Place = place
	}
	var remembered string
	if cookie, err := r.Cookie("clocksbot-language"); err == nil {
		remembered = cookie.Value
	}
	_, nearest := language.MatchStrings(s.languages, query.Get("lang"), remembered, r.Header.Get("Accept-Language"), s.locale)
	seat.Locale = interaction.Locales()[nearest]
	return seat
}

// queryOf names a seat's player and place for seatOf.
func queryOf(seat Seat) string {
	return "?" + url.Values{"as": {seat.Player.Name}, "in": {string(seat.Place)}}.Encode()
}

// act takes a press, a use of Solve clocks or a typed line. The result arrives as an event. A press on a public
// message is also answered with that message, whose new keys the next press needs. A line that changes the seat is answered with its query.
func (s *site) act(w http.ResponseWriter, r *http.Request) {
	ctx, seat := context.WithoutCancel(r.Context()), s.seatOf(r)
	if r.ParseForm() != nil {
		s.room.Say(seat, "refuse.too_long", nil)
	} else if entry, err := strconv.Atoi(r.PostFormValue("entry")); err == nil {
		s.room.Press(ctx, seat, entry, r.PostFormValue("button"), strings.Fields(r.PostFormValue("chosen")))
		if pressed, visible := s.room.Find(seat.Player.ID, entry); visible && !pressed.Private {
			fmt.Fprint(w, s.drawEntry(seat, pressed))
		}
	} else if entry, err := strconv.Atoi(r.PostFormValue("solve")); err == nil {
		s.room.SolveMessage(ctx, seat, entry)
	} else if next := s.room.Type(ctx, seat, r.PostFormValue("line")); next != seat {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprint(w, queryOf(next))
	}
}

func (s *site) serveSuggestions(w http.ResponseWriter, r *http.Request) {
	s.write(w, "suggestions", s.room.Suggest(r.Context(), s.seatOf(r), r.URL.Query().Get("line")))
}

// write answers with a template. The templates are tested, so only a closed tab can make it fail.
func (s *site) write(w io.Writer, name string, data any) {
	_ = s.templates.ExecuteTemplate(w, name, data)
}

func (s *site) serveFile(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.Atoi(r.PathValue("entry")) // No entry has the id zero.
	entry, _ := s.room.Find(s.seatOf(r).Player.ID, id)
	if entry.File == nil {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, entry.File.Name, time.Time{}, bytes.NewReader(entry.File.Data))
}

// maxStreams leaves two of a browser's six connections to one address free for presses and pictures.
const maxStreams = 4

// streams are the open event streams, oldest first. Each is the function that pauses it.
type streams struct {
	mu   sync.Mutex
	open []*context.CancelFunc
}

// admit pauses the oldest stream if there are too many. The new one must call leave when it ends.
func (s *streams) admit(pause context.CancelFunc) (leave func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open = append(s.open, &pause); len(s.open) > maxStreams {
		(*s.open[0])()
		s.open = s.open[1:]
	}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open = slices.DeleteFunc(s.open, func(other *context.CancelFunc) bool { return other == &pause })
	}
}

// An update is one event: all that has changed for a tab.
type update struct {
	Run      string   `json:"run"`
	Skipped  int64    `json:"skipped"`  // in milliseconds
	Messages []string `json:"messages"` // as HTML
	Unread   []Place  `json:"unread"`   // the other places in which something is new
}

// serveEvents sends the messages of the tab's place, and then each change.
func (s *site) serveEvents(w http.ResponseWriter, r *http.Request) {
	ctx, pause := context.WithCancel(r.Context())
	defer pause()
	defer s.streams.admit(pause)()
	seat := s.seatOf(r)

	w.Header().Set("Content-Type", "text/event-stream")
	for sent := 0; ; {
		entries, present, changed := s.room.Since(seat.Player.ID, sent)
		next := update{Run: s.run, Skipped: s.room.clock.Skipped().Milliseconds()}
		for _, entry := range entries {
			if entry.Place == seat.Place {
				next.Messages = append(next.Messages, s.drawEntry(seat, entry))
			} else if sent > 0 && entry.ID > sent && !entry.IsNote {
				next.Unread = append(next.Unread, entry.Place)
			}
		}
		data, _ := json.Marshal(next) // It holds only strings and numbers.
		fmt.Fprintf(w, "data: %s\n\n", data)
		_ = http.NewResponseController(w).Flush() // A closed tab ends ctx.
		select {
		case <-changed:
			sent = present
		case <-ctx.Done():
			fmt.Fprint(w, "event: pause\ndata:\n\n")
			return
		}
	}
}
