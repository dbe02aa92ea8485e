package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

func (p *Printer) lessonTitle(v GameView) string {
	place := slices.Index(game.Lessons(), v.Game.Lesson) + 1
	return bold(p.Text("lesson.title", Vars{"Number": num(place), "Count": num(game.LessonCount)}))
}

func (p *Printer) lessonTopic(id int) string { return p.Text("lesson_topic."+num(id), nil) }

// lessonText teaches a rule, and leaves the presses to the player.
func (p *Printer) lessonText(v GameView) string {
	var sums []string
	for _, step := range solver.Method(v.Game.Start) {
		if step.Stage == solver.Edge {
			sums = append(sums, bold(step.Move.String())+": "+edgeSum(step, solver.Clock.String))
		}
	}
	id := v.Game.Lesson
	return p.Text("lesson_text."+num(id), Vars{"Topic": p.lessonTopic(id), "TopSum": sums[0], "Sums": lines(sums...)})
}

// lessonMenu lists the lessons, with a tick on those solved.
func (p *Printer) lessonMenu(v GameView) *interaction.Select {
	menu := &interaction.Select{
		Placeholder: p.Text("lesson.menu", Vars{"Solved": num(len(v.SolvedLessons)), "Count": num(game.LessonCount)}),
	}
	for i, id := range game.Lessons() {
		item := interaction.Item{ID: interaction.Click{Verb: interaction.VerbLearn, Lesson: id}.ID(), Label: num(i+1) + ". " + p.lessonTopic(id)}
		if slices.Contains(v.SolvedLessons, id) {
			item.Emoji = "✅"
		}
		menu.Items = append(menu.Items, item)
	}
	return menu
}

func hasGraduated(v GameView) bool {
	_, more := game.NextLesson(v.SolvedLessons)
	return !more
}

func (p *Printer) lessonOutcome(v GameView) string {
	if !hasGraduated(v) {
		return ""
	}
	return p.Text("lesson.graduated", nil)
}

// afterLesson leads on through the course, and from its end to a lesson that was skipped.
func (p *Printer) afterLesson(v GameView) []interaction.Button {
	open := func(label string, style interaction.Style, id int) interaction.Button {
		return p.button(label, style, interaction.Click{Verb: interaction.VerbLearn, Lesson: id})
	}
	id, course := v.Game.Lesson, game.Lessons()
	repeat := open("button.repeat_lesson", interaction.Grey, id)
	next, more := game.NextLesson(append(slices.Clip(v.SolvedLessons), id))
	if at := slices.Index(course, id) + 1; at < len(course) && !hasGraduated(v) {
		next, more = course[at], true
	}
	if more {
		return []interaction.Button{open("button.next_lesson", interaction.Blue, next), repeat}
	}
	expert := p.button("button.expert", interaction.Grey, interaction.Click{Verb: interaction.VerbPlay, Difficulty: game.Expert})
	return []interaction.Button{p.dailyButton(), p.wildButton(), expert, repeat}
}

// lessonOffer leads from a first game to the course, and from a Wild one that missed par to its lesson, unless that is done.
func (p *Printer) lessonOffer(v GameView) (offer interaction.Button, made bool) {
	g := v.Game
	switch result, _ := g.Result(); {
	case g.Lesson != 0:
		return offer, false
	case g.First:
		return p.learnButton(), !hasGraduated(v)
	case g.Variant == game.Wild && !g.Kind().Shared && !g.Kind().Series && !result.Crown():
		offer = p.button("button.learn", interaction.Grey, interaction.Click{Verb: interaction.VerbLearn, Lesson: game.WildLesson})
		return offer, !slices.Contains(v.SolvedLessons, game.WildLesson)
	}
	return offer, false
}
