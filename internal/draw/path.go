package draw

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

type point struct{ x, y float32 }

func (p point) plus(x, y float32) point { return point{p.x + x, p.y + y} }

// A curve is a quadratic Bézier curve from the end of the one before, or a jump to a new outline.
type curve struct {
	via, to point
	jump    bool
}

// A path is a set of outlines. Those that wind the same way merge; the other way cuts a hole.
type path []curve

func polygon(corners ...point) path {
	p := make(path, len(corners))
	for i, corner := range corners {
		p[i] = curve{via: corner, to: corner, jump: i == 0}
	}
	return p
}

// rounded is a rectangle with round corners, given by its centre.
func rounded(centre point, width, height, radius float32) path {
	// Each corner is two curves, whose control points lie tan(22.5°) along the tangents.
	const tangent, diagonal = math.Sqrt2 - 1, math.Sqrt2 / 2
	p := make(path, 0, 12)
	for quarter := range 4 {
		x, y := width/2-radius, height/2-radius
		if quarter%2 == 1 {
			x, y = y, x
		}
		at := func(dx, dy float32) point {
			q := point{x + dx*radius, -y - dy*radius}.turned(quarter)
			return centre.plus(q.x, q.y)
		}
		p = append(p,
			curve{via: at(0, 1), to: at(0, 1), jump: quarter == 0},
			curve{via: at(tangent, 1), to: at(diagonal, diagonal)},
			curve{via: at(1, tangent), to: at(1, 0)})
	}
	return p
}

func disc(centre point, radius float32) path { return rounded(centre, 2*radius, 2*radius, radius) }

// stroke is a line through the points, with round ends and joins.
func stroke(width float32, points ...point) path {
	p := disc(points[0], width/2)
	for i, to := range points[1:] {
		from := points[i]
		scale := width / 2 / float32(math.Hypot(float64(to.x-from.x), float64(to.y-from.y)))
		x, y := (to.y-from.y)*scale, (from.x-to.x)*scale
		p = append(p, polygon(from.plus(x, y), to.plus(x, y), to.plus(-x, -y), from.plus(-x, -y))...)
		p = append(p, disc(to, width/2)...)
	}
	return p
}

// turned rotates the point clockwise about the origin by quarter turns.
func (p point) turned(quarters int) point {
	for range quarters {
		p = point{-p.y, p.x}
	}
	return p
}

func (p path) mapped(move func(point) point) path {
	moved := make(path, len(p))
	for i, c := range p {
		moved[i] = curve{via: move(c.via), to: move(c.to), jump: c.jump}
	}
	return moved
}

// placed scales the path and moves its origin to a point.
func (p path) placed(at point, scale float32) path {
	return p.mapped(func(q point) point { return at.plus(q.x*scale, q.y*scale) })
}

func (p path) bounds() (box image.Rectangle) {
	for _, c := range p {
		for _, q := range [...]point{c.via, c.to} {
			box = box.Union(image.Rect(int(q.x), int(q.y), int(q.x)+1, int(q.y)+1))
		}
	}
	return box
}

// trace gives the path to a rasterizer whose top left corner is at origin.
func (p path) trace(r *vector.Rasterizer, origin point) {
	for _, c := range p {
		via, to := c.via.plus(-origin.x, -origin.y), c.to.plus(-origin.x, -origin.y)
		switch {
		case c.jump:
			r.ClosePath()
			r.MoveTo(to.x, to.y)
		case via == to:
			r.LineTo(to.x, to.y)
		default:
			r.QuadTo(via.x, via.y, to.x, to.y)
		}
	}
	r.ClosePath()
}
