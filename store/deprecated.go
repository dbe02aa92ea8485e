package store

import (
	"bytes"
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/internal/news"
	"clocksbot/solver"
	"clocksbot/store/internal/sqldb"
)

// The bot no longer uses these methods. They stay because released versions had them.

// CardShown is [Store.MessageShown] for r's card as of drawnAt.
func (s *Store) CardShown(ctx context.Context, r game.Race, card Card, drawnAt time.Time) error {
	return s.MessageShown(ctx, live.OfRace(r, drawnAt), live.Address(card))
}

// DueCards lists the races among [Store.DueMessages].
func (s *Store) DueCards(ctx context.Context, now time.Time) (ids []game.ID, err error) {
	due, err := s.DueMessages(ctx, now)
	for _, subject := range due {
		if subject.Topic == live.Race {
			ids = append(ids, subject.ID)
		}
	}
	return ids, err
}

// ClaimCard is [Store.ClaimMessage] for a race. The Card is zero if it is not due any more.
func (s *Store) ClaimCard(ctx context.Context, id game.ID, now, until time.Time) (r game.Race, card Card, err error) {
	m, claimed, err := s.ClaimMessage(ctx, live.Subject{Topic: live.Race, ID: id}, now, until)
	if !claimed {
		return r, card, err
	}
	r, err = s.Race(ctx, id)
	return r, Card(m.Address), err
}

// CardDrawn ends a claim: the card shows r as of drawnAt, and rests until next.
func (s *Store) CardDrawn(ctx context.Context, r game.Race, card Card, drawnAt, next time.Time) error {
	stamp := live.OfRace(r, drawnAt)
	_, err := s.UpdateMessage(ctx, stamp.Subject, func(m live.Message) live.Message { return m.Edited(stamp, live.Address(card), next) })
	return err
}

// DailyGame is [Store.DailyGameIn] for the classic daily.
func (s *Store) DailyGame(ctx context.Context, player game.UserID, puzzle game.Puzzle) (game.Game, error) {
	return s.DailyGameIn(ctx, game.Classic, player, puzzle)
}

// Steps returns the length of a game's log: zero if the game is gone.
func (s *Store) Steps(ctx context.Context, id game.ID) (steps int, err error) {
	err = s.read(ctx, "count steps", func(db *sqldb.Session) error {
		_, err := db.Get(`SELECT LENGTH(log) FROM games WHERE id = $1`, sqldb.Args{id}, &steps)
		return err
	})
	return steps, err
}

// UpdatePlayer is [Store.UpdatePlayerIn] for the classic daily.
func (s *Store) UpdatePlayer(ctx context.Context, id game.UserID, now time.Time,
	rule func(game.Player) (game.Player, []game.Game, error),
) (game.Player, []game.Game, error) {
	return s.UpdatePlayerIn(ctx, []game.Variant{game.Classic}, id, now, rule)
}

// Leaderboard returns every entry of the classic daily's [Store.Standings], with periods around the puzzle today.
func (s *Store) Leaderboard(ctx context.Context, guild game.GuildID, view game.View, today game.Puzzle, now time.Time) ([]game.Entry, error) {
	standings, err := s.Standings(ctx, game.Ranking{Guild: guild, View: view, Day: today}, now)
	if err != nil {
		return nil, err
	}
	entries := standings.Entries(0, len(standings))
	return entries, s.Name(ctx, guild, entries)
}

// UpdateServer is [Store.UpdateNews] for a rule that leaves the state of the news alone.
func (s *Store) UpdateServer(ctx context.Context, id game.GuildID, rule func(game.Server) game.Server) (game.Server, error) {
	after, err := s.UpdateNews(ctx, id, func(server news.Server) news.Server {
		server.Server = rule(server.Server)
		return server
	})
	return after.Server, err
}

// ExportPlayer returns what [Store.WriteExport] writes.
func (s *Store) ExportPlayer(ctx context.Context, id game.UserID) ([]byte, error) {
	var data bytes.Buffer
	if err := s.WriteExport(ctx, &data, id); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// RacesOn returns the races, in any server, that are on a board and may still be open.
//
// Deprecated: Use [Store.RacesSpoiledBy].
func (s *Store) RacesOn(ctx context.Context, board solver.Board) ([]game.Race, error) {
	return s.unsettledRaces(ctx, board, false, func(game.Deal) bool { return true })
}
