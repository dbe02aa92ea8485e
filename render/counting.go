package render

import (
	"slices"
	"strings"

	"clocksbot/solver"
)

// countingMessages holds the sentences of the counting method for each direction of the hands.
var countingMessages = [...]struct{ begin, odd, even, corner, centre, explained, pressKey, corners, lastKey string }{
	solver.Sideways: {
		begin: "sideways.begin", odd: "sideways.odd", even: "sideways.even", corner: "sideways.corner", centre: "sideways.centre",
		explained: "sideways.explained", pressKey: "sideways.press_key", corners: "sideways.corners", lastKey: "sideways.last_key",
	},
	solver.Down: {
		begin: "down.begin", odd: "down.odd", even: "down.even", corner: "down.corner", centre: "down.centre",
		explained: "down.explained", pressKey: "down.press_key", corners: "down.corners", lastKey: "down.last_key",
	},
}

// areaMessages names the clocks that are counted for each edge key.
var areaMessages = map[solver.Move]string{2: "counting.top", 4: "counting.left", 6: "counting.right", 8: "counting.bottom"}

// countingStep puts one step of the counting method into words, with every count that it rests on.
func (p *Printer) countingStep(b solver.Board, s solver.Step) string {
	messages, vars := countingMessages[s.Hands], p.stepVars(position{}, s)
	switch {
	case s.Kind == solver.Centre:
		return p.Text(messages.centre, vars)
	case s.Kind == solver.EdgeCount && s.Presses == 0:
		return lines(p.Text(messages.begin, nil), p.handsCounted(s), p.Text(messages.even, vars))
	case s.Kind == solver.EdgeCount:
		return lines(p.Text(messages.begin, nil), p.handsCounted(s), p.Text(messages.odd, vars))
	}
	text := p.Text(messages.begin, nil)
	edges := slices.DeleteFunc(solver.EdgeKeys.Keys(), func(edge solver.Move) bool { return (solver.Keypad{}).Key(edge)&s.Clocks == 0 })
	for _, edge := range edges {
		text = lines(text, p.handsCounted(solver.CountFor(edge, s.Hands, b)))
	}
	vars["Keys"] = p.keyList(edges)
	return lines(text, p.Text(messages.corner, vars))
}

// handsCounted gives the count of an edge key, and the clocks that make it up.
func (p *Printer) handsCounted(s solver.Step) string {
	vars := p.countVars(s)
	if s.Clocks == 0 {
		return p.Text("counting.no_hands", vars)
	}
	return p.count("counting.hands", len(letters(s.Clocks)), vars)
}

func (p *Printer) countVars(s solver.Step) Vars {
	clocks := strings.Join(letters(s.Clocks), p.Text("common.comma", nil))
	if clocks == "" {
		clocks = p.Text("counting.none", nil)
	}
	return Vars{"Area": p.Text(areaMessages[s.Key()], nil), "Clocks": clocks, "Key": s.Key().String()}
}

// explainCounting works the whole method through for a Classic board.
func (p *Printer) explainCounting(start solver.Board) (text string) {
	for _, hands := range []solver.Direction{solver.Sideways, solver.Down} {
		round := slices.DeleteFunc(solver.Counting(start), func(s solver.Stop) bool { return s.Hands != hands })
		if len(round) == 0 {
			continue
		}
		if b := round[0].Board; b != start {
			text = lines(text, p.Text("counting.board", Vars{"Board": b.String()}))
		}
		text = lines(text, p.explainRound(round))
	}
	return text
}

// explainRound explains the steps for one direction of the hands. No edge key changes whether another's
// count is odd, so it takes all four counts from the first board, which the reader can see.
func (p *Printer) explainRound(round []solver.Stop) string {
	hands := round[0].Hands
	messages := countingMessages[hands]
	text := p.Text(messages.explained, nil)
	var corners solver.Step
	var centre string
	for _, stop := range round {
		switch {
		case stop.Kind == solver.Corner:
			corners.Clocks |= stop.Clocks
			corners.Keys |= stop.Keys
		case stop.Kind == solver.Centre:
			centre = p.Text(messages.lastKey, nil)
		case stop.Presses > 0:
			text = lines(text, p.Text(messages.pressKey, p.countVars(solver.CountFor(stop.Key(), hands, round[0].Board))))
		default:
			text = lines(text, p.Text("counting.skip_key", p.countVars(solver.CountFor(stop.Key(), hands, round[0].Board))))
		}
	}
	if corners.Keys != 0 {
		text = lines(text, p.count(messages.corners, len(letters(corners.Clocks)), p.stepVars(position{}, corners)))
	}
	return lines(text, centre)
}
