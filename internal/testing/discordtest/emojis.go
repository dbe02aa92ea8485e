package discordtest

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// An emoji is one of the application's.
type emoji struct {
	id, name string
	image    []byte
	deleted  bool
}

// errDeletedEmoji refuses a message without failing the test: the bot could not have known.
var errDeletedEmoji = errors.New("an emoji has been deleted")

var (
	emojiName   = regexp.MustCompile(`^\w{2,32}$`)
	emojiInText = regexp.MustCompile(`\\?<a?:(\w+):(\d+)>`)
)

// check is checkMessage, and then wants each custom emoji to be the application's.
// It is stricter than Discord, which shows a bad one in a text as its bare name.
func (s *Server) check(d draft, m Message) error {
	if err := checkMessage(d, m); err != nil {
		return err
	}
	if s.judge != nil {
		if refusal := s.judge(m); refusal != nil {
			return refusal
		}
	}
	var deleted error
	for _, used := range m.customEmojis() {
		switch e := s.emojiByID(used.ID); {
		case e == nil || e.name != used.Name:
			return fmt.Errorf("the application has no emoji %s with the id %s", used.Name, used.ID)
		case e.deleted:
			deleted = errDeletedEmoji
		}
	}
	return deleted
}

func (m Message) customEmojis() (used []Emoji) {
	for _, b := range m.Buttons() {
		if b.Emoji != nil && b.Emoji.ID != "" {
			used = append(used, *b.Emoji)
		}
	}
	for _, match := range emojiInText.FindAllStringSubmatch(m.Text(), -1) {
		if escaped := match[0][0] == '\\'; !escaped {
			used = append(used, Emoji{Name: match[1], ID: match[2]})
		}
	}
	return used
}

func (s *Server) findEmoji(matches func(*emoji) bool) *emoji {
	if at := slices.IndexFunc(s.emojis, matches); at >= 0 {
		return s.emojis[at]
	}
	return nil
}

func (s *Server) emojiByID(id string) *emoji {
	return s.findEmoji(func(e *emoji) bool { return e.id == id })
}

func (s *Server) emojiByName(name string) *emoji {
	return s.findEmoji(func(e *emoji) bool { return e.name == name && !e.deleted })
}

func (s *Server) addEmoji(name string, image []byte) *emoji {
	e := &emoji{id: id(4e17 + int64(len(s.emojis))), name: name, image: image}
	s.emojis = append(s.emojis, e)
	return e
}

func (s *Server) getEmojis(request) answer {
	items := []Emoji{}
	for _, e := range s.emojis {
		if !e.deleted {
			items = append(items, Emoji{ID: e.id, Name: e.name})
		}
	}
	return answer{http.StatusOK, object{"items": items}}
}

func (s *Server) postEmoji(r request) answer {
	var upload struct{ Name, Image string }
	if err := json.Unmarshal(r.body, &upload); err != nil {
		return s.invalid(err)
	}
	encoded, isURI := strings.CutPrefix(upload.Image, "data:image/png;base64,")
	image, badURI := base64.StdEncoding.DecodeString(encoded)
	size, badImage := png.DecodeConfig(bytes.NewReader(image))
	var p problems
	p.require(emojiName.MatchString(upload.Name), "%q is not an emoji's name", upload.Name)
	p.require(s.emojiByName(upload.Name) == nil, "emoji %s was uploaded twice", upload.Name)
	p.require(isURI && badURI == nil && badImage == nil, "emoji %s is not a PNG in a data URI", upload.Name)
	p.require(size.Width == 128 && size.Height == 128 && len(image) <= 256<<10, "emoji %s is %d by %d, in %d bytes", upload.Name, size.Width, size.Height, len(image))
	if len(p) > 0 {
		return s.invalid(errors.Join(p...))
	}
	return answer{http.StatusCreated, Emoji{ID: s.addEmoji(upload.Name, image).id, Name: upload.Name}}
}

// AddEmojis gives the application those of the images, by name, that it lacks.
func (s *Server) AddEmojis(images map[string][]byte) {
	defer s.lock()()
	for _, name := range slices.Sorted(maps.Keys(images)) {
		if s.emojiByName(name) == nil {
			s.addEmoji(name, images[name])
		}
	}
}

// EmojisAdded returns how many emojis the application was ever given, deleted ones included.
func (s *Server) EmojisAdded() int {
	defer s.lock()()
	return len(s.emojis)
}

// EmojiImage returns the PNG of an emoji, or nil if there never was one with that id.
func (s *Server) EmojiImage(id string) []byte {
	defer s.lock()()
	if e := s.emojiByID(id); e != nil {
		return e.image
	}
	return nil
}

// DeleteEmoji deletes an emoji, as the application's owner would in the portal.
func (s *Server) DeleteEmoji(name string) {
	s.t.Helper()
	defer s.lock()()
	e := s.emojiByName(name)
	if e == nil {
		s.t.Fatalf("there is no emoji %s to delete", name)
		return
	}
	e.deleted = true
}
