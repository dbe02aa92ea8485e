package news

import (
	"time"

	"clocksbot/internal/game"
)

const (
	// editRest is the least time between two edits of a post.
	editRest = 5 * time.Minute
	// followUpRetry is the pause after an edit or a thread that Discord did not answer.
	followUpRetry = 30 * time.Second
)

// A Server is a server's zone and schedule, with the state of its news.
type Server struct {
	game.Server
	State
}

// A State is what the bot remembers about a server's news, beside the schedule in [game.Post].
type State struct {
	WasOn       bool // the post has been turned on at some time
	InThread    bool // the post's channel is a thread
	OpensThread bool // each post gets a thread

	Sent                        Sent
	CountTrouble, ThreadTrouble Trouble
	Role                        Role
}

// Sent describes the latest post.
type Sent struct {
	Day, Previous game.Puzzle // its date, and that of the post before it
	Channel       game.ChannelID
	Message       game.ID // zero if it is unknown, or is no longer kept up to date

	ThreadOwed bool
	Revision   int       // see [Post.Revision]
	RestsUntil time.Time // nothing more is done to it before this
}

// A Plan is what an admin chooses about the post.
type Plan struct {
	Channel     game.ChannelID
	Time        game.TimeOfDay
	Locale      string
	Ping        game.RoleID
	OpensThread bool

	InThread     bool // the channel is a thread
	LacksThreads bool // the bot may not open threads there
}

// NeverSetUp reports whether nobody has ever turned the post on.
func (s Server) NeverSetUp() bool { return !s.WasOn && s.Post.Channel == 0 && s.Post.Claimed == 0 }

// TurnOn turns the post on. A missing permission for threads is noted, and does not stop the post.
func (s Server) TurnOn(plan Plan, now time.Time) Server {
	s.Server = s.Schedule(plan.Channel, plan.Time, plan.Locale, now)
	s.Post.Role, s.WasOn, s.InThread, s.OpensThread = plan.Ping, true, plan.InThread, plan.OpensThread
	if s.ThreadTrouble = None; plan.OpensThread && plan.LacksThreads {
		s.ThreadTrouble = Denied
	}
	return s.withRoleReplanned(now)
}

// TurnOff turns the post off. The latest post is left alone from then on, and the champions' role goes on.
func (s Server) TurnOff() Server {
	s.State = State{WasOn: !s.NeverSetUp(), Sent: Sent{Day: s.Sent.Day, Previous: s.Sent.Previous}, Role: s.Role}
	s.Server = s.StopPosting()
	return s
}

// MoveTo returns the server in another zone.
func (s Server) MoveTo(z game.Zone, now time.Time) Server {
	s.Server = s.Server.MoveTo(z, now)
	return s.withRoleReplanned(now)
}

// Announces lists the contests whose champions lead the post of a day. Each belongs to the first post
// after its end, so it is announced once even if Monday, or the first of the month, had no post.
func (s Server) Announces(day game.Puzzle) (contests []Contest) {
	previous := s.postBefore(day)
	if previous == 0 {
		previous = day - 1
	}
	for _, view := range []game.View{game.ViewMonth, game.ViewWeek} {
		if previous < view.Since(day) {
			contests = append(contests, ContestBefore(s.ID, view, day))
		}
	}
	return contests
}

// postBefore returns the date of the last post before a day, or zero if that is not known.
func (s Server) postBefore(day game.Puzzle) game.Puzzle {
	for _, sent := range []game.Puzzle{s.Sent.Day, s.Sent.Previous} {
		if sent < day {
			return sent
		}
	}
	return 0
}

// Posted records a post that has arrived, or may have. In that case message is zero.
func (s Server) Posted(post Post, channel game.ChannelID, message game.ID) Server {
	s.Sent = Sent{Day: post.Day, Previous: s.postBefore(post.Day), Channel: channel, Message: message, ThreadOwed: s.OpensThread, Revision: post.Revision()}
	s.CountTrouble = None
	return s
}

// ClaimFollowUp reports whether the caller should now open the post's thread, or else edit its count.
// The returned server must be stored first. A post from before yesterday is left alone.
func (s Server) ClaimFollowUp(now time.Time) (Server, bool) {
	if game.PuzzleAt(now, s.Zone) > s.Sent.Day+1 {
		s.Sent.Message = 0
	}
	if s.Sent.Message == 0 || now.Before(s.Sent.RestsUntil) {
		return s, false
	}
	s.Sent.RestsUntil = now.Add(followUpRetry)
	return s, true
}

// ThreadOpened records the outcome of opening a thread on a message.
func (s Server) ThreadOpened(message game.ID, trouble Trouble) Server {
	if s.Sent.Message == message && trouble != Passing {
		s.Sent.ThreadOwed, s.Sent.RestsUntil, s.ThreadTrouble = false, time.Time{}, trouble
	}
	return s
}

// Edited records the outcome of editing a message to show a revision.
func (s Server) Edited(message game.ID, revision int, trouble Trouble, now time.Time) Server {
	switch {
	case s.Sent.Message != message, trouble == Passing:
	case trouble == None:
		s.Sent.Revision, s.Sent.RestsUntil = revision, now.Add(editRest)
	default:
		s.Sent.Message, s.CountTrouble = 0, trouble
	}
	return s
}
