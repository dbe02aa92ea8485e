package draw

import "image"

// AppIcon draws the picture of the bot's profile: one clock at 12, with a mark at each of
// the other hours that it can show. It is 512 pixels square, and fits the circle that Discord cuts out.
func AppIcon() image.Image {
	const size, scale = 512, 3.5
	c, centre := newCanvas(size, size, night.rgba()), point{size / 2, size / 2}
	inks := brightFace(0)
	c.disc(inks.rim, centre, 63*scale)
	c.disc(inks.dial, centre, 55*scale)
	c.hand(inks.marks, centre, 0.9*scale, 0)
	c.disc(inks.marks, centre, 13*0.9*scale)
	for turns := 1; turns <= 3; turns++ {
		c.disc(gold, centre.plusTurned(0, -40*scale, turns), 7*scale)
	}
	return c.Image()
}
