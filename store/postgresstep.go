package store

import (
	"cmp"
	"context"
	"errors"

	"clocksbot/internal/game"
)

var errNotPlain = errors.New("the step needs a transaction")

// saveStepAlone does what saveStep does for a plain step, if the game's row is still of version $7.
// It never waits for a locked game, so a frozen replica cannot use up the connections.
const saveStepAlone = `
	WITH unchanged AS (SELECT id FROM games WHERE id = $1 AND xmin::text = $7 FOR UPDATE SKIP LOCKED),
	step AS (
		INSERT INTO steps (game_id, interaction_id, seq, user_id, made_at)
		SELECT id, $2::bigint, $3::bigint, 0, $4::bigint FROM unchanged ON CONFLICT DO NOTHING RETURNING game_id)
	UPDATE games SET log = $5, acted_at = $4, channel_id = $6, last_step_id = $2, unshown = 0
	WHERE id = $1 AND EXISTS (SELECT 1 FROM step)`

// tryStep takes two round trips where a transaction takes five. If a failure hides
// that the step was saved, the transaction that follows takes it for a redelivery.
func (e postgresEngine) tryStep(ctx context.Context, id, interaction game.ID, rule func(game.Game) (game.Game, error)) (next game.Game, saved bool) {
	var version string
	err := e.run(ctx, func(db *session) error {
		var g game.Game
		found, err := db.get(`SELECT `+gameSelection+`, xmin::text FROM games WHERE id = $1`, args{id}, append(gameFields(&g), &version)...)
		if err != nil || !found || !hasPlainSteps(g.Kind()) {
			return cmp.Or(err, errNotPlain)
		}
		if next, err = rule(g.Replayed()); err != nil {
			return err
		}
		if _, over := next.Ending(next.ActedAt); over || len(next.Log) == len(g.Log) {
			return errNotPlain
		}
		return nil
	})
	if err != nil {
		return next, false
	}
	var rows int64
	err = e.run(ctx, func(db *session) (err error) {
		rows, err = db.change(saveStepAlone, id, interaction, len(next.Log)-1, next.ActedAt, next.Log, next.Channel, version)
		return err
	})
	return next, err == nil && rows > 0
}

// hasPlainSteps reports whether a step that does not end the game changes nothing but its log.
func hasPlainSteps(k game.Kind) bool { return !k.Shared && !k.Rated && !k.TimedByPresses }
