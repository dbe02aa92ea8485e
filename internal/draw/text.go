package draw

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A glyph is one unit tall, and starts at the origin, which is halfway up it.
type glyph struct {
	outline path
	advance float32
}

// glyphs keeps only the outlines that the pictures use, read on first use.
var glyphs = sync.OnceValue(func() map[rune]glyph {
	const em = fixed.Int26_6(2048)
	bold := must(sfnt.Parse(gobold.TTF))
	height := float32(must(bold.Metrics(nil, em, font.HintingNone)).CapHeight)
	at := func(p fixed.Point26_6) point { return point{float32(p.X) / height, float32(p.Y)/height + 0.5} }
	all := map[rune]glyph{}
	for _, r := range "0123456789ABCDEFGHI" {
		index := must(bold.GlyphIndex(nil, r))
		g := glyph{advance: float32(must(bold.GlyphAdvance(nil, index, em, font.HintingNone))) / height}
		for _, s := range must(bold.LoadGlyph(nil, index, em, nil)) {
			c := curve{via: at(s.Args[0]), to: at(s.Args[0]), jump: s.Op == sfnt.SegmentOpMoveTo}
			if s.Op == sfnt.SegmentOpQuadTo { // TrueType has no cubic curves.
				c.to = at(s.Args[1])
			}
			g.outline = append(g.outline, c)
		}
		all[r] = g
	}
	return all
})

// must is for reading the font, which is compiled in and so cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func textWidth(s string, height float32) (width float32) {
	for _, r := range s {
		width += glyphs()[r].advance * height
	}
	return width
}

// text outlines digits and the letters A to I around a centre.
func text(s string, centre point, height float32) (p path) {
	pen := centre.plus(-textWidth(s, height)/2, 0)
	for _, r := range s {
		g := glyphs()[r]
		p = append(p, g.outline.placed(pen, height)...)
		pen.x += g.advance * height
	}
	return p
}

// thickened makes writing bolder than the font's boldest, by overprinting it.
func thickened(p path, by float32) (bolder path) {
	for quarter := range 4 {
		bolder = append(bolder, p.placed(point{by, by}.turned(quarter), 1)...)
	}
	return bolder
}
