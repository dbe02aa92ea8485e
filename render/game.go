package render

import (
	"cmp"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// stepsWarning is how many steps before its limit a game starts to count them.
const stepsWarning = 20

// A GameView is a game with the other data that its message shows. Any field that is left empty is not shown.
type GameView struct {
	Game           game.Game
	Now            time.Time
	Confirming     bool // Give up was pressed
	ConfirmingHint bool // Hint was pressed where it would lose a rated board or end a run
	AskedForHint   bool // Hint was pressed just now, which leaves no step if it only advises Undo

	// Player is the owner of a daily puzzle that has ended.
	Player     *game.Player
	NextPuzzle game.Puzzle // the next past one that they have not solved

	// Here is how the server or group has done in a daily puzzle that has ended.
	Here       news.Tally
	OffersPost bool // its player could turn the daily post on

	// Race is the race of a copy that has ended.
	Race *game.Race

	SolvedLessons []int
	Rating        game.RatingChange // of a rated board
	BestSprint    int               // the player's best in their other sprints, once a sprint has ended

	HasAudience bool        // it is shown in a server or a group DM
	Record      game.Record // for a board of a run
	Asker       game.Person // who asks the channel for help, or wants the hint that would end a run
}

// Game shows a game, in progress or ended. Only a shared one is public.
func (p *Printer) Game(v GameView) interaction.Message {
	v.Game = v.Game.Replayed()
	g := v.Game
	var m interaction.Message
	if status := g.Status(v.Now); status == game.Playing {
		m = p.progress(v)
	} else {
		m = p.ending(v, status)
	}
	if v.OffersPost {
		m = p.OfferingPost(m)
	}
	m.Select, m.Private = cmp.Or(p.crossingMenu(v), presenterOf(g).menu(p, v)), !g.Kind().Shared
	if answers := p.answers(v); answers != nil {
		m = p.asking(m, clickOn(g, interaction.VerbCancel, 0), answers...)
	}
	if p.isDrawn() {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Game(v) }
	}
	return m
}

// answers returns the buttons that answer a game's question, or nil if it asks none.
func (p *Printer) answers(v GameView) []interaction.Button {
	switch {
	case v.Game.Status(v.Now) != game.Playing:
		return nil
	case v.ConfirmingHint && v.Game.Kind().Shared:
		return []interaction.Button{p.tool(v.Game, "button.take_hint", interaction.Red, interaction.VerbLastHint)}
	case v.ConfirmingHint:
		return []interaction.Button{p.tool(v.Game, "button.take_hint", interaction.Red, interaction.VerbTakeHint)}
	case v.Confirming:
		return presenterOf(v.Game).answers(p, v)
	}
	return nil
}

// progress keeps the text between the board and the keypad at one height from press to
// press, so that the keys stay under the player's thumb. Only a hint or a question makes it longer.
func (p *Printer) progress(v GameView) interaction.Message {
	g, board, kind := v.Game, v.Game.State().Board, presenterOf(v.Game)
	hint := p.hintIn(v)
	latest := p.lastStep(v)
	switch {
	case v.ConfirmingHint && g.Kind().Shared:
		latest = p.Text("coop.confirm_hint", Vars{"Name": p.rowName(v.Asker)})
	case v.ConfirmingHint:
		latest = p.Text("ladder.confirm_hint", nil)
	case v.Confirming:
		latest = kind.question(p, v)
	case hint.text != "" && (hint.undo || g.Kind().Shared) && !g.MarkAt(len(g.Log)-1).Helps():
		latest = lines(latest, hint.text)
	case hint.text != "":
		latest = hint.text
	}
	text := lines(p.lettered(board), dotted(kind.title(p, v), p.tag(g)), kind.figures(p, v), kind.lesson(p, v), latest)
	if g.HasTable() && !v.Confirming { // The question needs its room.
		text = lines(text, keyTable(g.Keypad, g.Crossed))
	}
	m := p.card(p.faces(board), interaction.Embed{Description: text, Color: blue})
	m.Rows = p.controls(v, hint)
	return m
}

// rule tells a player who has not solved a game yet how to play. A hint or a question takes its place, to save room.
func (p *Printer) rule(v GameView) string {
	if !v.Game.Newcomer || v.Confirming || v.ConfirmingHint || v.Game.State().Hinted && v.Game.HasTable() {
		return ""
	}
	var par, lessons string
	if !v.Game.Kind().Series { // A sprint shows no par.
		par = p.Text("game.par", nil)
	}
	if v.Game.Keypad.IsClassic() { // A table or twelve keys leave no room, but the ending offers the lessons too.
		lessons = p.Text("game.new_here", nil)
	}
	return lines(p.howKeysTurn(), par, lessons)
}

// ruleWith adds a line that every player of some kind of game is told. That too gives way to a hint or a question.
func (p *Printer) ruleWith(v GameView, line string) string {
	if v.Confirming || v.ConfirmingHint || v.Game.State().Hinted {
		return p.rule(v)
	}
	return lines(p.rule(v), line)
}

// howKeysTurn gives the goal and the rule, and shows which way the hand points at each hour.
func (p *Printer) howKeysTurn() string {
	if p.isDrawn() {
		return lines(p.Text("game.rule", nil), "⬆️ 12 › ➡️ 3 › ⬇️ 6 › ⬅️ 9 › ⬆️ 12")
	}
	return lines(p.Text("game.rule_text", nil), "🕛 12 › 🕒 3 › 🕕 6 › 🕘 9 › 🕛 12")
}

func (p *Printer) figures(v GameView) string {
	g, state := v.Game, v.Game.State()
	return p.Text("game.figures", Vars{"Par": num(g.Par()), "Score": num(state.Score), "Left": num(g.Keypad.Par(state.Board))})
}

// goal is the line before the first press.
func (p *Printer) goal(v GameView) string {
	if v.Game.Newcomer { // The rule has given the goal.
		return p.Text("game.begin", nil)
	}
	return p.Text("game.goal", nil)
}

// tag returns the note at the end of the title. It warns when few steps are left, and
// otherwise counts the laps for a player who has met that word.
func (p *Printer) tag(g game.Game) string {
	if left := game.MaxSteps - len(g.Log); left <= stepsWarning {
		return p.count("game.steps_left", left, nil)
	}
	knowsLaps := !g.Newcomer && g.Lesson == 0 || g.Lesson == game.LapsLesson
	if !knowsLaps || g.HasTable() || g.ShouldUndo() {
		return ""
	}
	if laps := g.Keypad.Laps(g.State().Board); laps > 0 {
		return p.count("game.laps", laps, nil)
	}
	return p.Text("game.no_laps", nil)
}

// stepMessages holds what each mark says in a private game, and in a shared one.
var stepMessages = [...]struct{ own, named string }{
	game.MarkCloser:  {"step.closer", "step_by.closer"},
	game.MarkWasted:  {"step.wasted", "step_by.wasted"},
	game.MarkMending: {"step.mending", "step_by.mending"},
	game.MarkUndo:    {"step.undo", "step_by.undo"},
	game.MarkRestart: {"step.restart", "step_by.restart"},
	game.MarkHint:    {"step.hint", "step_by.hint"},
}

// lastStep says what was done last, and in a shared game by whom. Before the first step, it says what the table shows, if there is one.
func (p *Printer) lastStep(v GameView) string {
	switch g := v.Game; {
	case g.Log != "":
		return presenterOf(g).step(p, v)
	case g.HasTable() && g.Lesson == 0: // A lesson explains the table in its own words.
		return p.Text("game.table", nil)
	default:
		return presenterOf(g).opening(p, v)
	}
}

// latestStep marks the last step. It says instead if an earlier wrong press should still be undone.
func (p *Printer) latestStep(v GameView) string {
	g := v.Game
	if last := g.MarkAt(len(g.Log) - 1); !g.Kind().Shared && (last.Helps() || last == game.MarkUndo) && g.ShouldUndo() {
		return markEmoji[game.MarkUndo] + " " + p.Text("step.still_wrong", nil)
	}
	return p.stepWithoutReminder(g)
}

// stepWithoutReminder marks the last step, or says that an Undo crossed a key out.
func (p *Printer) stepWithoutReminder(g game.Game) string {
	if key, undone := g.LastUndone(); undone && g.Crossed.Has(key) && !g.Kind().Shared {
		return markEmoji[game.MarkUndo] + " " + p.Text("step.undo_crossed", Vars{"Key": key.String()})
	}
	return p.markedStep(g, len(g.Log)-1)
}

func (p *Printer) markedStep(g game.Game, at int) string {
	mark := g.MarkAt(at)
	move, _ := game.Action(g.Log[at]).Move()
	id, vars := stepMessages[mark].own, Vars{"Key": move.String()}
	if at < len(g.Authors) {
		id, vars["Name"] = stepMessages[mark].named, p.rowName(g.Authors[at])
	}
	return markEmoji[mark] + " " + p.Text(id, vars)
}
