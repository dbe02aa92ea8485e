package try

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/render"
)

// These methods are what timed work and reminders would ask of Discord.

var errNoSuchMessage = errors.New("the message is no longer in the chat")

// Post adds a daily post to the server's channel, or a reminder to a player's DM.
// The id of a post is the time, so that no later run of the program gives it to another message.
func (t *Transcript) Post(_ context.Context, to game.ChannelID, _ string, message interaction.Message) (game.ID, error) {
	id := game.IDAt(t.now())
	if to == serverChannel {
		t.add(Entry{Message: message, Place: InServer, token: postToken(id)})
	} else {
		message.Private = true
		t.add(Entry{Message: message, Place: InDM, Owner: game.Person{ID: game.UserID(to)}, unasked: true})
	}
	return id, nil
}

func postToken(id game.ID) string { return fmt.Sprint("post ", id) }

// EditPost replaces a daily post. The post of an earlier run is not in the chat, and that is no failure.
func (t *Transcript) EditPost(ctx context.Context, _ game.ChannelID, id game.ID, message interaction.Message) error {
	_, _ = t.Edit(ctx, postToken(id), "", message)
	return nil
}

// OpenThread shows the thread's name under the post. Nobody can enter it.
func (t *Transcript) OpenThread(_ context.Context, _ game.ChannelID, _ game.ID, name string) error {
	t.add(Entry{Message: interaction.Message{Content: "🧵 " + name}, IsNote: true, Place: InServer})
	return nil
}

// SendDM adds a message to a player's DM.
func (t *Transcript) SendDM(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, error) {
	_, err := t.Post(ctx, game.ChannelID(user), nonce, message)
	return game.ChannelID(user), err
}

// Edit replaces the message that an interaction drew. One from before a restart is gone for good.
func (t *Transcript) Edit(_ context.Context, token, messageID string, message interaction.Message) (again bool, err error) {
	if messageID == followUp {
		token += followUp
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	at := slices.IndexFunc(t.entries, func(e *Entry) bool { return e.token == token })
	if at < 0 {
		return false, errNoSuchMessage
	}
	t.replace(t.entries[at], message)
	return false, nil
}

// FindPost finds nothing, because a post here is always confirmed.
func (*Transcript) FindPost(context.Context, game.ChannelID, time.Time) (id game.ID, certain bool, err error) {
	return 0, true, nil
}

// InServer is always true.
func (*Transcript) InServer(context.Context, game.GuildID) (bool, error) { return true, nil }

// HasLeft is never true.
func (*Transcript) HasLeft(context.Context, game.GuildID, game.UserID) (bool, error) {
	return false, nil
}

// Servers returns the one server.
func (t *Transcript) Servers(context.Context) ([]game.GuildID, error) {
	return []game.GuildID{guild}, nil
}

// The room accepts any role, and says in the server's channel who gets or loses one.

// CheckRole accepts it.
func (*Room) CheckRole(context.Context, game.GuildID, game.RoleID, game.UserID) error { return nil }

// GiveRole announces a new holder.
func (r *Room) GiveRole(ctx context.Context, grant news.Grant, _ string) error {
	return r.announce(ctx, "console.role_given", grant)
}

// TakeRole announces a former one.
func (r *Room) TakeRole(ctx context.Context, grant news.Grant, _ string) error {
	return r.announce(ctx, "console.role_taken", grant)
}

func (r *Room) announce(ctx context.Context, id string, grant news.Grant) error {
	player := []game.Entry{{Person: game.Person{ID: grant.Player}}}
	if err := r.store.Name(ctx, grant.Guild, player); err != nil {
		return err
	}
	name := cmp.Or(player[0].Name, r.printer.Text("common.somebody", nil))
	r.add(Entry{Message: interaction.Message{Content: r.printer.Text(id, render.Vars{"Name": name})}, IsNote: true, Place: InServer})
	return nil
}
