package discordtest

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Message is a copy of a message as it stood at one moment.
type Message struct {
	ID       string
	Channel  int64
	Private  bool
	Content  string
	Pinged   string // the id of a role
	Mentions string // the id of a role that is highlighted. Every edit decides that anew.
	Thread   string // the name of the thread that was opened on it
	Embeds   []Embed
	Rows     []Row
	Files    map[string][]byte
	AltTexts map[string]string // of Files, by name
	EditedAt []time.Time       // by PATCH, on the injected clock, apart from deferred answers

	deleted bool
}

// An Embed is the part of an embed that the bot uses.
type Embed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Fields      []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"fields,omitempty"`
	Image struct {
		URL         string `json:"url"`
		Description string `json:"description,omitempty"`
	} `json:"image,omitzero"`
	Footer struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
}

// A Row is an action row.
type Row struct {
	Type    int      `json:"type"`
	Buttons []Button `json:"components"`
}

// The types of component.
const (
	componentButton = 2
	componentSelect = 3
)

// A Button is a button or, in a [Row], a select.
type Button struct {
	Type     int    `json:"type"`
	Style    int    `json:"style"`
	Label    string `json:"label"`
	ID       string `json:"custom_id"`
	Disabled bool   `json:"disabled,omitempty"`
	Emoji    *Emoji `json:"emoji,omitempty"`

	Placeholder string `json:"placeholder,omitempty"`
	Items       []Item `json:"options,omitempty"`
	MinValues   *int   `json:"min_values,omitempty"` // how many items must be chosen, if not one
	MaxValues   int    `json:"max_values,omitempty"` // how many items may be chosen, if not one
}

// choices returns how few and how many items of a select may be chosen.
func (b Button) choices() (least, most int) {
	if b.MinValues == nil {
		return 1, max(1, b.MaxValues)
	}
	return *b.MinValues, max(1, b.MaxValues)
}

// An Item is an option of a select.
type Item struct {
	Label   string `json:"label"`
	Value   string `json:"value"`
	Default bool   `json:"default,omitempty"`
	Emoji   *Emoji `json:"emoji,omitempty"`
}

// An Emoji is a Unicode one, or with an ID one of the application's.
type Emoji struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
}

func (e Embed) texts() []string {
	texts := []string{e.Title, e.Description}
	for _, field := range e.Fields {
		texts = append(texts, field.Name, field.Value)
	}
	return append(texts, e.Footer.Text)
}

// SentAt returns the time in the message's id.
func (m Message) SentAt() time.Time {
	id, _ := strconv.ParseInt(m.ID, 10, 64)
	return time.UnixMilli(id>>serialBits + epoch)
}

// Text returns all that the message says, without its buttons.
func (m Message) Text() string {
	texts := []string{m.Content}
	for _, embed := range m.Embeds {
		texts = append(texts, embed.texts()...)
	}
	return strings.Join(texts, "\n")
}

func (m Message) components(kind int) (found []Button) {
	for _, row := range m.Rows {
		for _, component := range row.Buttons {
			if component.Type == kind {
				found = append(found, component)
			}
		}
	}
	return found
}

// Buttons returns the buttons in reading order.
func (m Message) Buttons() []Button { return m.components(componentButton) }

// Menus returns the message's selects.
func (m Message) Menus() []Button { return m.components(componentSelect) }

// Items returns the options of the message's select.
func (m Message) Items() (items []Item) {
	for _, menu := range m.Menus() {
		items = append(items, menu.Items...)
	}
	return items
}

// Button finds a button by its label, or a key by its number.
func (m Message) Button(label string) (Button, bool) {
	for _, b := range m.Buttons() {
		if b.Label == label || label != "" && leadingDigits.FindString(b.Label) == label {
			return b, true
		}
	}
	return Button{}, false
}

var leadingDigits = regexp.MustCompile(`^\d+`)

const ephemeral = 64

// A draft is a message as the bot sends it. What is nil stays as it is on an edit.
type draft struct {
	Content  *string  `json:"content"`
	Embeds   *[]Embed `json:"embeds"`
	Rows     *[]Row   `json:"components"`
	Flags    int      `json:"flags"`
	Mentions struct {
		Parse json.RawMessage `json:"parse"`
		Users []string        `json:"users"`
		Roles []string        `json:"roles"`
	} `json:"allowed_mentions"`
	Attachments *[]struct {
		Filename    string `json:"filename"`
		Description string `json:"description"`
	} `json:"attachments"`
	Nonce        string `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`

	files map[string][]byte
}

// over returns the message with the draft applied.
func (d draft) over(m Message) Message {
	if d.Content != nil {
		m.Content = *d.Content
	}
	if d.Embeds != nil {
		m.Embeds = *d.Embeds
	}
	if d.Rows != nil {
		m.Rows = *d.Rows
	}
	if d.Attachments != nil {
		m.Files, m.AltTexts = map[string][]byte{}, map[string]string{}
		for _, a := range *d.Attachments {
			m.Files[a.Filename], m.AltTexts[a.Filename] = d.files[a.Filename], a.Description
		}
	}
	return m
}

// Current returns a message as it stands now.
func (s *Server) Current(m Message) Message {
	defer s.lock()()
	return *s.messages[m.ID]
}

// AwaitMessage waits until a message satisfies done, and returns it.
func (s *Server) AwaitMessage(m Message, done func(Message) bool) Message {
	s.t.Helper()
	s.await("a message to change", func() bool {
		m = *s.messages[m.ID]
		return done(m)
	})
	return m
}

// Delete deletes a message, as a moderator would.
func (s *Server) Delete(m Message) {
	defer s.lock()()
	s.messages[m.ID].deleted = true
}

// Channel returns the public messages of a channel, once there are at least so many.
func (s *Server) Channel(channel int64, atLeast int) (messages []Message) {
	s.t.Helper()
	s.await("messages in a channel", func() bool {
		messages = nil
		for _, id := range s.channels[channel] {
			messages = append(messages, *s.messages[id])
		}
		return len(messages) >= atLeast
	})
	return messages
}

func (s *Server) add(m Message) *Message {
	m.ID = s.newID()
	s.messages[m.ID] = &m
	s.drawings.note(m)
	if !m.Private {
		s.channels[m.Channel] = append(s.channels[m.Channel], m.ID)
	}
	return &m
}
