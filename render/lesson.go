package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// firstCountingLesson is the first that needs the clocks as quarter turns.
const firstCountingLesson = 4

func (p *Printer) lessonTitle(v GameView) string {
	lesson := v.Game.Lesson
	return p.Text("lesson.title", Vars{
		"Number": num(lesson), "Count": num(game.LessonCount), "Topic": p.Text("lesson_topic."+num(lesson), nil),
	})
}

func (p *Printer) lessonText(v GameView) string {
	g, state := v.Game, v.Game.State()
	var sums []string
	for _, step := range solver.Method(g.Start) {
		if step.Stage == solver.Edge {
			sums = append(sums, bold(step.Move.String())+": "+edgeSum(step, solver.Clock.String))
		}
	}
	text := p.Text("lesson_text."+num(g.Lesson), Vars{"TopSum": sums[0], "Sums": lines(sums...)})
	if g.Lesson < firstCountingLesson {
		return text
	}
	return paragraphs(text, lines(p.Text("lesson.turns", nil), turnsGrid(state.Board), p.Text("lesson.hours", nil)))
}

func (p *Printer) nextLessonButton(lesson int, style interaction.Style) interaction.Button {
	return p.button("button.next_lesson", style, interaction.Click{Verb: interaction.VerbLearn, Lesson: lesson + 1})
}

func (p *Printer) skipLesson(v GameView) []interaction.Button {
	if v.Game.Lesson == game.LessonCount {
		return nil
	}
	return []interaction.Button{p.nextLessonButton(v.Game.Lesson, interaction.Grey)}
}

func (p *Printer) lessonOutcome(v GameView) string {
	if v.Game.Lesson < game.LessonCount || v.Game.State().Status != game.Solved {
		return ""
	}
	return p.Text("lesson.graduated", nil)
}

func (p *Printer) afterLesson(v GameView) []interaction.Button {
	lesson := v.Game.Lesson
	repeat := p.button("button.repeat_lesson", interaction.Grey, interaction.Click{Verb: interaction.VerbLearn, Lesson: lesson})
	if lesson < game.LessonCount {
		return []interaction.Button{p.nextLessonButton(lesson, interaction.Blue), repeat}
	}
	expert := p.button("button.expert", interaction.Grey, interaction.Click{Verb: interaction.VerbPlay, Difficulty: game.Expert})
	return []interaction.Button{p.dailyButton(), expert, repeat}
}
