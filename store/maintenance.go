package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/engines"
	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
	"clocksbot/store/internal/transfer"
)

// A Progress is told, often, how many rows of how many have been copied. It may be nil.
type Progress func(done, total int64)

// Copy copies one moment of the store at from, of any released format, into the
// empty store at to, and migrates it there. Either may be a file or PostgreSQL. It
// reads the copy back and compares it before committing, so the target ends up
// whole or as it was. The source is only read, and may be in a read-only folder.
func Copy(ctx context.Context, from, to string, progress Progress) error {
	return transfer.Copy(ctx, from, to, progress, func(db *sqldb.Session) error {
		return migrate(db, func(int) error { return nil })
	})
}

// Backup writes one moment of the store at from, of either kind, to a new data
// file of the same format, which the version that wrote the store can still open.
// The bot may be running. It never overwrites, and leaves no file if it fails.
// The file gets its name only once it is verified and on disk.
func Backup(ctx context.Context, from, file string, progress Progress) error {
	return transfer.Backup(ctx, from, file, progress)
}

// PartialMark follows a file's name in the temporary name under which [Backup] and [Restore]
// write it. A process that is killed leaves such a file behind.
const PartialMark = sqlite.PartialMark

// Restore checks a backup of any released format, and puts it in place of the data file at
// to, without migrating it. It keeps the old data file under a name that has the time in
// it, and returns that name, or "" if there was no file. It refuses while the data file is
// open. Wherever it is interrupted, the data file is either the old one or the new one.
func Restore(ctx context.Context, backup, to string, now time.Time) (kept string, err error) {
	return sqlite.Restore(ctx, to, now, func(staged string) error { return sqlite.CopyFile(ctx, backup, staged) })
}

// RestoreFrom is [Restore] for a backup that is read from a stream.
func RestoreFrom(ctx context.Context, backup io.Reader, to string, now time.Time) (kept string, err error) {
	return sqlite.Restore(ctx, to, now, func(staged string) error { return sqlite.CopyStream(backup, staged) })
}

// CheckBackup reads all of a backup, and says why it could not be restored.
func CheckBackup(ctx context.Context, file string) error { return sqlite.CheckBackup(ctx, file) }

// Count returns the numbers of players and of daily results in a data file of any released format.
func Count(ctx context.Context, file string) (players, results int64, err error) {
	return sqlite.Count(ctx, file)
}

// IDOf returns the id of a data file, or zero if that cannot be read.
func IDOf(ctx context.Context, file string) ID { return sqlite.IDOf(ctx, file) }

// IsBlank reports whether [Open] would make a new, empty data file at a location.
func IsBlank(ctx context.Context, location string) bool {
	return IsFile(location) && sqlite.IsBlank(ctx, location)
}

// A Condition is what [Examine] found.
type Condition struct {
	Missing     bool // the next start creates the store
	Outdated    bool // the next start migrates it
	Served      bool // a real bot has used it, and not only `bot try`
	FailedPosts []game.GuildID
}

// Examine reports why [Open] would fail, reading all of a data file. It creates and changes nothing.
func Examine(ctx context.Context, location string) (Condition, error) {
	var condition Condition
	from, err := engines.OpenSnapshot(ctx, location)
	switch {
	case errors.Is(err, sqlite.ErrNoFile), errors.Is(err, schema.ErrNoData):
		condition.Missing = true
	case err != nil:
		return condition, err
	default:
		defer from.Close()
		condition.Outdated = from.Format < schema.Latest()
		if condition.Served, err = wasServed(from); err != nil {
			return condition, err
		}
		condition.FailedPosts, err = sqldb.List[game.GuildID](from.Session,
			`SELECT guild_id FROM servers WHERE post_channel_id <> 0 AND post_failure <> '' AND left_at = 0 ORDER BY guild_id`)
		if err != nil {
			return condition, err
		}
	}
	if postgres.IsURL(location) {
		return condition, nil
	}
	return condition, sqlite.CheckWritable(location)
}

// TryWrite commits a write that leaves no row behind. It needs more room than a
// press does, so that it fails on a disk that is too full to play on.
func (s *Store) TryWrite(ctx context.Context) error {
	job := "trial " + rand.Text() // Replicas must not wait for each other's row.
	return s.write(ctx, "try a write", func(db *sqldb.Session) error {
		if err := db.Exec(`INSERT INTO leases (job, holder, expires_at) VALUES ($1, $2, 0)`, job, strings.Repeat("-", 64<<10)); err != nil {
			return err
		}
		return db.Exec(`DELETE FROM leases WHERE job = $1`, job)
	})
}
