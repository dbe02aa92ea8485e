package simulation

import (
	"slices"
	"strings"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// A control is a button or a menu's item, as it was once shown.
type control struct {
	message string
	id      string              // a button's id or an item's value
	menu    *discordtest.Button // nil for a button
}

// clickID returns the id that says what the control does. A menu that takes several items has one id for them all.
func (c control) clickID() string {
	if c.menu != nil && c.menu.MaxValues > 1 {
		return c.menu.ID
	}
	return c.id
}

func (c control) verb() interaction.Verb {
	verb, _, _ := strings.Cut(c.clickID(), ":")
	return interaction.Verb(verb)
}

// controlsOn lists what can be pressed or chosen on a message.
func controlsOn(m discordtest.Message) (controls []control) {
	for _, button := range m.Buttons() {
		if !button.Disabled && button.ID != "" {
			controls = append(controls, control{message: m.ID, id: button.ID})
		}
	}
	for _, menu := range m.Menus() {
		for _, item := range menu.Items {
			controls = append(controls, control{message: m.ID, id: item.Value, menu: &menu})
		}
	}
	return controls
}

func find(m discordtest.Message, verb interaction.Verb) (control, bool) {
	for _, c := range controlsOn(m) {
		if c.verb() == verb {
			return c, true
		}
	}
	return control{}, false
}

// click reads the id of a control, which the bot must be able to read since it wrote it.
func (s *simulation) click(c control) interaction.Click {
	click, err := interaction.ParseClick(c.clickID())
	if err != nil {
		s.T.Fatalf("the id %q was shown: %v", c.id, err)
	}
	return click
}

// press uses a control, and lets the players take up whatever new messages that brings. Only players who are marked as leavers confirm a Delete.
func (s *simulation) press(by seat, c control) discordtest.Reply {
	switch verb := c.verb(); {
	case verb == interaction.VerbErase && !by.leaver:
		return discordtest.Reply{}
	case verb == interaction.VerbErase:
		s.counts.Deletes++
	case verb == interaction.VerbJoin && by.leaver:
		s.racedByLeaver[int64(s.click(c).Target)] = true
	}
	reply := s.send(by, string(c.verb()), func(u discordtest.User) *discordtest.Interaction {
		on := discordtest.Message{ID: c.message}
		if c.menu == nil {
			return s.Discord.PressID(u, on, c.id)
		}
		return s.Discord.Choose(u, on, c.menu.ID, s.itemsWith(c)...)
	})
	if c.verb() == interaction.VerbNextBoard && reply.Update != nil { // The new game is in the same message.
		reply.Messages = append(reply.Messages, *reply.Update)
	}
	s.takeUp(by, reply)
	return reply
}

// pressVerb presses a control on the message as it stands now, if it has one with the verb.
func (s *simulation) pressVerb(by seat, m discordtest.Message, verb interaction.Verb) discordtest.Reply {
	if c, found := find(s.Discord.Current(m), verb); found {
		return s.press(by, c)
	}
	return discordtest.Reply{}
}

// itemsWith returns the item's value, and some others if its menu takes several. Such a menu is sometimes emptied.
func (s *simulation) itemsWith(c control) []string {
	if c.menu.MaxValues > 1 && s.chance(0.2) {
		return nil
	}
	values := []string{c.id}
	for _, item := range pickSome(s.dice, c.menu.Items, s.IntN(max(1, c.menu.MaxValues))) {
		if !slices.Contains(values, item.Value) {
			values = append(values, item.Value)
		}
	}
	return values
}
