package simulation

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// scenes set up what chance alone would seldom reach. Each happens at most once a day, at any time.
var scenes = []func(*simulation){
	(*simulation).useUnusedCommands,
	(*simulation).restart,
	(*simulation).leaveAServer,
	func(s *simulation) { s.run(s.somebodyInAGroup(), "clocks race", "rounds:2") },
	func(s *simulation) { s.run(s.somebodyInAGroup(), "clocks race") },
	func(s *simulation) { s.run(s.somebodyInAGroup(), "clocks coop") },
	func(s *simulation) { s.run(s.somebody(), "clocks sprint") },
	func(s *simulation) { s.run(s.somebody(), "clocks daily", "puzzle:1") },
	func(s *simulation) { s.run(s.somebodyIn(s.places[0]), "clocks leaderboard", "view:all") },
	func(s *simulation) { s.run(s.somebodyInAGroup(), "clocks challenge") },
	func(s *simulation) {
		by := s.somebodyInAGroup()
		s.run(by, "clocks play")
		s.run(by, "clocks race", "rounds:2")
		for _, m := range s.run(by, "clocks resume").Messages {
			s.pressVerb(by, m, interaction.VerbResume)
		}
	},
	(*simulation).playARun,
	(*simulation).postAChallenge,
	(*simulation).askTheChannel,
	(*simulation).coachAStudent,
	(*simulation).pressOldButtons,
	(*simulation).playOnTwoMessages,
	(*simulation).solveAtOnce,
	(*simulation).askForAHintOnARatedBoard,
	(*simulation).restartAGame,
	(*simulation).openAWildLesson,
	(*simulation).somebodyDeletes,
}

// planDay plans all that begins today. Every scene happens on the first days, and everyone comes on the
// very first, so that even a short run reaches every verb.
func (s *simulation) planDay() {
	s.planTimedWork()
	for _, scene := range scenes {
		if s.days < shortDays || s.chance(0.3) {
			s.sometimeToday(func() { scene(s) })
		}
	}
	for _, p := range s.players {
		if s.days == 0 || s.chance(p.keenness) {
			s.sometimeToday(func() { s.visit(s.somewhere(p)) })
		}
	}
	for range 10 {
		s.sometimeToday(s.useAnyCommand)
	}
	for range 16 {
		s.sometimeToday(s.pressAnythingEverShown)
	}
}

func (s *simulation) visit(by seat) {
	s.run(by, "clocks daily")
	if s.chance(0.25) {
		s.after(s.between(time.Second, 5*time.Minute), func() { s.run(by, "clocks daily", "variant:wild") })
	}
	if s.chance(0.4 * by.keenness) {
		s.after(s.between(time.Second, 5*time.Minute), func() { s.run(by, "clocks ladder") })
	}
}

// playOnTwoMessages has a player press on two copies of one game, so that each keeps falling behind.
func (s *simulation) playOnTwoMessages() {
	by := s.somebody()
	s.run(by, "clocks play")
	s.run(by, "clocks resume")
}

// askForAHintOnARatedBoard brings up the question that comes before such a hint.
func (s *simulation) askForAHintOnARatedBoard() {
	by := s.somebody()
	s.run(by, "clocks ladder")
	s.run(by, "clocks hint")
}

// restartAGame presses Give up, and answers its question with Restart.
func (s *simulation) restartAGame() {
	by := s.somebody()
	s.run(by, "clocks play")
	for _, verb := range []interaction.Verb{interaction.VerbGiveUp, interaction.VerbRestart} {
		if controls := s.shown.byVerb[verb]; len(controls) > 0 {
			s.press(by, controls[len(controls)-1])
		}
	}
}

func (s *simulation) openAWildLesson() {
	by, wild := s.somebody(), interaction.Click{Verb: interaction.VerbLearn, Lesson: game.WildLesson}.ID()
	for _, m := range s.run(by, "clocks learn").Messages {
		for _, c := range controlsOn(m) {
			if c.id == wild {
				s.press(by, c)
			}
		}
	}
}

func (s *simulation) somebodyDeletes() {
	for _, p := range pickSome(s.dice, s.players, playerCount) {
		if p.leaver {
			s.deleteData(s.somewhere(p))
			return
		}
	}
}

func (s *simulation) deleteData(by seat) {
	for _, m := range s.run(by, "clocks privacy").Messages {
		s.pressVerb(by, m, interaction.VerbDelete)
		s.pressVerb(by, m, interaction.VerbErase)
	}
}

// leaveAServer has Discord say that a member has left. They still play there, as one who came back would.
func (s *simulation) leaveAServer() {
	s.Discord.Leave(s.somebodyIn(pick(s.dice, s.placesWhere((*place).hasBot))).user())
}
