package render

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A part draws one piece of a game's message.
type part[T any] func(*Printer, GameView) T

// A presenter holds the parts in which one kind of game's message differs from a practice game's. Any part may be nil.
type presenter struct {
	title part[string]
	menu  part[*interaction.Select]

	// While the game is on:
	figures  part[string]
	question part[string]               // in place of the last step, after Give up
	answers  part[[]interaction.Button] // to that question
	tools    part[[]interaction.Button]
	opening  part[string] // in place of the last step, before the first
	step     part[string] // the last step
	lesson   part[string] // above the last step

	// Once it is over:
	summary part[string] // under the title
	outcome part[string]
	next    part[[]interaction.Button]
	share   func(*Printer, game.Game, game.Person) interaction.Message
}

var (
	practice   presenter
	presenters map[game.Mode]presenter
)

func init() {
	practice = presenter{
		title: titled("mode.practice"), menu: nothing[*interaction.Select],
		figures: (*Printer).figures, question: saying("game.confirm"), answers: (*Printer).restartOrGiveUp, tools: (*Printer).tools,
		opening: (*Printer).goal, step: (*Printer).latestStep, lesson: (*Printer).rule,
		summary: (*Printer).summary, outcome: nothing[string], next: again(interaction.VerbPlay), share: (*Printer).shareResult,
	}
	daily := presenter{title: (*Printer).puzzleTitle, question: (*Printer).dailyQuestion, outcome: (*Printer).dailyOutcome, next: (*Printer).afterDaily}
	presenters = map[game.Mode]presenter{
		game.Daily:     daily,
		game.WildDaily: daily,
		game.Archive:   {title: (*Printer).puzzleTitle, outcome: (*Printer).archiveOutcome, next: (*Printer).afterArchive},
		game.Coop: {
			title: titled("mode.coop"), opening: saying("game.goal_coop"), outcome: (*Printer).coopOutcome, next: again(interaction.VerbCoop),
		},
		game.Racing: {title: timed("mode.race"), opening: saying("race.running"), outcome: (*Printer).racerOutcome, next: (*Printer).afterRacer},
		game.Lesson: {
			title: (*Printer).lessonTitle, menu: (*Printer).lessonMenu, lesson: (*Printer).lessonText, tools: (*Printer).lessonTools, opening: (*Printer).lessonOpening,
			outcome: (*Printer).lessonOutcome, next: (*Printer).afterLesson,
		},
		game.Ladder: {
			title: (*Printer).ladderTitle, question: (*Printer).ladderQuestion, answers: (*Printer).ladderAnswers,
			tools: (*Printer).ladderTools, opening: saying("ladder.goal"), next: (*Printer).afterLadder,
		},
		game.Sprint: {
			title: timed("mode.sprint"), figures: (*Printer).sprintFigures, question: saying("sprint.confirm"), answers: (*Printer).onlyGiveUp,
			tools: (*Printer).giveUpAlone, opening: (*Printer).sprintGoal, step: (*Printer).sprintStep,
			summary: (*Printer).sprintSummary, next: (*Printer).afterSprint, share: (*Printer).shareSprint,
		},
	}
	for mode, own := range presenters {
		presenters[mode] = own.or(practice)
	}
}

func presenterOf(g game.Game) presenter {
	if own, differs := presenters[g.Mode]; differs {
		return own
	}
	return practice
}

// or returns the presenter with its nil parts taken from another.
func (own presenter) or(other presenter) presenter {
	if own.share == nil {
		own.share = other.share
	}
	return presenter{
		title: own.title.or(other.title), menu: own.menu.or(other.menu),
		figures: own.figures.or(other.figures), question: own.question.or(other.question), answers: own.answers.or(other.answers), tools: own.tools.or(other.tools),
		opening: own.opening.or(other.opening), step: own.step.or(other.step), lesson: own.lesson.or(other.lesson),
		summary: own.summary.or(other.summary), outcome: own.outcome.or(other.outcome), next: own.next.or(other.next), share: own.share,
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

// titled returns a title that names the variant, or for Classic the mode. There is no room for both on one line.
func titled(id string) part[string] {
	return func(p *Printer, v GameView) string {
		return dotted(bold(cmp.Or(p.variant(v.Game.Variant), p.Text(id, nil))), p.difficulty(v.Game.Difficulty))
	}
}

// timed gives the deadline of a game in progress.
func timed(id string) part[string] {
	return func(p *Printer, v GameView) string {
		if v.Game.Status(v.Now) == game.Playing {
			return bold(p.Text(id, nil)) + " 🏁 " + relative(v.Game.Deadline)
		}
		return dotted(bold(p.Text(id, nil)), p.variant(v.Game.Variant), p.difficulty(v.Game.Difficulty))
	}
}

// again offers another board, and after par a harder one first.
func again(verb interaction.Verb) part[[]interaction.Button] {
	return func(p *Printer, v GameView) []interaction.Button {
		same := interaction.Click{Verb: verb, Variant: v.Game.Variant, Difficulty: cmp.Or(v.Game.Difficulty, game.Easy)}
		harder, exists := v.Game.Difficulty.Harder()
		if result, _ := v.Game.Result(); !exists || !result.Crown() {
			return []interaction.Button{p.button("button.again", interaction.Blue, same)}
		}
		return []interaction.Button{
			p.button("button.harder", interaction.Blue, interaction.Click{Verb: verb, Variant: v.Game.Variant, Difficulty: harder}),
			p.button("button.again", interaction.Grey, same),
		}
	}
}
