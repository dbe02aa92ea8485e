package store_test

import (
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
	"clocksbot/store"
)

// Versions of a message can reach Discord in one order, and be reported to the store in another.
func TestACardIsDueWheneverAnOlderPictureMayBeOnTop(t *testing.T) {
	t.Parallel()
	ctx, now := t.Context(), noon
	s := storetest.Open(t, storetest.Location(t))
	race, err := s.CreateRace(ctx, game.NewRace(game.Origin{ID: 1, Owner: 1, StartedAt: now}, game.Easy, solver.Sample), store.Card{Token: "first"})
	check(t, err)
	join := func(player game.UserID) game.Race {
		joined, err := s.UpdateRace(ctx, race.ID, func(r game.Race) (game.Race, error) {
			return r.Join(game.Origin{ID: game.ID(player), Owner: player, StartedAt: now}, "")
		})
		check(t, err)
		return joined
	}
	shown := func(r game.Race, token string) { check(t, s.CardShown(ctx, r, store.Card{Token: token}, now)) }
	claim := func(when string, due bool) (game.Race, store.Card) {
		t.Helper()
		r, card, err := s.ClaimCard(ctx, race.ID, now, now)
		if err != nil || (card.Token != "") != due {
			t.Fatalf("%s: got %+v, %v; want due to be %v", when, card, err, due)
		}
		return r, card
	}

	shown(race, "first")
	shown(join(2), "a")
	shown(join(3), "b")
	claim("after joins in turn", false)

	older, newer := join(4), join(5)
	shown(older, "c")
	shown(newer, "d")
	edited, card := claim("after two joins at once", true)

	during := join(6)
	check(t, s.CardDrawn(ctx, edited, card, now, now))
	shown(during, "e")
	edited, card = claim("after a join during an edit", true)

	check(t, s.CardDrawn(ctx, edited, card, now, now))
	claim("after an undisturbed edit", false)
}
