package news

import (
	"cmp"
	"time"

	"clocksbot/internal/game"
)

const (
	// UsualTime is the time of the daily post where nobody has chosen one.
	UsualTime game.TimeOfDay = 9 * 60
	// queueTime is how long a post may wait behind others. One that falls due just before midnight is still sent that much later.
	queueTime = 2 * time.Minute
	// countRest is the least time between two edits of a post's count.
	countRest = 5 * time.Minute
)

// A Server is one server's settings, and what the bot has done there.
type Server struct {
	ID   game.GuildID
	Zone game.Zone

	Plan
	WasOn bool // the post has been turned on at some time
	Post  Daily
	Sent  Sent
	Role  Role

	// These are the causes of the latest failures, which the admin is told of.
	PostFailure, EditFailure, ThreadFailure Cause
	PostFailedAt                            time.Time
}

// A Plan is what an admin chooses about the post, beside its time.
type Plan struct {
	Channel     game.ChannelID // zero while the post is off
	InThread    bool           // the channel is a thread
	Locale      string
	Ping        game.RoleID // or zero
	OpensThread bool
}

// Sent describes the latest post that Discord confirmed.
type Sent struct {
	Day, Previous game.Puzzle // its date, and that of the post before it
	Channel       game.ChannelID
	Message       game.ID // zero if it is gone
	ThreadOwed    bool
	Digest        int64     // of what the message shows, or zero if that is not known
	CountedAt     time.Time // when its count was last edited
}

// TurnOn turns the post on, from the next time that the clock shows at.
func (s Server) TurnOn(plan Plan, at game.TimeOfDay, now time.Time) Server {
	s = s.TurnOff()
	s.Plan, s.WasOn, s.Post.Time = plan, true, at
	s.Post = s.Post.planned(s.Zone, now)
	return s
}

// TurnOff turns the post off. The champions' role goes on.
func (s Server) TurnOff() Server {
	s.Plan, s.Post.NextAt = Plan{Locale: s.Locale}, time.Time{}
	s.PostFailure, s.EditFailure, s.ThreadFailure = None, None, None
	return s
}

// MoveTo returns the server in another zone.
func (s Server) MoveTo(z game.Zone, now time.Time) Server {
	s.Zone, s.Post = z, s.Post.moved(z, now)
	return s
}

// NextPostAt returns the first posting time after now.
func (s Server) NextPostAt(now time.Time) time.Time { return s.Post.planned(s.Zone, now).NextAt }

// OwedPost returns the post that should be sent now, if any. A post is owed until its day ends.
func (s Server) OwedPost(now time.Time) (Owed, bool) {
	o, owed := s.Post.owed(s.Zone, now)
	return o, owed && (o.Day == game.PuzzleAt(now, s.Zone) || now.Sub(o.DueAt) < queueTime)
}

// SkipPost moves on to the next post, once the time for one that is no longer owed has come.
func (s Server) SkipPost(now time.Time) Server {
	if _, owed := s.OwedPost(now); owed || !s.Post.IsDue(now) {
		return s
	}
	if s.Post.latest(s.Zone, now) > s.Post.Last {
		return s.PostFailed(Failure{Cause: Missed}, now)
	}
	s.Post = s.Post.planned(s.Zone, now)
	return s
}

// PostFailed records a failed attempt. After a refusal that lasts, the next attempt is the next day's post.
func (s Server) PostFailed(f Failure, now time.Time) Server {
	if !s.Post.IsDue(now) { // An admin has changed the schedule meanwhile.
		return s
	}
	s.PostFailure, s.PostFailedAt = f.Cause, now
	if s.Sent.Day == 0 { // The champions that a server's very first post was to announce pass to the next.
		s.Sent.Previous = cmp.Or(s.Sent.Previous, s.Post.latest(s.Zone, s.Post.NextAt)-1)
	}
	if f.Lasts() {
		s.Post = s.Post.planned(s.Zone, now)
	}
	return s
}

// Posted records a post that Discord has confirmed.
func (s Server) Posted(sent Sent, now time.Time) Server {
	sent.Previous, sent.ThreadOwed = s.postBefore(sent.Day), s.OpensThread
	s.Sent, s.Post = sent, s.Post.confirmed(sent.Day, s.Zone, now)
	s.PostFailure, s.EditFailure = None, None
	return s
}

// Announces lists the contests whose champions lead the post of a day. Each belongs to the first confirmed post after its end.
func (s Server) Announces(day game.Puzzle) (contests []Contest) {
	for _, view := range []game.View{game.ViewMonth, game.ViewWeek} {
		if s.postBefore(day) < view.Since(day) {
			contests = append(contests, ContestBefore(s.ID, view, day))
		}
	}
	return contests
}

// postBefore returns the date of the last post before a day. If there was none, it returns the day before.
func (s Server) postBefore(day game.Puzzle) game.Puzzle {
	for _, sent := range []game.Puzzle{s.Sent.Day, s.Sent.Previous} {
		if 0 < sent && sent < day {
			return sent
		}
	}
	return day - 1
}

// HasRecentPost reports whether the latest post is still kept up to date. One from before yesterday is left alone.
func (s Server) HasRecentPost(now time.Time) bool {
	return s.Sent.Message != 0 && game.PuzzleAt(now, s.Zone) <= s.Sent.Day+1
}

// NextCountAt returns the earliest time for another edit of the latest post's count.
func (s Server) NextCountAt() time.Time { return s.Sent.CountedAt.Add(countRest) }
