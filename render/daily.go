package render

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (p *Printer) puzzleTitle(v GameView) string {
	title := bold(p.puzzleName(v.Game.Variant, v.Game.Puzzle))
	if !v.Game.Counts(v.Now) {
		return dotted(title, p.Text("game.unranked", nil))
	}
	return title
}

// pendingDaily points to an earlier daily that can still be finished.
func (p *Printer) pendingDaily(v GameView) string {
	if v.Player.Pending == 0 || v.Player.Pending >= v.Game.Puzzle {
		return ""
	}
	options := "puzzle:" + num(v.Player.Pending)
	if v.Game.Variant != game.Classic {
		options += " variant:" + v.Game.Variant.Name()
	}
	return p.Text("daily.pending", Vars{"Number": num(v.Player.Pending), "Options": options})
}

func (p *Printer) afterDaily(v GameView) (buttons []interaction.Button) {
	if _, ranked := v.Game.Result(); ranked {
		buttons = append(buttons, p.button("button.share", interaction.Green, interaction.Click{Verb: interaction.VerbShare, Target: v.Game.ID}))
	}
	variant := v.Game.Variant
	if awaitsToday(v) {
		buttons = append(buttons, p.playButton(variant))
	}
	onward := p.wildButton()
	if variant == game.Wild {
		onward = p.button("mode.ladder", interaction.Blue, interaction.Click{Verb: interaction.VerbLadder})
	}
	stats := p.button("button.stats", interaction.Grey, interaction.Click{Verb: interaction.VerbStats, Variant: variant})
	if result, _ := v.Game.Result(); !result.Crown() { // Retry takes the place of Practice.
		return append(buttons, onward, stats)
	}
	return append(buttons, onward, stats, p.practiceIn(variant))
}

func (p *Printer) dailyQuestion(v GameView) string {
	if v.Game.Counts(v.Now) {
		return p.Text("game.confirm_daily", nil)
	}
	return p.Text("game.confirm", nil)
}

func (p *Printer) dailyOutcome(v GameView) string {
	if v.Player == nil {
		return ""
	}
	earned := p.Text("daily.late", nil)
	if result, ranked := v.Game.Result(); ranked {
		standing := v.Player.Standing(v.Now)
		earned = dotted(p.count("common.points", result.Points(), nil), p.streak(standing))
		if standing.JustFrozen() {
			earned = lines(earned, p.Text("daily.frozen", nil))
		}
	}
	next := p.Text("daily.next", Vars{"When": relative(v.Player.NextPuzzleAt(v.Now))})
	switch {
	case awaitsToday(v) && v.Player.Opened == v.Player.Today(v.Now):
		next = p.Text("daily.unfinished", nil)
	case awaitsToday(v):
		next = p.Text("daily.ready", nil)
	}
	var zone string
	if v.Player.First == v.Game.Puzzle && v.Game.Variant == game.Classic {
		zone = p.Text("daily.zone_copied", Vars{"Zone": v.Player.Zone.String()})
	}
	var here string
	if v.Here.Played > 0 {
		here = p.Text("daily.here", Vars{"AtPar": num(v.Here.AtPar), "Count": num(v.Here.Played)})
	}
	return lines(earned, here, p.pendingDaily(v), next, zone)
}

func (p *Printer) archiveOutcome(v GameView) string {
	return p.Text("daily.dated", Vars{"Date": p.date(v.Game.Puzzle)})
}

func (p *Printer) afterArchive(v GameView) []interaction.Button {
	if v.NextPuzzle == 0 {
		return []interaction.Button{p.playButton(v.Game.Variant), p.practiceIn(v.Game.Variant)}
	}
	next := p.button("button.next_puzzle", interaction.Blue, interaction.Click{Verb: interaction.VerbPuzzle, Puzzle: v.NextPuzzle, Variant: v.Game.Variant})
	return []interaction.Button{next, p.practiceIn(v.Game.Variant)}
}

// awaitsToday reports whether the game is of an earlier day, and its player has not finished today's puzzle.
func awaitsToday(v GameView) bool {
	return v.Player != nil && v.Player.Today(v.Now) > max(v.Game.Puzzle, v.Player.Summary.Through)
}

func (p *Printer) streak(s game.Summary) string {
	text := p.Text("daily.streak", Vars{"N": num(s.Streak)})
	if s.Freezes > 0 {
		return dotted(text, p.count("daily.freezes", s.Freezes, nil))
	}
	return text
}

// Share shows a ranked result or a sprint's in public, without its board or any move.
func (p *Printer) Share(g game.Game, person game.Person) interaction.Message {
	if g.Kind().Series {
		return p.shareSprint(g, person)
	}
	result, _ := g.Result()
	verdict, _ := p.verdict(g.State().Status, result.Score-result.Par)
	return plain(lines(
		dotted(p.puzzleName(g.Variant, g.Puzzle), p.parAndScore(g)),
		trail(g.Marks()),
		p.Text("end.by", Vars{"Name": p.name(person), "Verdict": verdict}),
	), p.playButton(g.Variant))
}

// VariantsNamedIn returns the variants whose puzzles typed text names, in any language.
// Whole names such as "Wild #31" come before a variant's word alone, which may be part of a player's name.
func (c *Catalog) VariantsNamedIn(typed string) []game.Variant {
	text := nameShape(typed)
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return nil
	}
	matching := func(variants []game.Variant, name func(*Printer, game.Variant) string) []game.Variant {
		return slices.DeleteFunc(variants, func(v game.Variant) bool {
			for _, p := range c.printers {
				if shape := nameShape(name(p, v)); shape != "" && strings.Contains(text, shape) {
					return false
				}
			}
			return true
		})
	}
	if named := matching(game.DailyVariants(), func(p *Printer, v game.Variant) string { return p.puzzleName(v, 1) }); len(named) > 0 {
		return named
	}
	return matching(game.Variants(), (*Printer).variant)
}

// nameShape keeps only letters, in lower case, and a 0 for each digit.
func nameShape(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case unicode.IsLetter(r):
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

// SecondAttempt says why today's puzzle is only practice.
func (p *Printer) SecondAttempt() interaction.Message {
	return note(p.Text("daily.second_attempt", nil))
}
