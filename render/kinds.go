package render

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A presenter holds what the message of one kind of game says differently from
// practice. Any part may be left out.
type presenter struct {
	title func(*Printer, GameView) string

	// While the game is on:
	lesson  func(*Printer, GameView) string // above the board
	opening func(*Printer, GameView) string // in place of the last step, before the first
	notice  func(*Printer, GameView) string
	extra   func(*Printer, GameView) []interaction.Button // under the tools

	// Once it is over:
	outcome func(*Printer, GameView) string
	next    func(*Printer, GameView) []interaction.Button
}

var presenters = map[game.Mode]presenter{
	game.Daily: {
		title: (*Printer).puzzleTitle, notice: (*Printer).lateNotice, outcome: (*Printer).dailyOutcome, next: (*Printer).afterDaily,
	},
	game.Archive: {title: (*Printer).puzzleTitle},
	game.Coop: {
		title: titled("mode.coop"), opening: saying("game.goal_coop"), outcome: (*Printer).credits, next: again(interaction.VerbCoop),
	},
	game.Racing: {title: titled("mode.race"), notice: (*Printer).raceNotice, outcome: (*Printer).racePlace},
	game.Lesson: {
		title: (*Printer).lessonTitle, lesson: (*Printer).lessonText, opening: nothing[string], extra: (*Printer).skipLesson,
		outcome: (*Printer).lessonOutcome, next: (*Printer).afterLesson,
	},
}

var practice = presenter{
	title: titled("mode.practice"), lesson: nothing[string], opening: saying("game.goal"), notice: nothing[string],
	extra: nothing[[]interaction.Button], outcome: nothing[string], next: again(interaction.VerbPlay),
}

// presenterOf fills in what a kind leaves out.
func presenterOf(g game.Game) presenter {
	own := presenters[g.Mode]
	return presenter{
		title: or(own.title, practice.title), lesson: or(own.lesson, practice.lesson), opening: or(own.opening, practice.opening),
		notice: or(own.notice, practice.notice), extra: or(own.extra, practice.extra),
		outcome: or(own.outcome, practice.outcome), next: or(own.next, practice.next),
	}
}

func or[T any](own, fallback func(*Printer, GameView) T) func(*Printer, GameView) T {
	if own != nil {
		return own
	}
	return fallback
}

func nothing[T any](*Printer, GameView) (none T) { return none }

func saying(id string) func(*Printer, GameView) string {
	return func(p *Printer, _ GameView) string { return p.Text(id, nil) }
}

func titled(id string) func(*Printer, GameView) string {
	return func(p *Printer, v GameView) string { return dotted(p.Text(id, nil), p.difficulty(v.Game.Difficulty)) }
}

func again(verb interaction.Verb) func(*Printer, GameView) []interaction.Button {
	return func(p *Printer, v GameView) []interaction.Button {
		click := interaction.Click{Verb: verb, Difficulty: cmp.Or(v.Game.Difficulty, game.Easy)}
		return []interaction.Button{p.button("button.again", interaction.Blue, click)}
	}
}
