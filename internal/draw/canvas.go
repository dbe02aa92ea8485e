// Package draw makes the bot's pictures, as pure functions from values to images.
// Their only writing is digits and the letters A to I, so they suit every language.
package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
)

// An ink is an opaque colour, as 0xRRGGBB.
type ink uint32

const (
	white     ink = 0xffffff
	night     ink = 0x1a1b1f
	panel     ink = 0x2e3037
	slate     ink = 0x474a54
	faint     ink = 0x777b87
	silver    ink = 0xc4c8d0
	gold      ink = 0xffcb3d
	green     ink = 0x17803f
	mint      ink = 0x4fd886
	red       ink = 0xc9353b
	coral     ink = 0xf0565b
	amber     ink = 0xf5a01e
	blue      ink = 0x4a90ff
	lightBlue ink = 0xb4e1ff
)

func (i ink) rgba() color.RGBA {
	return color.RGBA{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i), A: 0xff}
}

type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

// plusTurned is plus, with the offset rotated clockwise by quarter turns.
func (p point) plusTurned(x, y float64, quarters int) point {
	for range quarters {
		x, y = -y, x
	}
	return p.plus(x, y)
}

// A canvas paints shapes that are given by their centres.
type canvas struct {
	*gg.Context
	pixels *image.RGBA
}

func newCanvas(width, height int, background color.RGBA) canvas {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	c := canvas{gg.NewContextForRGBA(pixels), pixels}
	c.SetColor(background)
	c.Clear()
	return c
}

func (c canvas) disc(colour ink, centre point, radius float64) {
	c.SetColor(colour.rgba())
	c.DrawCircle(centre.x, centre.y, radius)
	c.Fill()
}

func (c canvas) rounded(colour ink, centre point, width, height, radius float64) {
	c.SetColor(colour.rgba())
	c.DrawRoundedRectangle(centre.x-width/2, centre.y-height/2, width, height, radius)
	c.Fill()
}

func (c canvas) polygon(colour ink, corners ...point) {
	c.SetColor(colour.rgba())
	for _, p := range corners {
		c.LineTo(p.x, p.y)
	}
	c.Fill()
}

// line has round ends and joins.
func (c canvas) line(colour ink, width float64, points ...point) {
	c.SetColor(colour.rgba())
	c.SetLineWidth(width)
	for _, p := range points {
		c.LineTo(p.x, p.y)
	}
	c.Stroke()
}

// text writes in capitals of the given height.
func (c canvas) text(colour ink, s string, centre point, height float64) {
	pen := font.Drawer{Dst: c.pixels, Src: image.NewUniform(colour.rgba()), Face: boldFace(height)}
	pen.Dot = gg.Point{X: centre.x, Y: centre.y + height/2}.Fixed()
	pen.Dot.X -= pen.MeasureString(s) / 2
	pen.DrawString(s)
}

func textWidth(s string, height float64) float64 {
	return float64(font.MeasureString(boldFace(height), s)) / 64
}

var bold = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gobold.TTF)) })

// boldFace makes a new face for each use, because a face is not safe for concurrent use.
func boldFace(height float64) font.Face {
	const capitalsPerEm = 1480.0 / 2048
	return must(opentype.NewFace(bold(), &opentype.FaceOptions{Size: height / capitalsPerEm, DPI: 72}))
}

// must is for reading the font, which is compiled in and so cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// PNG encodes a picture made by this package. It panics on an empty image.
func PNG(picture image.Image) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}
