package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (p *Printer) lessonTitle(v GameView) string {
	place := slices.Index(game.Lessons(), v.Game.Lesson) + 1
	return dotted(bold(p.Text("lesson.title", Vars{"Number": num(place), "Count": num(game.LessonCount)})), p.lessonTopic(v.Game.Lesson))
}

func (p *Printer) lessonTopic(id int) string { return p.Text("lesson_topic."+num(id), nil) }

// lessonText teaches a rule, and leaves the presses to the player.
func (p *Printer) lessonText(v GameView) string {
	return p.Text("lesson_text."+num(v.Game.Lesson), Vars{"Rule": p.howKeysTurn()})
}

// lessonOpening keeps a line free for the mark of the first press, so that the keys do not move then.
func (p *Printer) lessonOpening(GameView) string { return p.Text("lesson.your_turn", nil) }

// lessonTools has a button for the list of lessons where the menu that crosses keys out leaves no row for it.
func (p *Printer) lessonTools(v GameView) []interaction.Button {
	tools := p.tools(v)
	if v.Game.AllowsCrossing() {
		tools[len(tools)-1] = p.button("button.lessons", interaction.Grey, interaction.Click{Verb: interaction.VerbCourse})
	}
	return tools
}

// Course offers every lesson, and today's puzzles to a player who has solved them all.
func (p *Printer) Course(solved []int) interaction.Message {
	v := GameView{SolvedLessons: solved}
	m := note(p.Text("lesson.choose", nil))
	if hasGraduated(v) {
		m = note(lines(p.lessonOutcome(v), p.Text("lesson.again", nil)), p.dailyButton(), p.wildButton())
	}
	m.Select = p.lessonMenu(v)
	return m
}

// lessonMenu lists the lessons, with a tick on those solved.
func (p *Printer) lessonMenu(v GameView) *interaction.Select {
	menu := &interaction.Select{
		CustomID:    interaction.ButtonMenu,
		Placeholder: p.Text("lesson.menu", Vars{"Solved": num(len(v.SolvedLessons)), "Count": num(game.LessonCount)}),
	}
	for i, id := range game.Lessons() {
		item := interaction.Item{Value: interaction.Click{Verb: interaction.VerbLearn, Lesson: id}.ID(), Label: num(i+1) + ". " + p.lessonTopic(id)}
		if slices.Contains(v.SolvedLessons, id) {
			item.Emoji = &interaction.Emoji{Name: "✅"}
		}
		menu.Options = append(menu.Options, item)
	}
	return menu
}

// hasGraduated reports whether the player has solved every lesson.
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

// lessonOffer suggests the lessons to a new player, and the Wild lessons to a player who missed par on
// Wild and has not begun them. The text is empty if there is nothing to suggest.
func (p *Printer) lessonOffer(v GameView) (button interaction.Button, text string) {
	g := v.Game
	switch result, _ := g.Result(); {
	case g.Lesson != 0 || g.Kind().Series:
	case g.Variant == game.Wild && !g.Kind().Shared && !result.Crown() && !slices.Contains(v.SolvedLessons, game.WildLesson):
		return p.button("button.learn", interaction.Grey, interaction.Click{Verb: interaction.VerbLearn, Lesson: game.WildLesson}), p.Text("end.learn_wild", nil)
	case (g.First || g.Newcomer && g.Status(v.Now) != game.Solved) && !hasGraduated(v):
		return p.learnButton(), p.Text("end.learn", nil)
	}
	return button, ""
}
