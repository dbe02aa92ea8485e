package draw

import "math"

// An icon is about 24 pixels wide.
type icon func(c canvas, colour ink, at point)

func crown(c canvas, colour ink, at point) {
	c.polygon(colour, at.plus(-14, -8), at.plus(-6, -1), at.plus(0, -12), at.plus(6, -1), at.plus(14, -8), at.plus(11, 6), at.plus(-11, 6))
	c.rounded(colour, at.plus(0, 9.5), 22, 3, 1)
}

func tick(c canvas, colour ink, at point) {
	c.line(colour, 5, at.plus(-9, 1), at.plus(-3, 7), at.plus(9, -7))
}

func cross(c canvas, colour ink, at point) {
	c.line(colour, 5, at.plus(-7, -7), at.plus(7, 7))
	c.line(colour, 5, at.plus(7, -7), at.plus(-7, 7))
}

func snowflake(c canvas, colour ink, at point) {
	c.Push()
	defer c.Pop()
	for range 6 {
		c.line(colour, 2.2, at, at.plus(0, -12))
		c.line(colour, 2, at.plus(-3.5, -10), at.plus(0, -6.5), at.plus(3.5, -10))
		c.RotateAbout(math.Pi/3, at.x, at.y)
	}
}
