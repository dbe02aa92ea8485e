package render

import (
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// Why shows one page of the reasoning that solves a game's board, and marks the step at which its player first went wrong.
func (p *Printer) Why(g game.Game, page int) interaction.Message {
	review := g.Review()
	end := p.count("why.solved", review.Par(), nil)
	if !g.Keypad.IsClassic() {
		end = lines(end, p.Text("why.keys", Vars{"Letters": code(g.Keypad.String())}))
	}
	pages := []walkPage{{solver.Stop{Board: review.Board}, p.overview(g, review)}}
	pages = append(pages, p.pagesOf(positionIn(g, review.Board), review.Stops)...)
	pages = append(pages, walkPage{text: end})
	if review.FirstWrong != 0 {
		wrong := &pages[review.WrongStop()+1]
		wrong.text = lines(wrong.text, markEmoji[game.MarkWasted]+" "+p.mistake(review))
	}
	turn := interaction.Click{Verb: interaction.VerbWhyPage, Target: g.ID}
	m := p.showWalk(walk{deal: review.Deal, title: "button.why", pages: pages, turn: turn, play: p.retryButton(g)}, page)
	if p.isDrawn() {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Why(g, page) }
	}
	return m
}

func (p *Printer) overview(g game.Game, review game.Review) string {
	text := p.shortestIs(review.Keypad, review.Board, review.Solution)
	switch {
	case g.Kind().Series && strings.Contains(string(g.Log), string(game.Miss)):
		text = lines(p.Text("why.sprint_wrong", nil), text)
	case g.Kind().Series:
		text = lines(p.Text("why.sprint_last", nil), text)
	case review.FirstWrong != 0:
		text = lines(text, p.Text("why.wrong_keys", Vars{"Keys": p.keyList(review.Wrong.Keys())}))
	}
	return lines(text, p.Text("why.start", nil))
}

func (p *Printer) mistake(review game.Review) string {
	vars := Vars{"Key": review.FirstWrong.String(), "Press": num(review.Press)}
	switch needed := review.Solution.Presses(review.FirstWrong); {
	case review.OtherRoute:
		return p.Text("why.other_route", vars)
	case needed > 0:
		return p.count("why.too_often", needed, vars)
	case review.WrongStop() == len(review.Stops):
		return p.Text("why.never_used", vars)
	}
	return p.Text("why.not_needed", vars)
}

func (p *Printer) whyButton(g game.Game) interaction.Button {
	return p.button("button.why", interaction.Grey, interaction.Click{Verb: interaction.VerbWhy, Target: g.ID})
}

func (p *Printer) retryButton(g game.Game) interaction.Button {
	return p.button("button.retry", interaction.Grey, interaction.Click{Verb: interaction.VerbRetry, Target: g.ID})
}
