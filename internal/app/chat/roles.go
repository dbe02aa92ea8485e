package chat

import (
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/render"
	"clocksbot/store"
)

// Roles stands in for Discord's roles. It accepts any role, and says in the server's channel who gets or loses one.
type Roles struct {
	Transcript *Transcript
	Store      *store.Store
	Printer    *render.Printer
}

// CheckRole implements [news.Roles].
func (Roles) CheckRole(context.Context, game.GuildID, game.RoleID, game.UserID) error { return nil }

// HasRole implements [news.Roles]. Only the bot gives roles here, so its own record says who has one.
func (r Roles) HasRole(ctx context.Context, grant news.Grant) (bool, error) {
	given, err := r.Store.GrantsTo(ctx, grant.Player)
	return slices.ContainsFunc(given, grant.IsSameAs), err
}

// GiveRole implements [news.Roles].
func (r Roles) GiveRole(ctx context.Context, grant news.Grant) error {
	return r.announce(ctx, "console.role_given", grant)
}

// TakeRole implements [news.Roles].
func (r Roles) TakeRole(ctx context.Context, grant news.Grant) error {
	return r.announce(ctx, "console.role_taken", grant)
}

func (r Roles) announce(ctx context.Context, id string, grant news.Grant) error {
	player := []game.Entry{{Person: game.Person{ID: grant.Player}}}
	if err := r.Store.Name(ctx, grant.Guild, player); err != nil {
		return err
	}
	r.Transcript.add(Entry{Message: interaction.Message{Content: r.Printer.Text(id, render.Vars{"Name": player[0].Name})}, IsNote: true, Place: InServer})
	return nil
}
