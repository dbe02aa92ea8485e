package draw

import "image"

// AppIcon draws the picture of the bot's profile: one clock at 12, with a mark at each of
// the other hours that it can show. It is 512 pixels square, and fits the circle that Discord cuts out.
func AppIcon() image.Image {
	const size, scale = 512, 3.5
	c, centre := newCanvas(size, size, night.rgba()), point{size / 2, size / 2}
	inks := brightFace(0)
	c.fill(inks.rim, disc(centre, 63*scale))
	c.fill(inks.dial, disc(centre, 55*scale))
	c.fill(inks.marks, append(hand(), disc(point{}, 13)...).placed(centre, 0.9*scale))
	for turns := 1; turns <= 3; turns++ {
		c.fill(gold, disc(point{0, -40}.turned(turns), 7).placed(centre, scale))
	}
	return c.Paletted
}
