package main

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A question is one that the bot asks before it does something that cannot be undone.
type question struct {
	name   string
	height int
	open   func(*stage) interaction.Message // returns the message with the button that asks
	asker  interaction.Verb
}

var questions = []question{
	{"daily", withTable, afterCommand("clocks daily"), interaction.VerbGiveUp},
	{"wild-daily", withBoth, afterCommand("clocks daily", "variant:wild"), interaction.VerbGiveUp},
	{"archive", withTable, afterCommand("clocks daily", "puzzle:31"), interaction.VerbGiveUp},
	{"practice", withTable, afterCommand("clocks play"), interaction.VerbGiveUp},
	{"tangle", withTable, afterCommand("clocks play", "variant:tangle", "difficulty:expert"), interaction.VerbGiveUp},
	{"coop", withTable + coopExtra, afterCommand("clocks coop"), interaction.VerbGiveUp},
	{"wild-coop", withBoth + coopExtra, afterCommand("clocks coop", "variant:wild"), interaction.VerbGiveUp},
	{"lesson", lesson, afterCommand("clocks learn"), interaction.VerbGiveUp},
	{"ladder", withBoth, afterCommand("clocks ladder"), interaction.VerbGiveUp},
	{"sprint", withTable, afterCommand("clocks sprint"), interaction.VerbGiveUp},
	{"wild-sprint", withBoth, afterCommand("clocks sprint", "variant:wild"), interaction.VerbGiveUp},
	{"race", withTable, func(s *stage) interaction.Message { return s.press(s.run("clocks race"), "join") }, interaction.VerbGiveUp},
	{"challenge", withTable, func(s *stage) interaction.Message { return s.press(s.run("clocks challenge"), "join") }, interaction.VerbGiveUp},
	{"delete", reply, afterCommand("clocks privacy"), interaction.VerbDelete},
}

func afterCommand(command string, options ...string) func(*stage) interaction.Message {
	return func(s *stage) interaction.Message { return s.run(command, options...) }
}

// beNew makes somebody who has never played the one who acts.
func (s *stage) beNew() {
	s.player = game.Person{ID: game.UserID(game.IDAt(s.now)), Name: "Newcomer"}
	s.chooseStyle()
}

func asked(s *stage) {
	for _, q := range questions {
		s.beNew()
		s.save("question-"+q.name, q.height, s.press(q.open(s), string(q.asker)))
	}
}
