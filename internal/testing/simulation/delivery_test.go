package simulation

import (
	"net/http"
	"strings"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// The chances of each mishap, for one interaction.
const (
	lostChance       = 0.02
	redeliveryChance = 0.03
	restartChance    = 0.002
)

// send makes an interaction and delivers it, with mishaps. The name is its command or its verb.
// A player whose answer was lost usually tries again.
func (s *simulation) send(by seat, name string, create func(discordtest.User) *discordtest.Interaction) discordtest.Reply {
	if s.chance(restartChance) {
		s.restart()
	}
	for s.chance(lostChance) {
		s.loseAnswer(by, name, create(by.user()))
		if s.chance(0.1) {
			return discordtest.Reply{}
		}
		s.Advance(s.between(time.Second, 6*time.Second))
	}
	i := create(by.user())
	if s.deliver(by, name, i, false) == interaction.OK {
		s.accepted[name]++
	} else {
		s.counts.Refused++
	}
	if s.chance(redeliveryChance) {
		s.after(s.between(0, 20*time.Second), func() {
			s.counts.Redelivered++
			s.deliver(by, name, i, false)
		})
	}
	return i.Reply()
}

func (s *simulation) deliver(by seat, name string, i *discordtest.Interaction, answerIsLost bool) interaction.Outcome {
	s.counts.Interactions++
	outcome := s.Outcome(i.Send())
	if outcome == interaction.Failed {
		s.T.Errorf("%s by %d failed at %v", name, by.ID, s.Now())
	}
	s.checkLog(name, answerIsLost)
	s.noteDrawings(by.player)
	s.Advance(100 * time.Millisecond)
	return outcome
}

// loseAnswer has Discord refuse the answer, as it does when an interaction has expired.
func (s *simulation) loseAnswer(by seat, name string, i *discordtest.Interaction) {
	s.counts.Lost++
	s.Discord.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/callback") {
			w.WriteHeader(http.StatusNotFound)
		} else {
			next.ServeHTTP(w, r)
		}
	})
	defer s.Discord.Intercept(nil)
	s.deliver(by, name, i, true)
	i.Forgive()
}

func (s *simulation) restart() {
	s.counts.Restarts++
	s.Restart()
	s.checkLog("a restart", true)
}

// checkLog fails the test for an error in the log, and for a warning unless the simulation gave cause for one.
func (s *simulation) checkLog(during string, mayWarn bool) {
	for _, line := range s.TakeLog() {
		if !mayWarn || !strings.Contains(line, " level=WARN ") {
			s.T.Errorf("during %s at %v, the bot logged: %s", during, s.Now(), line)
		}
	}
}
