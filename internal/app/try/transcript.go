package try

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// The oldest messages are forgotten beyond these numbers, so that memory does not grow with the chat.
const (
	// keptPerAudience applies to each place's public messages, and to each player's private ones there.
	keptPerAudience = 100
	keptInAll       = 2000
)

// An Entry is one message of the chat.
type Entry struct {
	interaction.Message
	ID      int
	Version int // rises with every change anywhere in the transcript
	At      time.Time
	Place   Place
	Owner   game.Person // who asked for it, or whose DM it is in
	Asked   string      // the line that they typed, if they typed one
	IsNote  bool        // it is plain text from the room, and not from the bot
	IsChat  bool        // it is plain text that its owner typed

	token     string              // of the interaction that drew it last
	changedBy game.UserID         // who made its latest change by a press, if anybody did
	unasked   bool                // it is a DM that the bot began
	usedAt    map[game.UserID]int // the Version at which each player last pressed on it
}

func (e *Entry) isPersonal() bool { return e.Private || e.Place == InDM }

func (e *Entry) isVisibleTo(player game.UserID) bool { return !e.isPersonal() || e.Owner.ID == player }

func (e *Entry) hasAudienceOf(other *Entry) bool {
	return e.Place == other.Place && e.isPersonal() == other.isPersonal() && (!e.isPersonal() || e.Owner.ID == other.Owner.ID)
}

// A Transcript holds the latest messages of every place. It is safe for concurrent use.
type Transcript struct {
	now func() time.Time

	mu      sync.Mutex
	entries []*Entry
	version int
	changed chan struct{}
	names   map[string]string // what was typed for the channel and each role, by its mention
}

// newTranscript returns an empty Transcript.
func newTranscript(now func() time.Time) *Transcript {
	return &Transcript{now: now, changed: make(chan struct{}), names: map[string]string{}}
}

// Since returns the messages that a player may see and that have changed after a version, in the order of their changes.
// It also returns the present version, and a channel that is closed at the next change.
func (t *Transcript) Since(player game.UserID, version int) (entries []Entry, present int, changed <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range t.entries {
		if e.Version > version && e.isVisibleTo(player) {
			entries = append(entries, *e)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return a.Version - b.Version })
	return entries, t.version, t.changed
}

// Find returns a message, unless it is forgotten or is somebody else's private one.
func (t *Transcript) Find(player game.UserID, id int) (Entry, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range t.entries {
		if e.ID == id && e.isVisibleTo(player) {
			return *e, true
		}
	}
	return Entry{}, false
}

// WithButtons lists the messages whose buttons a player can press from a seat, starting with
// the one that they used or received last. A reminder can be answered from any place.
func (t *Transcript) WithButtons(seat Seat) (entries []Entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range t.entries {
		if (len(e.Rows) > 0 || e.Select != nil) && e.isVisibleTo(seat.Player.ID) && (e.Place == seat.Place || e.unasked) {
			entries = append(entries, *e)
		}
	}
	recency := func(e Entry) int { return max(e.ID, e.usedAt[seat.Player.ID]) }
	slices.SortFunc(entries, func(a, b Entry) int { return recency(b) - recency(a) })
	return entries
}

// add returns the id of the new entry.
func (t *Transcript) add(e Entry) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.touch(&e)
	if !e.IsChat {
		e.Message = t.named(e.Message)
	}
	e.ID, e.At, e.Plain, e.usedAt = e.Version, t.now(), nil, map[game.UserID]int{}
	t.entries = append(t.entries, &e)

	audience := slices.DeleteFunc(slices.Clone(t.entries), func(other *Entry) bool { return !e.hasAudienceOf(other) })
	if len(audience) > keptPerAudience {
		t.entries = slices.DeleteFunc(t.entries, func(other *Entry) bool { return other == audience[0] })
	}
	t.entries = slices.Delete(t.entries, 0, max(0, len(t.entries)-keptInAll))
	return e.ID
}

// dropDownloads takes the exports off a player's messages, once they have deleted their data.
func (t *Transcript) dropDownloads(player game.UserID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range t.entries {
		if e.Owner.ID == player && e.File != nil && len(e.Embeds) == 0 {
			e.File = nil
			t.touch(e)
		}
	}
}

// update replaces the message that a player has pressed on.
func (t *Transcript) update(id int, by game.UserID, token string, message interaction.Message) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if at := slices.IndexFunc(t.entries, func(e *Entry) bool { return e.ID == id }); at >= 0 {
		e := t.entries[at]
		t.replace(e, message)
		e.token, e.usedAt[by], e.changedBy = token, e.Version, by
	}
}

func (t *Transcript) replace(e *Entry, message interaction.Message) {
	message.Private, message.Plain = e.Private, nil
	e.Message = t.named(message)
	t.touch(e)
}

var (
	mention   = regexp.MustCompile(`<(?:#|@&)\d+>`)
	notInName = regexp.MustCompile(`[^\pL\pN _-]`)
)

// remember notes the name that was typed for a channel or a role. Nothing stores it, because Discord would know it.
func (t *Transcript) remember(mention, name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.names[mention] = fmt.Sprintf("%.32s", notInName.ReplaceAllString(name, ""))
}

// named writes the names of channels and roles in place of their mentions.
func (t *Transcript) named(m interaction.Message) interaction.Message {
	name := func(mention string) string {
		if mention[1] == '#' {
			return "#" + cmp.Or(t.names[mention], "general")
		}
		return "@" + cmp.Or(t.names[mention], "role")
	}
	m.Content = mention.ReplaceAllStringFunc(m.Content, name)
	for i, embed := range m.Embeds {
		m.Embeds[i].Description = mention.ReplaceAllStringFunc(embed.Description, name)
	}
	return m
}

// touch gives an entry the next version, and wakes whoever is waiting for a change.
func (t *Transcript) touch(e *Entry) {
	t.version++
	e.Version, e.changedBy = t.version, 0
	close(t.changed)
	t.changed = make(chan struct{})
}

// controls returns a message's buttons, and then the items of its menu as buttons that have no style.
func controls(m interaction.Message) [][]interaction.Button {
	if m.Select == nil {
		return m.Rows
	}
	rows := slices.Clip(m.Rows)
	for _, item := range m.Select.Options {
		rows = append(rows, []interaction.Button{{ID: item.Value, Label: item.Label, Emoji: item.Emoji}})
	}
	return rows
}
