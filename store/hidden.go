package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"clocksbot/internal/game"
)

// onShow selects the members m whom their server may list.
const onShow = `m.hidden = 0 AND m.departed = 0`

// hiddenMark recognises a player in one server without naming them. It differs in every server.
func hiddenMark(guild game.GuildID, player game.UserID) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "hidden %d %d", guild, player))
	return hex.EncodeToString(digest[:])
}

// SetHidden takes a player off a server's leaderboards and posts, or puts them back.
// They need not have played yet, and deleting their data does not undo it.
func (s *Store) SetHidden(ctx context.Context, guild game.GuildID, player game.UserID, hidden bool) error {
	mark := `DELETE FROM hidden_marks WHERE guild_id = $1 AND digest = $2`
	if hidden {
		mark = `INSERT INTO hidden_marks (guild_id, digest) VALUES ($1, $2) ON CONFLICT DO NOTHING`
	}
	return s.write(ctx, "hide member", func(db *session) error {
		if _, err := lockServer(db, guild); err != nil {
			return err
		}
		if err := db.exec(mark, guild, hiddenMark(guild, player)); err != nil {
			return err
		}
		return db.exec(`UPDATE members SET hidden = $3 WHERE guild_id = $1 AND user_id = $2`, guild, player, hidden)
	})
}

// IsHidden reports whether a server has hidden one of its members.
func (s *Store) IsHidden(ctx context.Context, guild game.GuildID, player game.UserID) (hidden bool, err error) {
	err = s.read(ctx, "load hidden", func(db *session) error {
		_, err := db.get(`SELECT hidden FROM members WHERE guild_id = $1 AND user_id = $2`, args{guild, player}, &hidden)
		return err
	})
	return hidden, err
}
