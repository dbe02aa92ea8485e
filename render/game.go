package render

import (
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// trailLength is how many of the latest marks a game in progress shows.
const trailLength = 12

// A GameView is a game with what surrounds it.
type GameView struct {
	Game       game.Game
	Now        time.Time
	Confirming bool // Give up was pressed

	// Player is the owner of a daily that has just been opened or has ended.
	Player     *game.Player
	ZoneCopied bool // opening it gave the player their zone

	// Race is the race of a copy that has ended.
	Race *game.Race
}

// Game shows a game, in progress or ended. Only a shared one is public.
func (p *Printer) Game(v GameView) interaction.Message {
	v.Game = v.Game.Replayed()
	g, state := v.Game, v.Game.State()
	embed := interaction.Embed{Title: presenterOf(g).title(p, v), Color: blue}
	var rows [][]interaction.Button
	if status := g.Status(v.Now); status == game.Playing {
		embed.Description = p.progress(v, state)
		rows = p.controls(v, state)
	} else {
		embed.Description, embed.Color = p.ending(v, state, status)
		rows = [][]interaction.Button{p.afterButtons(v)}
	}
	return interaction.Message{Content: faces(state.Board), Embeds: []interaction.Embed{embed}, Rows: rows, Private: !g.Kind().Shared}
}

func (p *Printer) progress(v GameView, state game.State) string {
	g, marks := v.Game, v.Game.LastMarks(trailLength)
	figures := p.Text("game.figures", Vars{"Par": num(g.Start.Par()), "Score": num(state.Score), "Left": num(state.Board.Par())})
	var hint, question string
	if step, ok := hintOf(state); ok {
		hint = p.reason(step)
	}
	if v.Confirming {
		question = p.Text("game.confirm", nil)
		if g.Counts(v.Now) {
			question = p.Text("game.confirm_daily", nil)
		}
	}
	return paragraphs(
		lines(presenterOf(g).lesson(p, v), hoursGrid(state.Board), figures, p.laps(g.Start)),
		lines(trail(marks), p.lastStep(v, marks)),
		hint, p.reminders(v), question)
}

// hintOf returns the hint, if it has been paid for in this position.
func hintOf(state game.State) (solver.Step, bool) {
	if !state.Hinted {
		return solver.Step{}, false
	}
	return solver.Hint(state.Board)
}

func (p *Printer) laps(start solver.Board) string {
	if laps := start.Laps(); laps > 0 {
		return p.count("game.laps", laps, nil)
	}
	return p.Text("game.no_laps", nil)
}

func trail(marks []game.Mark) string {
	var out strings.Builder
	for _, mark := range marks {
		out.WriteString([...]string{
			game.MarkCloser: "🟩", game.MarkWasted: "❌", game.MarkUndo: "↩️", game.MarkRestart: "🔄", game.MarkHint: "💡",
		}[mark])
	}
	return out.String()
}

// lastStep says what was done last, and in co-op by whom.
func (p *Printer) lastStep(v GameView, marks []game.Mark) string {
	g, last := v.Game, len(v.Game.Log)-1
	if last < 0 {
		return presenterOf(g).opening(p, v)
	}
	var text string
	switch move, _ := game.Action(g.Log[last]).Move(); marks[len(marks)-1] {
	case game.MarkCloser:
		text = p.Text("step.closer", Vars{"Move": moveName(move)})
	case game.MarkWasted:
		text = p.Text("step.wasted", Vars{"Move": moveName(move)})
	case game.MarkUndo:
		text = p.Text("step.undo", nil)
	case game.MarkRestart:
		text = p.Text("step.restart", nil)
	case game.MarkHint:
		text = p.Text("step.hint", nil)
	}
	if last < len(g.Authors) {
		return p.Text("step.by", Vars{"Name": p.name(g.Authors[last]), "Step": text})
	}
	return text
}

// reminders are the things about a game in progress that a player may not expect.
func (p *Printer) reminders(v GameView) string {
	g := v.Game
	notes := []string{presenterOf(g).notice(p, v)}
	if v.ZoneCopied {
		notes = append(notes, p.Text("daily.zone_copied", Vars{"Zone": v.Player.Zone.String()}))
	}
	if left := game.MaxSteps - len(g.Log); left <= 20 {
		notes = append(notes, p.count("game.steps_left", left, nil))
	}
	if offersLessons(g) && g.Log == "" {
		notes = append(notes, p.Text("game.first", nil))
	}
	return lines(append(notes, p.pendingDaily(v))...)
}

func offersLessons(g game.Game) bool { return g.First && g.Lesson == 0 }
