package render

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// A part draws one piece of a game's message.
type part[T any] func(*Printer, GameView) T

// A presenter holds the parts of a game's message that depend on its kind.
type presenter struct {
	title part[string]
	menu  part[*interaction.Select]

	// While the game is on:
	figures  part[string]
	question part[string]               // in place of the last step, after Give up
	answers  part[[]interaction.Button] // to that question
	tools    part[[]interaction.Button]
	opening  part[string] // in place of the last step, before the first, unless a table needs its heading there
	step     part[string] // the last step
	lesson   part[string] // above the last step

	// Once it is over:
	summary part[string] // under the title
	outcome part[string]
	next    part[[]interaction.Button]
}

// presenterOf begins with a practice game's parts, and replaces those in which the game's kind differs.
func presenterOf(g game.Game) presenter {
	kind := presenter{
		title:    titled("mode.practice"),
		menu:     nothing[*interaction.Select],
		figures:  (*Printer).figures,
		question: (*Printer).practiceQuestion,
		answers:  (*Printer).practiceAnswers,
		tools:    (*Printer).tools,
		opening:  (*Printer).goal,
		step:     (*Printer).latestStep,
		lesson:   (*Printer).rule,
		summary:  (*Printer).summary,
		outcome:  nothing[string],
		next:     (*Printer).again,
	}
	switch g.Mode {
	case game.Daily, game.WildDaily:
		kind.title, kind.question = (*Printer).puzzleTitle, (*Printer).dailyQuestion
		kind.outcome, kind.next = (*Printer).dailyOutcome, (*Printer).afterDaily
	case game.Archive:
		kind.title = (*Printer).puzzleTitle
		kind.outcome, kind.next = (*Printer).archiveOutcome, (*Printer).afterArchive
	case game.Coop:
		kind.title, kind.figures = titled("mode.coop"), (*Printer).coopFigures
		kind.lesson, kind.question = (*Printer).whoseTurn, (*Printer).coopQuestion
		kind.outcome, kind.next = (*Printer).coopOutcome, (*Printer).afterCoop
	case game.Challenged:
		kind.title, kind.opening = timed("mode.challenge"), saying("race.running")
		kind.lesson, kind.outcome = (*Printer).challengeRule, (*Printer).racePlace
	case game.Racing:
		kind.title, kind.opening = timed("mode.race"), saying("race.running")
		kind.outcome, kind.next = (*Printer).racerOutcome, (*Printer).afterRacer
	case game.Lesson:
		kind.title, kind.opening = (*Printer).lessonTitle, (*Printer).lessonOpening
		kind.lesson = (*Printer).lessonText
		kind.tools, kind.menu = (*Printer).lessonTools, (*Printer).lessonMenu
		kind.outcome, kind.next = (*Printer).lessonOutcome, (*Printer).afterLesson
	case game.Ladder:
		kind.title, kind.lesson, kind.step = (*Printer).ladderTitle, (*Printer).ladderRule, (*Printer).ladderStep
		kind.question, kind.answers = (*Printer).ladderQuestion, (*Printer).ladderAnswers
		kind.tools, kind.next = (*Printer).ladderTools, (*Printer).afterLadder
	case game.Sprint:
		kind.title, kind.lesson = timed("mode.sprint"), (*Printer).sprintRule
		kind.figures, kind.step = (*Printer).sprintFigures, (*Printer).sprintStep
		kind.question, kind.answers = saying("sprint.confirm"), (*Printer).onlyGiveUp
		kind.tools = (*Printer).giveUpAlone
		kind.summary, kind.next = (*Printer).sprintSummary, (*Printer).afterSprint
	}
	return kind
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
func (p *Printer) again(v GameView) []interaction.Button {
	same := interaction.Click{Verb: interaction.VerbPlay, Variant: v.Game.Variant, Difficulty: cmp.Or(v.Game.Difficulty, game.Easy)}
	harder, exists := v.Game.Difficulty.Harder()
	if result, _ := v.Game.Result(); !exists || !result.Crown() {
		return []interaction.Button{p.button("button.again", interaction.Blue, same)}
	}
	next := same
	next.Difficulty = harder
	return []interaction.Button{p.button("button.harder", interaction.Blue, next), p.button("button.again", interaction.Grey, same)}
}
