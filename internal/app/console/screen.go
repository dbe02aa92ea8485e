package console

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// A screen is the channel: it prints messages, and remembers them for their buttons.
type screen struct {
	out     io.Writer
	printer *render.Printer
	now     func() time.Time

	mu        sync.Mutex
	channel   game.ChannelID // where the player is
	messages  []*shown
	clock     int // counts what has been shown
	prompting bool
}

type shown struct {
	interaction.Message
	channel game.ChannelID
	owner   game.UserID
	token   string
	posted  int
	pressed map[game.UserID]int // when each player last did
}

func (s *screen) prompt(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.prompting {
		fmt.Fprintf(s.out, "\n%s> ", name)
	}
	s.prompting = true
}

func (s *screen) entered(line string, echo bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if echo {
		fmt.Fprintln(s.out, line)
	}
	s.prompting = false
}

func (s *screen) show(player game.UserID, token string, pressed *shown, response interaction.Response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if response.Update != nil {
		s.clock++
		pressed.pressed[player], pressed.token = s.clock, token
		s.replace(pressed, *response.Update)
		token = ""
	}
	for _, message := range response.Messages {
		s.add(player, token, message)
		token = ""
	}
}

// announce shows timed work: an edit of the message with that token, or else a new message.
func (s *screen) announce(token string, message interaction.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leavePrompt()
	if at := slices.IndexFunc(s.messages, func(m *shown) bool { return token != "" && m.token == token }); at >= 0 {
		s.replace(s.messages[at], message)
		return
	}
	s.add(0, token, message)
}

func (s *screen) leavePrompt() {
	if s.prompting {
		fmt.Fprintln(s.out)
		s.prompting = false
	}
}

func (s *screen) add(owner game.UserID, token string, message interaction.Message) {
	s.keep(owner, token, message)
	s.print(message)
}

func (s *screen) keep(owner game.UserID, token string, message interaction.Message) {
	s.clock++
	s.messages = append(s.messages, &shown{Message: message, channel: s.channel, owner: owner, token: token, posted: s.clock, pressed: map[game.UserID]int{}})
}

func (s *screen) replace(old *shown, message interaction.Message) {
	message.Private = old.Private
	old.Message = message
	s.print(message)
}

func (s *screen) print(message interaction.Message) { fmt.Fprint(s.out, s.draw(message)) }

// reachable lists the messages with buttons that a player sees, the one they are at first.
func (s *screen) reachable(player game.UserID) []*shown {
	messages := slices.DeleteFunc(slices.Clone(s.messages), func(m *shown) bool {
		return len(m.Rows) == 0 || m.channel != s.channel || m.Private && m.owner != player
	})
	recency := func(m *shown) int { return max(m.posted, m.pressed[player]) }
	slices.SortFunc(messages, func(a, b *shown) int { return recency(b) - recency(a) })
	return messages
}

// showFocus prints the message that a player's numbers would press on.
func (s *screen) showFocus(player game.UserID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if messages := s.reachable(player); len(messages) > 0 {
		s.print(messages[0].Message)
	}
}

// findButton looks for a number on the message that the player is at, and for a
// label on earlier ones too. The message is nil if there is no such button.
func (s *screen) findButton(player game.UserID, text string) (*shown, interaction.Button) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for age, message := range s.reachable(player) {
		for i, button := range slices.Concat(controls(message.Message)...) {
			number := strconv.Itoa(i + 1)
			if age == 0 && text == number || strings.EqualFold(text, button.Label) || strings.EqualFold(number+" "+text, button.Label) {
				return message, button
			}
		}
	}
	return nil, interaction.Button{}
}
