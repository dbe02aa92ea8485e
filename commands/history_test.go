package commands_test

import (
	"errors"
	"flag"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"clocksbot/commands"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/storetest"
	"clocksbot/render"
	"clocksbot/solver"
	"clocksbot/store"
)

// A model is the rules of the daily for one player, kept as plainly as they can be.
type model struct {
	now      time.Time
	location *time.Location
	floor    int               // today is never earlier
	latest   int               // the latest puzzle opened
	open     map[int]time.Time // unfinished puzzles, with their deadlines
	points   map[int]int       // finished puzzles; 0 for one given up
}

var firstPuzzle = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

func (m *model) today() int {
	year, month, date := m.now.In(m.location).Date()
	return max(int(time.Date(year, month, date, 0, 0, 0, 0, time.UTC).Sub(firstPuzzle)/day)+1, m.floor, m.latest)
}

func (m *model) deadline(puzzle int) time.Time {
	return time.Date(2024, 1, puzzle+2, 0, 0, 0, 0, m.location)
}

func (m *model) openPuzzle(puzzle int) {
	if puzzle > m.latest {
		m.latest, m.open[puzzle] = puzzle, m.deadline(puzzle)
	}
}

func (m *model) moveTo(location *time.Location) {
	before := m.today()
	if m.latest > 0 && before > m.latest+1 {
		m.floor = before
	}
	old := *m
	m.location = location
	for puzzle := before; puzzle < m.today(); puzzle++ {
		old.openPuzzle(puzzle)
	}
	m.latest = old.latest
	for puzzle, deadline := range m.open {
		if m.now.Before(deadline) && m.deadline(puzzle).After(deadline) {
			m.open[puzzle] = m.deadline(puzzle)
		}
	}
}

// summary walks through every day before until.
func (m *model) summary(until int) (s game.Summary) {
	for puzzle := 1; puzzle < until; puzzle++ {
		points, played := m.points[puzzle]
		kind := game.DayMissed
		if played {
			s.Played, kind = s.Played+1, game.DayUnsolved
		}
		switch {
		case points > 0:
			if kind = game.DayCrowned; points < 10 {
				kind = game.DaySolved
				s.Over[9-points]++
			}
			s.Solved, s.Points, s.Crowns, s.Streak = s.Solved+1, s.Points+points, s.Crowns+points/10, s.Streak+1
			s.BestStreak = max(s.BestStreak, s.Streak)
			if s.Streak%7 == 0 && s.Freezes < 2 {
				s.Freezes++
			}
		case s.Freezes > 0:
			s.Freezes, kind = s.Freezes-1, game.DayFrozen
		default:
			s.Streak = 0
		}
		s.Recent = game.Days(append(s.Recent[1:], kind))
	}
	s.Through = game.Puzzle(until - 1)
	return s
}

// firstUndecided is the first day after the results that may still be solved.
func (m *model) firstUndecided() int {
	last := slices.Max(append(slices.Collect(maps.Keys(m.points)), 0))
	puzzle := last + 1
	for puzzle < m.today() && !m.now.Before(m.open[puzzle]) {
		puzzle++
	}
	return puzzle
}

// A history plays the same events on the model and on the real handlers and store.
type history struct {
	model
	bot    *commands.Bot
	store  *store.Store
	player game.UserID
	lastID game.ID
}

func (h *history) send(t *rapid.T, req interaction.Request) {
	h.lastID++
	req.ID, req.User, req.Guild = h.lastID, game.Person{ID: h.player, Name: "player"}, game.GuildID(h.player)
	if response := h.bot.Handle(t.Context(), req); response.Outcome != interaction.OK {
		t.Fatalf("%+v was answered with %+v", req, response)
	}
	h.now = h.now.Add(100 * time.Millisecond)
}

func (h *history) openToday(t *rapid.T) {
	h.openPuzzle(h.today())
	h.send(t, interaction.Request{Command: "clocks daily"})
}

// finish solves an open puzzle with the given score over par, or gives up if that is negative.
func (h *history) finish(t *rapid.T, puzzle, over int) {
	deadline, open := h.open[puzzle]
	if !open {
		return
	}
	g, err := h.store.DailyGame(t.Context(), game.Classic, h.player, game.Puzzle(puzzle))
	if err != nil {
		t.Fatalf("#%d: %v", puzzle, err)
	}
	press := func(verb interaction.Verb, move solver.Move) {
		h.send(t, interaction.Request{Kind: interaction.KindButton, ButtonID: interaction.Click{Verb: verb, Target: g.ID, Move: move}.ID()})
	}
	points := 0
	if over < 0 {
		press(interaction.VerbConfirm, 0)
	} else {
		for range over {
			press(interaction.VerbMove, 1)
			press(interaction.VerbUndo, 0)
		}
		for _, move := range solver.Solve(g.Start).Moves() {
			press(interaction.VerbMove, move)
		}
		points = 10 - over
	}
	if delete(h.open, puzzle); h.now.Before(deadline) {
		h.points[puzzle] = points
	}
}

func (h *history) moveToAnyZone(t *rapid.T) {
	name := rapid.SampledFrom([]string{"Pacific/Pago_Pago", "America/New_York", "UTC", "Europe/Berlin", "Asia/Kolkata", "Pacific/Kiritimati"}).Draw(t, "zone")
	location, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	if h.location == nil {
		h.location = location
	}
	h.moveTo(location)
	h.send(t, interaction.Request{Command: "clocks settings", Options: map[string]interaction.Value{"timezone": {Text: name}}})
}

func (h *history) check(t *rapid.T) {
	player, err := h.store.Player(t.Context(), game.Classic, h.player, h.now)
	if err != nil {
		t.Fatal(err)
	}
	if want := h.summary(slices.Max(append(slices.Collect(maps.Keys(h.points)), 0)) + 1); player.Summary != want {
		t.Fatalf("stored %+v, want %+v", player.Summary, want)
	}
	want := h.summary(h.firstUndecided())
	if got := player.Standing(h.now); got != want || int(player.Today(h.now)) != h.today() {
		t.Fatalf("on #%d stands at %+v, want #%d and %+v", player.Today(h.now), got, h.today(), want)
	}
	for view, total := range map[game.View]int{game.ViewAll: want.Points, game.ViewStreak: want.Streak} {
		ranking := game.Ranking{Guild: game.GuildID(h.player), View: view, Day: player.Today(h.now)}
		standings, err := h.store.Standings(t.Context(), ranking, h.now)
		entries := standings.Entries(0, len(standings))
		err = errors.Join(err, h.store.Name(t.Context(), ranking.Guild, entries))
		if entries = append(entries, game.Entry{}); err != nil || entries[0].Total != total {
			t.Fatalf("the %s leaderboard has %+v, want %d: %v", view, entries, total, err)
		}
	}
}

func TestTheStoredSummaryAlwaysEqualsAModels(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1994", "rapid.checks": strconv.Itoa(sized(25, 6)), "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue { // The command line may choose otherwise.
			_ = f.Value.Set(value)
		}
	}
	t.Parallel()
	catalog, err := render.NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	h := &history{store: storetest.Open(t, storetest.Location(t))}
	h.bot = commands.New(commands.Config{Store: h.store, Catalog: catalog, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Now: func() time.Time { return h.now }})
	rapid.Check(t, func(t *rapid.T) {
		h.player++
		// Each history begins shortly before the clocks go forward, clear of any midnight.
		h.model = model{now: time.Date(2026, 3, 1, 0, 10, 0, 0, time.UTC), open: map[int]time.Time{}, points: map[int]int{}}
		h.moveToAnyZone(t)
		t.Repeat(map[string]func(*rapid.T){
			"":     h.check,
			"move": h.moveToAnyZone,
			"open": h.openToday,
			"wait": func(t *rapid.T) { h.now = h.now.Add(time.Duration(rapid.IntRange(1, 50).Draw(t, "hours")) * time.Hour) },
			"finish": func(t *rapid.T) {
				puzzle := rapid.SampledFrom(append(slices.Sorted(maps.Keys(h.open)), 0)).Draw(t, "puzzle")
				h.finish(t, puzzle, rapid.IntRange(-1, 2).Draw(t, "over"))
			},
			"keep the habit": func(t *rapid.T) {
				for range rapid.IntRange(1, 8).Draw(t, "days") {
					h.openToday(t)
					h.finish(t, h.today(), 0)
					h.now = h.now.Add(day)
				}
			},
		})
	})
}
