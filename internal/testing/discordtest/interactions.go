package discordtest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A User is somebody in one place.
type User struct {
	ID          int64
	Name        string
	Guild       int64 // zero in a direct message
	Channel     int64
	Permissions int64
	Locale      string // en-US if empty, as is GuildLocale
	GuildLocale string
	AttachFiles bool // the bot may attach files here
	GroupDM     bool // with no Guild: a DM that the bot is not part of
	UserInstall bool // the user has added the application, and the server has not
}

// An Interaction is something that a user did. It is made first and sent after,
// so that a test can send many at once, or one twice.
type Interaction struct {
	ID string

	server  *Server
	name    string
	kind    int
	channel int64
	locale  string
	payload []byte
	pressed *Message

	isChoice    bool // in a select
	userInstall bool
	followUps   int

	issuedAt              time.Time
	deliveries, responses int
	forgiven              bool

	acknowledged, deferred, loading bool
	original                        *Message
	update                          *Message
	created                         []*Message
	choices                         []command
}

// A Reply is what an interaction has been answered with so far.
type Reply struct {
	Locale   string // the user's
	Deferred bool
	Update   *Message // the pressed message, as this interaction last drew it
	Messages []Message
	Choices  []string
}

func id(n int64) string { return strconv.FormatInt(n, 10) }

func (s *Server) newInteraction(u User, kind int, name string, data object, pressed *Message) *Interaction {
	i := &Interaction{ID: s.newID(), server: s, name: name, kind: kind, channel: u.Channel, locale: cmp.Or(u.Locale, "en-US"), pressed: pressed, forgiven: true}
	i.isChoice = data["component_type"] == componentSelect
	token := "secret-interaction-token-" + i.ID
	user := object{"id": id(u.ID), "username": "user" + id(u.ID%1000), "global_name": u.Name}
	payload := object{
		"id": i.ID, "application_id": ApplicationID, "type": kind, "token": token, "version": 1, "data": data,
		"channel_id": id(u.Channel), "locale": i.locale, "app_permissions": "19456",
	}
	payload["authorizing_integration_owners"] = object{"0": id(u.Guild)}
	if i.userInstall = u.UserInstall; u.UserInstall {
		payload["authorizing_integration_owners"] = object{"1": id(u.ID)}
	}
	if u.AttachFiles {
		payload["app_permissions"] = "52224"
	}
	if u.Guild == 0 {
		payload["user"], payload["context"] = user, 1
		if u.GroupDM {
			payload["context"] = 2
		}
	} else {
		payload["member"] = object{"user": user, "nick": nil, "permissions": id(u.Permissions)}
		payload["guild_id"], payload["guild_locale"] = id(u.Guild), cmp.Or(u.GuildLocale, "en-US")
	}
	if pressed != nil {
		message := object{"id": pressed.ID, "content": pressed.Content, "embeds": pressed.Embeds, "components": pressed.Rows, "flags": 0}
		if pressed.Private {
			message["flags"] = ephemeral
		}
		payload["message"] = message
	}
	i.payload, _ = json.Marshal(payload) // It holds only plain values.
	s.interactions[token] = i
	return i
}

// Command makes a registered slash command such as "clocks solve", with options
// such as "board:330222212". A user is "ID=name". A channel is "ID", or
// "ID=permissions" to say what the bot has there, and then "=thread" if it is one, and "=locked".
// A role is "ID", or "ID=unmentionable".
func (s *Server) Command(u User, name string, options ...string) *Interaction {
	s.t.Helper()
	return s.slash(u, typeCommand, name, options)
}

// Autocomplete makes a request for choices for a partly typed option.
func (s *Server) Autocomplete(u User, name, option string) *Interaction {
	s.t.Helper()
	return s.slash(u, typeAutocomplete, name, []string{option})
}

func (s *Server) slash(u User, kind int, name string, options []string) *Interaction {
	s.t.Helper()
	defer s.lock()()
	group, sub, _ := strings.Cut(name, " ")
	declared := s.find(s.find(s.commandsIn(u.Guild), group).Options, sub).Options
	if name == "clocks-admin schedule" {
		s.noteChosenRole(u, options)
	}
	values, users, channels, roles := []object{}, object{}, object{}, object{}
	for _, option := range options {
		key, text, _ := strings.Cut(option, ":")
		value := object{"name": key, "type": s.find(declared, key).Type, "value": text, "focused": kind == typeAutocomplete}
		switch target, detail, _ := strings.Cut(text, "="); value["type"] {
		case 4:
			value["value"] = json.RawMessage(text)
		case 5:
			value["value"] = text == "true"
		case 6:
			value["value"], users[target] = target, object{"id": target, "username": detail}
		case 7:
			channelType := 0
			detail, locked := strings.CutSuffix(detail, "=locked")
			if granted, thread := strings.CutSuffix(detail, "=thread"); thread {
				detail, channelType = granted, 11
			}
			value["value"], channels[target] = target, object{"id": target, "type": channelType, "app_permissions": cmp.Or(detail, "19456"), "thread_metadata": object{"locked": locked}}
		case 8:
			value["value"], roles[target] = target, object{"id": target, "mentionable": detail != "unmentionable"}
		}
		values = append(values, value)
	}
	return s.newInteraction(u, kind, "/"+name, object{
		"type": 1, "name": group, "options": []object{{"type": 1, "name": sub, "options": values}},
		"resolved": object{"users": users, "channels": channels, "roles": roles},
	}, nil)
}

func (s *Server) find(commands []command, name string) command {
	s.t.Helper()
	at := slices.IndexFunc(commands, func(c command) bool { return c.Name == name })
	if at < 0 {
		s.t.Fatalf("%q is not registered", name)
	}
	return commands[at]
}

// Menu makes a use of the message menu on a message, which is given as JSON.
func (s *Server) Menu(u User, name, message string) *Interaction {
	s.t.Helper()
	defer s.lock()()
	return s.newInteraction(u, typeCommand, name, object{
		"type": s.find(s.commandsIn(u.Guild), name).Type, "name": name, "target_id": "1",
		"resolved": object{"messages": object{"1": json.RawMessage(message)}},
	}, nil)
}

// Press makes a press on a message as the user saw it, which may be out of date.
// If no button has the label, it chooses the select's item that has.
func (s *Server) Press(u User, seen Message, label string) *Interaction {
	s.t.Helper()
	button, found := seen.Button(label)
	for _, menu := range seen.Menus() {
		if at := slices.IndexFunc(menu.Items, func(item Item) bool { return item.Label == label }); at >= 0 && !found {
			return s.Choose(u, seen, menu.ID, menu.Items[at].Value)
		}
	}
	if !found || button.Disabled {
		s.t.Fatalf("there is no button %q to press on:\n%s", label, seen.Text())
	}
	return s.PressID(u, seen, button.ID)
}

// PressID is Press with any id.
func (s *Server) PressID(u User, seen Message, buttonID string) *Interaction {
	defer s.lock()()
	return s.newInteraction(u, typeComponent, "button "+buttonID, object{"component_type": componentButton, "custom_id": buttonID}, s.messages[seen.ID])
}

// Tick leaves exactly these values chosen in the message's select, which must take that many.
func (s *Server) Tick(u User, seen Message, values ...string) *Interaction {
	s.t.Helper()
	for _, menu := range seen.Menus() {
		if least, most := menu.choices(); least <= len(values) && len(values) <= most {
			return s.Choose(u, seen, menu.ID, values...)
		}
	}
	s.t.Fatalf("there is no select that takes %d items on:\n%s", len(values), seen.Text())
	return nil
}

// Choose makes a choice of items, given by their values, in any select.
func (s *Server) Choose(u User, seen Message, menuID string, values ...string) *Interaction {
	defer s.lock()()
	data := object{"component_type": componentSelect, "custom_id": menuID, "values": values}
	return s.newInteraction(u, typeComponent, "item "+strings.Join(values, " "), data, s.messages[seen.ID])
}

// Send delivers the interaction, for the first time or again.
func (i *Interaction) Send() *Interaction {
	s := i.server
	defer s.lock()()
	if i.deliveries++; i.deliveries == 1 {
		i.issuedAt, i.forgiven = s.now(), false
	}
	s.deliveries++
	switch {
	case len(s.endpoints) > 0:
		go s.deliverHTTP(i, s.endpoints[s.deliveries%len(s.endpoints)])
	case s.gateway.receiver != nil:
		go s.gateway.receiver(i.payload)
	default:
		s.gateway.dispatch("INTERACTION_CREATE", i.payload)
	}
	return i
}

// Forgive lets the interaction go unanswered, or be acknowledged twice.
func (i *Interaction) Forgive() {
	defer i.server.lock()()
	i.forgiven = true
}

// ForgiveUnanswered forgives all that is in flight, as when the bot has been killed.
func (s *Server) ForgiveUnanswered() {
	defer s.lock()()
	for _, i := range s.interactions {
		i.forgiven = i.forgiven || !i.acknowledged || i.deferred
	}
}

// Await waits for a picture or so many messages, or until the interaction is forgiven.
func (i *Interaction) Await(messages int) Reply {
	i.server.t.Helper()
	i.server.await("the answer to "+i.name, func() bool {
		shown := i.update != nil || len(i.created) > 0 || i.kind == typeAutocomplete
		return i.forgiven || i.acknowledged && !i.loading && shown && len(i.created) >= messages
	})
	return i.Reply()
}

// AwaitAcknowledgement waits for the first response, which may be a deferral.
func (i *Interaction) AwaitAcknowledgement() Reply {
	i.server.t.Helper()
	i.server.await("the acknowledgement of "+i.name, func() bool { return i.acknowledged })
	return i.Reply()
}

// Reply returns the answer so far.
func (i *Interaction) Reply() Reply {
	defer i.server.lock()()
	reply := Reply{Locale: i.locale, Deferred: i.deferred, Update: i.update}
	for _, m := range i.created {
		reply.Messages = append(reply.Messages, *m)
	}
	for _, choice := range i.choices {
		reply.Choices = append(reply.Choices, choice.Value)
	}
	return reply
}
