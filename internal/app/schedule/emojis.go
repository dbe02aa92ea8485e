package schedule

import (
	"context"
	"slices"
	"time"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
)

const (
	// uploadGap keeps uploads within what the daily posts leave of the global rate limit.
	uploadGap     = 250 * time.Millisecond
	uploadTimeout = 10 * time.Second
	// uploadLease is longer than an upload can take, so that no other process lists the emojis while one is being uploaded.
	uploadLease = 3 * uploadTimeout

	// emojiRest is the pause between two checks of the emojis. It doubles with each failure in a row, up to emojiRecheck.
	emojiRest = 5 * time.Second
	// emojiRecheck is how often the bot checks for a deleted emoji when nothing has gone wrong.
	emojiRecheck = 10 * time.Minute
)

var emojiCount = len(draw.EmojiNames())

// An EmojiHost keeps the application's emojis. When a call fails, wait is how long
// the host asked to be left alone, or zero.
type EmojiHost interface {
	// Assets has the emojis that are believed to be there, or none while Classic lacks one.
	Assets() interaction.Assets
	// MissingEmojis asks which are not there, and brings Assets up to date.
	MissingEmojis(ctx context.Context) (missing []string, wait time.Duration, err error)
	// UploadEmoji may have taken effect although it failed.
	UploadEmoji(ctx context.Context, name string, png []byte) (wait time.Duration, err error)
}

// emojiTimes say when the emojis are next checked.
type emojiTimes struct {
	notBefore time.Time
	recheck   time.Time
	backoff   time.Duration
}

// SyncEmojis uploads the emojis that are missing, or looks whether the process
// that is uploading them has finished. It must not be called concurrently.
func (s *Scheduler) SyncEmojis(ctx context.Context) error {
	if s.Emojis == nil || s.Now().Before(s.emojis.notBefore) || len(s.Emojis.Assets().Emojis) == emojiCount && s.Now().Before(s.emojis.recheck) {
		return nil
	}
	wait, err := s.completeEmojis(ctx)
	if err != nil && wait == 0 {
		s.emojis.backoff = min(max(2*s.emojis.backoff, emojiRest), emojiRecheck)
		s.emojis.notBefore = s.Now().Add(s.emojis.backoff)
		return err
	}
	if wait > 0 { // A rate limit is to be expected.
		s.Log.Info("waiting to go on with the emojis", "retry_in", wait, "error", err)
		s.emojis.notBefore = s.Now().Add(wait)
		return nil
	}
	s.emojis = emojiTimes{notBefore: s.Now().Add(emojiRest), recheck: s.Now().Add(emojiRecheck)}
	return nil
}

// completeEmojis uploads the missing emojis. It stops at the first failure, because that
// upload may have succeeded and only a new listing can tell.
func (s *Scheduler) completeEmojis(ctx context.Context) (wait time.Duration, err error) {
	missing, wait, err := s.Emojis.MissingEmojis(ctx)
	if len(missing) == 0 {
		return wait, err
	}
	if held, err := s.leaseUploads(ctx, 0); !held {
		return 0, err
	}
	// List again, because the process that had the lease before may have uploaded more.
	leased := s.Now()
	if missing, wait, err = s.Emojis.MissingEmojis(ctx); len(missing) == 0 {
		return wait, err
	}
	s.Log.Info("uploading emojis; until then, some clocks and keys are shown as text", "missing", len(missing))
	for _, name := range missing {
		// Classic's emojis come first, and a listing puts them to use while the rest are uploaded.
		if s.Emojis.Assets().Emojis == nil && !slices.Contains(draw.ClassicEmojiNames(), name) {
			if _, wait, err := s.Emojis.MissingEmojis(ctx); err != nil {
				return wait, err
			}
		}
		png, renewed := draw.PNG(draw.Emoji(name)), s.Now()
		// If the lease ran out, another process may have uploaded emojis meanwhile.
		if held, err := s.leaseUploads(ctx, 0); !held || s.Now().Sub(leased) >= uploadLease {
			return 0, err
		}
		leased = renewed
		if wait, err := s.upload(ctx, name, png); err != nil {
			return wait, err
		}
		s.Sleep(uploadGap)
	}
	_, wait, err = s.Emojis.MissingEmojis(ctx)
	return wait, err
}

// upload uploads one emoji. After a rate limit it keeps the lease for that long, so that other processes wait too.
func (s *Scheduler) upload(ctx context.Context, name string, png []byte) (wait time.Duration, err error) {
	attempt, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	if wait, err = s.Emojis.UploadEmoji(attempt, name, png); wait > 0 {
		_, _ = s.leaseUploads(ctx, wait) // At worst, another process is told to wait as well.
	}
	return wait, err
}

func (s *Scheduler) leaseUploads(ctx context.Context, extra time.Duration) (held bool, err error) {
	now, _ := s.CheckedNow(ctx) // All replicas have much the same guess at the time, whatever their clocks say.
	return s.Store.Lease(ctx, "emojis", s.name, now, now.Add(uploadLease+extra))
}
