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
	cardGapX, cardGapY    = 26, 4
	sheetMargin           = 3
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
	s := sheet{canvas: newCanvas(width, height, night.rgba()), painted: map[sheetFace]image.Rectangle{}}
	corner := func(i int) image.Point {
		return image.Pt(sheetMargin+cardGapX/2+i%columns*(cardWidth+cardGapX), sheetMargin+i/columns*(cardHeight+cardGapY))
	}
	blank := image.Rect(0, 0, cardWidth, cardHeight).Add(corner(0))
	s.fill(panel, rounded(middle(blank), cardWidth, cardHeight, 12))
	for i := 1; i < len(steps); i++ {
		s.repeat(blank, corner(i))
	}
	before := start
	for i, step := range steps {
		s.caption(corner(i), i+1, step)
		s.board(corner(i), before, step.Board)
		if i > 0 {
			s.fill(silver, arrowhead().placed(pointAt(corner(i)).plus(-cardGapX/2+1, captionHeight+1.5*facePitch), 1))
		}
		before = step.Board
	}
	return s.Paletted
}

// A sheet is the picture of all steps. It paints each kind of face once, and then copies it.
type sheet struct {
	*canvas
	painted map[sheetFace]image.Rectangle
}

type sheetFace struct {
	clock solver.Clock
	turns int
	lit   bool
}

// caption draws the step's place in the order, small, and its key as it looks on the keypad.
func (s sheet) caption(corner image.Point, place int, step Step) {
	left := pointAt(corner).plus(0, captionHeight/2)
	s.fill(silver, text(strconv.Itoa(place), left.plus(22, 0), 14))
	s.fill(slate, rounded(left.plus(97, 0), 100, 38, 8))
	s.key(left.plus(69, 0), 32, step.Key)
	s.fill(white, text(strconv.Itoa(int(step.Move)), left.plus(115, 0), 24))
}

func (s sheet) board(corner image.Point, before, after solver.Board) {
	first := image.Rect(0, 0, facePitch, facePitch).Add(corner).Add(image.Pt((cardWidth-3*facePitch)/2, captionHeight))
	for clock := range solver.ClockCount {
		box := first.Add(image.Pt(int(clock%3), int(clock/3)).Mul(facePitch))
		face := sheetFace{clock: clock, turns: after.Turns(clock), lit: after.Turns(clock) != before.Turns(clock)}
		if from, ok := s.painted[face]; ok {
			s.repeat(from, box.Min)
			continue
		}
		s.face(middle(box), facePitch-2, clock, face.turns, face.inks())
		s.painted[face] = box
	}
}

// inks returns a clock's colours: a gold rim if the key turned it, and dim colours if not.
func (f sheetFace) inks() faceInks {
	const dimGreen ink = 0x22503a
	switch {
	case f.lit:
		inks := brightFace(f.turns)
		inks.rim = gold
		return inks
	case f.turns == 0:
		return faceInks{dimGreen, dimGreen, mint}
	default:
		return faceInks{slate, slate, silver}
	}
}

func pointAt(p image.Point) point { return point{float32(p.X), float32(p.Y)} }

func middle(box image.Rectangle) point {
	return pointAt(box.Min).plus(float32(box.Dx())/2, float32(box.Dy())/2)
}
