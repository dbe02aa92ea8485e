package game

import (
	"time"
)

const (
	// PostTimeout bounds one attempt to send a daily post.
	PostTimeout = 10 * time.Second
	// postLease is how long one attempt may take before its process is assumed to have died.
	postLease = PostTimeout + 5*time.Second
	// postRetry is the pause after an attempt whose outcome is unknown.
	postRetry = 5 * time.Second
	// postWindow is how long an unconfirmed post is retried. It is shorter than the time for which Discord remembers a nonce.
	postWindow = 2 * time.Minute
	// unsentRetry is the pause after an attempt that certainly failed.
	unsentRetry = 30 * time.Second
	// PostHorizon is the furthest ahead that a next post can be, whatever the zone and
	// time. A post that is due later was planned by a wrong clock.
	PostHorizon = 4 * 24 * time.Hour
)

// A Server is one Discord server's settings.
type Server struct {
	ID   GuildID
	Zone Zone
	Post Post
}

// A Post is the state of a server's daily post.
type Post struct {
	Channel ChannelID // zero while the post is off
	Time    TimeOfDay
	Locale  string
	Role    RoleID // the one that it pings, or zero

	DueAt     time.Time // when there is next something to do; zero while off or paused
	Claimed   Puzzle    // the latest date that was sent, or may have been
	ClaimedAt time.Time // zero once that date's outcome is settled

	Failure  PostOutcome // of the latest post, or Delivered
	FailedAt time.Time
	Doubt    Doubt
}

// A PostOutcome is how sending a daily post went. The values are stored.
type PostOutcome string

// The outcomes.
const (
	Delivered      PostOutcome = ""
	Unconfirmed    PostOutcome = "unconfirmed" // it may or may not have arrived
	Unsent         PostOutcome = "unsent"      // it did not arrive, and is tried again that day
	Doubtful       PostOutcome = "doubtful"    // it is tried again like Unsent, but see [Doubt]
	Missed         PostOutcome = "missed"      // its day ended first
	Rejected       PostOutcome = "rejected"    // for a reason that is not the channel's
	ChannelGone    PostOutcome = "channel_gone"
	NoPermission   PostOutcome = "no_permission"
	Archived       PostOutcome = "archived" // the thread is locked
	DMsClosed      PostOutcome = "dms_closed"
	NoSharedServer PostOutcome = "no_shared_server" // so a direct message cannot be sent
)

// Paused reports whether the post waits for an admin to mend its channel.
func (p Post) Paused() bool { return p.Channel != 0 && p.DueAt.IsZero() }

// Schedule turns the post on. The first post is at the next occurrence of the time at.
func (s Server) Schedule(channel ChannelID, at TimeOfDay, locale string, now time.Time) Server {
	s.Post = Post{Channel: channel, Time: at, Locale: locale, Claimed: s.Post.Claimed}
	s.Post.DueAt = s.NextPostAt(now)
	return s.withoutFuture(now)
}

// withoutFuture discards a plan that was made while the clock was ahead. Posting resumes at the
// next posting time, because today's post may already have been sent.
func (s Server) withoutFuture(now time.Time) Server {
	if p := s.Post; p.DueAt.After(now.Add(PostHorizon)) {
		s.Post = Post{Channel: p.Channel, Time: p.Time, Locale: p.Locale, Role: p.Role, Claimed: min(p.Claimed, PuzzleAt(now, s.Zone)-1)}
		s.Post.DueAt = s.NextPostAt(now)
	}
	return s
}

// StopPosting turns the post off. The claimed date stays, so that turning it on
// again cannot post that date twice.
func (s Server) StopPosting() Server {
	s.Post = Post{Claimed: s.Post.Claimed}
	return s
}

// MoveTo returns the server in zone z, with its next post moved along.
func (s Server) MoveTo(z Zone, now time.Time) Server {
	s.Zone = z
	if s.Post.DueAt.After(now) && s.Post.ClaimedAt.IsZero() && s.Post.Failure != Unsent {
		s.Post.DueAt = s.NextPostAt(now)
	}
	return s
}

// UsualPostTime is the time of the daily post where nobody has chosen one.
const UsualPostTime TimeOfDay = 9 * 60

// NewsAt returns when a day's post is due, or would be if the post were on.
func (s Server) NewsAt(day Puzzle) time.Time {
	if s.Post.Channel == 0 {
		return UsualPostTime.on(day, s.Zone)
	}
	return s.Post.Time.on(day, s.Zone)
}

// NextPostAt returns the first posting time after now on a date not yet claimed.
func (s Server) NextPostAt(now time.Time) time.Time {
	for day := max(PuzzleAt(now, s.Zone), s.Post.Claimed+1); ; day++ {
		if at := s.Post.Time.on(day, s.Zone); at.After(now) {
			return at
		}
	}
}

// ClaimPost reports whether the caller should now send the post of the date
// Post.Claimed. The returned server must be stored first.
func (s Server) ClaimPost(now time.Time) (Server, bool) {
	s = s.withoutFuture(now)
	if s.Post.DueAt.IsZero() || s.Post.DueAt.After(now) {
		return s, false
	}
	if !s.Post.ClaimedAt.IsZero() && now.Sub(s.Post.ClaimedAt) >= postWindow {
		s.Post.ClaimedAt, s.Post.Failure, s.Post.FailedAt = time.Time{}, Unconfirmed, now
	}
	if s.Post.ClaimedAt.IsZero() {
		day, owed := s.owedPost(now)
		if due := s.lastPostingDay(s.Post.DueAt); due > s.Post.Claimed && (!owed || due < day) {
			s.Post.Failure, s.Post.FailedAt = Missed, now
		}
		if !owed {
			s.Post.DueAt = s.NextPostAt(now)
			return s, false
		}
		s.Post.Claimed, s.Post.ClaimedAt = day, now
		s.Post.Doubt = s.Post.Doubt.unlessBefore(s.Post.Time.on(day, s.Zone))
	}
	s.Post.DueAt = now.Add(postLease)
	return s, true
}

// lastPostingDay returns the latest date whose posting time had come by then.
func (s Server) lastPostingDay(by time.Time) Puzzle {
	day := PuzzleAt(by, s.Zone)
	if by.Before(s.Post.Time.on(day, s.Zone)) {
		day--
	}
	return day
}

// owedPost returns the date whose post should be sent now, if any. A late post is sent only
// on its own day, or just after midnight if the queue delayed it.
func (s Server) owedPost(now time.Time) (Puzzle, bool) {
	day := PuzzleAt(now, s.Zone)
	if now.Before(s.Post.Time.on(day, s.Zone)) && now.Sub(s.Post.Time.on(day-1, s.Zone)) < postWindow {
		day--
	}
	return day, day > s.Post.Claimed && !now.Before(s.Post.Time.on(day, s.Zone))
}

// SettlePost records the outcome of an attempt at the post of the given date.
func (s Server) SettlePost(day Puzzle, outcome PostOutcome, now time.Time) Server {
	if s.Post.Claimed != day || s.Post.ClaimedAt.IsZero() {
		return s // An admin or another process got there first.
	}
	// Release the date only if this was the first attempt, because an earlier attempt may have arrived.
	if first := s.Post.DueAt.Equal(s.Post.ClaimedAt.Add(postLease)); outcome == Unsent && first {
		s.Post.Claimed, s.Post.ClaimedAt, s.Post.DueAt = day-1, time.Time{}, now.Add(unsentRetry)
		s.Post.Failure, s.Post.FailedAt = Unsent, now
		return s
	}
	if outcome == Unconfirmed || outcome == Unsent {
		s.Post.DueAt = now.Add(postRetry)
		return s
	}
	s.Post.ClaimedAt, s.Post.Failure, s.Post.FailedAt = time.Time{}, outcome, now
	if outcome == Delivered || outcome == Rejected {
		s.Post.DueAt = s.NextPostAt(now)
	} else {
		s.Post.DueAt = time.Time{}
	}
	return s
}
