package render

import (
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// stepsWarning is how many steps before its limit a game starts to count them.
const stepsWarning = 20

// A GameView is a game with what surrounds it. Whatever is left out is not shown.
type GameView struct {
	Game       game.Game
	Now        time.Time
	Confirming bool // Give up was pressed

	// Player is the owner of a daily puzzle that has ended.
	Player     *game.Player
	ZoneCopied bool        // tell them their zone, as after their first daily
	NextPuzzle game.Puzzle // the next past one that they have not solved

	// Race is the race of a copy that has ended.
	Race *game.Race

	SolvedLessons []int
	Rating        game.RatingChange // of a rated board
	BestSprint    int               // of the player's others, once a sprint has ended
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
	m.Content, m.Select, m.Private = p.faces(g.State().Board), presenterOf(g).menu(p, v), !g.Kind().Shared
	if p.isDrawn() {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Game(v) }
	}
	return m
}

// progress has three short lines between the board and the keypad, so that the keypad
// stays under the player's thumb. Only a hint makes it longer.
func (p *Printer) progress(v GameView) interaction.Message {
	g, state, kind := v.Game, v.Game.State(), presenterOf(v.Game)
	figures := kind.figures
	if v.Confirming {
		figures = kind.question
	}
	var hinted solver.Move
	below := lines(p.lastStep(v), kind.lesson(p, v))
	if state.Hinted {
		hinted, below = p.hint(g.Keypad, state.Board)
		below = lines(p.stepOverHint(g), below)
	}
	text := lines(p.lettered(state.Board), dotted(kind.title(p, v), p.tag(g)), figures(p, v), below)
	return interaction.Message{Embeds: []interaction.Embed{{Description: text, Color: blue}}, Rows: p.controls(v, hinted)}
}

func (p *Printer) figures(v GameView) string {
	g, state := v.Game, v.Game.State()
	return p.Text("game.figures", Vars{"Par": num(g.Par()), "Score": num(state.Score), "Left": num(g.Keypad.Par(state.Board))})
}

// goal warns that a dealt keypad is not the one that the player knows.
func (p *Printer) goal(v GameView) string {
	if v.Game.Variant != game.Classic {
		return p.Text("game.goal_new_keys", nil)
	}
	return p.Text("game.goal", nil)
}

// tag gives the laps that are left from the present position, or the steps once few are.
func (p *Printer) tag(g game.Game) string {
	if left := game.MaxSteps - len(g.Log); left <= stepsWarning {
		return p.count("game.steps_left", left, nil)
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
	game.MarkUndo:    {"step.undo", "step_by.undo"},
	game.MarkRestart: {"step.restart", "step_by.restart"},
	game.MarkHint:    {"step.hint", "step_by.hint"},
}

// lastStep says what was done last, and in a shared game by whom.
func (p *Printer) lastStep(v GameView) string {
	g := v.Game
	if g.Log == "" {
		return presenterOf(g).opening(p, v)
	}
	return presenterOf(g).step(p, v)
}

func (p *Printer) latestStep(v GameView) string { return p.markedStep(v.Game, len(v.Game.Log)-1) }

// stepOverHint says who took the hint in a shared game. In a private one it keeps a wasted
// press in view, since Undo mends that for less than following the hint would cost.
func (p *Printer) stepOverHint(g game.Game) string {
	last := len(strings.TrimRight(string(g.Log), string(game.Hint))) - 1
	switch {
	case g.Kind().Shared:
		return p.markedStep(g, len(g.Log)-1)
	case last >= 0 && g.Keypad.Len() <= int(solver.LastMove) && g.MarkAt(last) == game.MarkWasted: // Twelve keys leave no room.
		return p.markedStep(g, last)
	}
	return ""
}

func (p *Printer) markedStep(g game.Game, at int) string {
	mark := g.MarkAt(at)
	move, _ := game.Action(g.Log[at]).Move()
	id, vars := stepMessages[mark].own, Vars{"Move": move.String()}
	if at < len(g.Authors) {
		id, vars["Name"] = stepMessages[mark].named, p.rowName(g.Authors[at])
	}
	return markEmoji[mark] + " " + p.Text(id, vars)
}
