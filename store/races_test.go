package store_test

import (
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
)

// Versions of a message can reach Discord in one order, and be reported to the store in another.
func TestACardIsDueWheneverAnOlderPictureMayBeOnTop(t *testing.T) {
	t.Parallel()
	ctx, now := t.Context(), noon
	s := storetest.Open(t, storetest.Location(t))
	race, err := s.CreateRace(ctx, game.Deal{Board: solver.Sample}.NewRace(game.Origin{ID: 1, Owner: 1, StartedAt: now}, game.Easy), live.Address{Token: "first"})
	check(t, err)
	join := func(player game.UserID) game.Race {
		joined, err := s.UpdateRace(ctx, race.ID, func(r game.Race) (game.Race, error) {
			return r.Join(game.Origin{ID: game.ID(player), Owner: player, StartedAt: now}, "")
		})
		check(t, err)
		return joined
	}
	shown := func(r game.Race, token string) {
		check(t, s.MessageShown(ctx, live.OfRace(r, now), live.Address{Token: token}))
	}
	claim := func(when string, due bool) (game.Race, live.Address) {
		t.Helper()
		m, claimed, err := s.ClaimMessage(ctx, live.Subject{Topic: live.Race, ID: race.ID}, now, now)
		if err != nil || claimed != due {
			t.Fatalf("%s: got %+v, %v; want due to be %v", when, m, err, due)
		}
		r, err := s.Race(ctx, race.ID)
		check(t, err)
		return r, m.Address
	}
	drawn := func(r game.Race, card live.Address) {
		stamp := live.OfRace(r, now)
		_, err := s.UpdateMessage(ctx, stamp.Subject, func(m live.Message) live.Message { return m.Edited(stamp, card, now) })
		check(t, err)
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
	drawn(edited, card)
	shown(during, "e")
	edited, card = claim("after a join during an edit", true)

	drawn(edited, card)
	claim("after an undisturbed edit", false)
}
