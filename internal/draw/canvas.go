// Package draw makes the pictures: the emojis of clocks and keys, the steps of a solution, and the chart and calendar of stats.
package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/image/vector"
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

// shades is how many levels of transparency smooth an edge. It is small so that a picture fits
// one palette, which encodes several times faster than true colour.
const shades = 8

// A canvas paints smooth shapes straight into a paletted image.
type canvas struct {
	*image.Paletted
	blends map[ink]*blendTable
	raster vector.Rasterizer
	mask   []uint8
}

// A blendTable gives the palette index of one ink over each index at each shade.
// Zero, the background's index, means not yet worked out.
type blendTable [256][shades + 1]uint8

func newCanvas(width, height int, background color.RGBA) *canvas {
	return &canvas{
		Paletted: image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{background}),
		blends:   map[ink]*blendTable{},
	}
}

func (i ink) rgba() color.RGBA {
	return color.RGBA{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i), A: 0xff}
}

// fill paints the inside of a path.
func (c *canvas) fill(colour ink, p path) {
	box := p.bounds().Intersect(c.Rect)
	if box.Empty() {
		return
	}
	table := c.blends[colour]
	if table == nil {
		table = new(blendTable)
		c.blends[colour] = table
	}
	mask, width := c.coverage(p, box), box.Dx()
	for y := range box.Dy() {
		row := c.Pix[c.PixOffset(box.Min.X, box.Min.Y+y):][:width]
		for x, alpha := range mask[y*width:][:width] {
			shade := (int(alpha)*shades + 127) / 255
			if shade == 0 {
				continue
			}
			blended := &table[row[x]][shade]
			if *blended == 0 {
				*blended = c.index(blend(c.Palette[row[x]], colour.rgba(), uint32(shade)))
			}
			row[x] = *blended
		}
	}
}

// coverage returns how much of each pixel of box the path covers, until the next call.
func (c *canvas) coverage(p path, box image.Rectangle) []uint8 {
	size := box.Size()
	c.raster.Reset(size.X, size.Y)
	c.raster.DrawOp = draw.Src
	p.trace(&c.raster, point{float32(box.Min.X), float32(box.Min.Y)})
	if len(c.mask) < size.X*size.Y {
		c.mask = make([]uint8, size.X*size.Y)
	}
	mask := &image.Alpha{Pix: c.mask[:size.X*size.Y], Stride: size.X, Rect: image.Rectangle{Max: size}}
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask.Pix
}

func blend(under color.Color, over color.RGBA, shade uint32) color.RGBA {
	mix := func(under uint32, over uint8) uint8 {
		return uint8((under>>8*(shades-shade) + uint32(over)*shade) / shades)
	}
	r, g, b, a := under.RGBA()
	return color.RGBA{R: mix(r, over.R), G: mix(g, over.G), B: mix(b, over.B), A: mix(a, over.A)}
}

// index finds a colour in the palette or adds it. A full palette gives its nearest.
func (c *canvas) index(colour color.RGBA) uint8 {
	for i, known := range c.Palette {
		if known == colour {
			return uint8(i)
		}
	}
	if len(c.Palette) == 256 {
		return uint8(c.Palette.Index(colour))
	}
	c.Palette = append(c.Palette, colour)
	return uint8(len(c.Palette) - 1)
}

// repeat copies what is already painted in from, which is quicker than painting it again.
func (c *canvas) repeat(from image.Rectangle, to image.Point) {
	for y := range from.Dy() {
		copy(c.Pix[c.PixOffset(to.X, to.Y+y):], c.Pix[c.PixOffset(from.Min.X, from.Min.Y+y):][:from.Dx()])
	}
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
