package draw

import (
	"strings"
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

// glyphs holds the Latin and Cyrillic alphabets and the crown, read on first use.
var glyphs = sync.OnceValue(func() map[rune]glyph {
	const em, lastCyrillic = fixed.Int26_6(2048), '\u04ff'
	bold := must(sfnt.Parse(gobold.TTF))
	height := float32(must(bold.Metrics(nil, em, font.HintingNone)).CapHeight)
	at := func(p fixed.Point26_6) point { return point{float32(p.X) / height, float32(p.Y)/height + 0.5} }
	all := map[rune]glyph{'👑': {outline: crown().placed(point{0.75, 0}, 0.05), advance: 1.5}}
	for r := ' '; r <= lastCyrillic; r++ {
		index := must(bold.GlyphIndex(nil, r))
		if index == 0 {
			continue
		}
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

// CanWrite reports whether the pictures' font has every character of a text. It has no Chinese, Japanese or Korean.
func CanWrite(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		_, found := glyphs()[r]
		return !found
	})
}

// fitted is text, made smaller if it would be wider than room.
func fitted(s string, centre point, height, room float32) path {
	return text(s, centre, min(height, room/textWidth(s, 1)))
}

func textWidth(s string, height float32) (width float32) {
	for _, r := range s {
		width += glyphs()[r].advance * height
	}
	return width
}

// text outlines writing around a centre.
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
