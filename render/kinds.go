package render

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A part draws one piece of a game's message.
type part[T any] func(*Printer, GameView) T

// A presenter holds what the message of one kind of game says differently from
// practice. Any part may be left out.
type presenter struct {
	title part[string]
	menu  part[*interaction.Select]

	// While the game is on:
	opening part[string] // in place of the last step, before the first
	lesson  part[string] // under the last step, unless a hint is there

	// Once it is over:
	outcome part[string]
	next    part[[]interaction.Button]
}

var presenters = map[game.Mode]presenter{
	game.Daily:   {title: (*Printer).puzzleTitle, outcome: (*Printer).dailyOutcome, next: (*Printer).afterDaily},
	game.Archive: {title: (*Printer).puzzleTitle, outcome: (*Printer).archiveOutcome, next: (*Printer).afterArchive},
	game.Coop: {
		title: titled("mode.coop"), opening: saying("game.goal_coop"), outcome: (*Printer).credits, next: again(interaction.VerbCoop),
	},
	game.Racing: {title: (*Printer).raceTitle, opening: saying("race.running"), outcome: (*Printer).racePlace},
	game.Lesson: {
		title: (*Printer).lessonTitle, menu: (*Printer).lessonMenu, lesson: (*Printer).lessonText,
		outcome: (*Printer).lessonOutcome, next: (*Printer).afterLesson,
	},
}

var practice = presenter{
	title: titled("mode.practice"), menu: nothing[*interaction.Select], opening: saying("game.goal"), lesson: nothing[string],
	outcome: nothing[string], next: again(interaction.VerbPlay),
}

// presenterOf fills in what a kind leaves out.
func presenterOf(g game.Game) presenter {
	own := presenters[g.Mode]
	return presenter{
		title: own.title.or(practice.title), menu: own.menu.or(practice.menu),
		opening: own.opening.or(practice.opening), lesson: own.lesson.or(practice.lesson),
		outcome: own.outcome.or(practice.outcome), next: own.next.or(practice.next),
	}
}

func (own part[T]) or(fallback part[T]) part[T] {
	if own != nil {
		return own
	}
	return fallback
}

func nothing[T any](*Printer, GameView) (none T) { return none }

func saying(id string) part[string] {
	return func(p *Printer, _ GameView) string { return p.Text(id, nil) }
}

func titled(id string) part[string] {
	return func(p *Printer, v GameView) string {
		return dotted(bold(p.Text(id, nil)), p.difficulty(v.Game.Difficulty))
	}
}

// again offers another board, and after par a harder one first.
func again(verb interaction.Verb) part[[]interaction.Button] {
	return func(p *Printer, v GameView) []interaction.Button {
		same := interaction.Click{Verb: verb, Difficulty: cmp.Or(v.Game.Difficulty, game.Easy)}
		harder, exists := v.Game.Difficulty.Harder()
		if result, _ := v.Game.Result(); !exists || !result.Crown() {
			return []interaction.Button{p.button("button.again", interaction.Blue, same)}
		}
		return []interaction.Button{
			p.button("button.harder", interaction.Blue, interaction.Click{Verb: verb, Difficulty: harder}),
			p.button("button.again", interaction.Grey, same),
		}
	}
}
