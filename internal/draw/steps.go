package draw

import (
	"image"
	"strconv"

	"clocksbot/solver"
)

// A Step is one press of a key.
type Step struct {
	Move  solver.Move // the key's number, from 1 to 12
	Key   solver.Key
	Board solver.Board // the position after the press
}

// The layout of a sheet, at twice the size shown when it has three columns.
const (
	cardWidth, cardHeight = 152, 190
	cardGapX, cardGapY    = 20, 8
	sheetMargin           = 6
	captionHeight         = 46
	facePitch             = 46
)

// Steps draws a numbered tile for each step, in reading order, and highlights the clocks that it turned.
// start is the board before the first step, and is not drawn. Up to nine steps are set three to a row.
// More get more columns, so that the picture stays nearly square.
func Steps(start solver.Board, steps []Step) image.Image {
	columns := 3
	for columns*columns < len(steps) {
		columns++
	}
	rows := max(1, (len(steps)+columns-1)/columns)
	width, height := 2*sheetMargin+columns*(cardWidth+cardGapX), 2*sheetMargin+rows*(cardHeight+cardGapY)-cardGapY
	c := newCanvas(width, height, night.rgba())
	first, before := point{sheetMargin + cardGapX/2, sheetMargin}, start
	for i, step := range steps {
		corner := first.plus(float64(i%columns*(cardWidth+cardGapX)), float64(i/columns*(cardHeight+cardGapY)))
		c.rounded(panel, corner.plus(cardWidth/2, cardHeight/2), cardWidth, cardHeight, 12)
		c.caption(corner.plus(0, captionHeight/2), i+1, step)
		c.board(corner.plus(cardWidth/2, captionHeight+1.5*facePitch), before, step.Board)
		if i > 0 {
			arrow := corner.plus(-cardGapX/2+1, captionHeight+1.5*facePitch)
			c.polygon(silver, arrow.plus(-4, -10), arrow.plus(5, 0), arrow.plus(-4, 10))
		}
		before = step.Board
	}
	return c.Image()
}

// caption draws the step's place in the order, small, and its key as it looks on the keypad.
func (c canvas) caption(left point, place int, step Step) {
	c.text(silver, strconv.Itoa(place), left.plus(22, 0), 14)
	c.rounded(slate, left.plus(97, 0), 100, 38, 8)
	c.key(left.plus(69, 0), 32, step.Key)
	c.text(white, step.Move.String(), left.plus(115, 0), 24)
}

// board gives a gold rim to each clock that the key turned, and dim colours to the others.
func (c canvas) board(centre point, before, after solver.Board) {
	const dimGreen ink = 0x22503a
	for clock := range solver.ClockCount {
		turns, inks := after.Turns(clock), faceInks{slate, slate, silver}
		if turns != before.Turns(clock) {
			inks = brightFace(turns)
			inks.rim = gold
		} else if turns == 0 {
			inks = faceInks{dimGreen, dimGreen, mint}
		}
		at := centre.plus((float64(clock%3)-1)*facePitch, (float64(clock/3)-1)*facePitch)
		c.face(at, facePitch-2, clock, turns, inks)
	}
}
