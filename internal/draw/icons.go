package draw

import (
	"math"
	"slices"
)

// The icons are about 24 pixels wide, around the origin.

func crown() path {
	return append(
		polygon(point{-14, -8}, point{-6, -1}, point{0, -12}, point{6, -1}, point{14, -8}, point{11, 6}, point{-11, 6}),
		rounded(point{0, 9.5}, 22, 3, 1)...)
}

func tick() path { return stroke(5, point{-9, 1}, point{-3, 7}, point{9, -7}) }

func cross() path {
	return append(stroke(5, point{-7, -7}, point{7, 7}), stroke(5, point{7, -7}, point{-7, 7})...)
}

func snowflake() (p path) {
	arm := append(stroke(2.2, point{}, point{0, -12}), stroke(2, point{-3.5, -10}, point{0, -6.5}, point{3.5, -10})...)
	for i := range 6 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 3)
		s, c := float32(sin), float32(cos)
		p = append(p, arm.mapped(func(q point) point { return point{q.x*c - q.y*s, q.x*s + q.y*c} })...)
	}
	return p
}

func plusSign() path { return append(rounded(point{}, 13, 3, 1), rounded(point{}, 3, 13, 1)...) }

func ellipsis() path {
	return slices.Concat(disc(point{-6, 0}, 2), disc(point{}, 2), disc(point{6, 0}, 2))
}

func arrowhead() path { return polygon(point{-4, -10}, point{5, 0}, point{-4, 10}) }
