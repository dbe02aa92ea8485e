package draw

import (
	"image"
	"image/color"
	"strings"

	"clocksbot/solver"
)

// emojiSize is also the size at which faces and keys are designed.
const emojiSize = 128

// Emoji draws one of [EmojiNames], 128 pixels square. It returns nil for a name
// that is neither a face's nor a key's.
func Emoji(name string) image.Image {
	c, centre := newCanvas(emojiSize, emojiSize, color.RGBA{}), point{emojiSize / 2, emojiSize / 2}
	var key solver.Key
	for clock := range solver.ClockCount {
		for hour := 3; hour <= 12; hour += 3 {
			if turns := hour / 3 % 4; name == FaceName(clock, hour) {
				c.face(centre, emojiSize, clock, turns, brightFace(turns))
				return c.Image()
			}
		}
		if strings.Contains(name, clock.String()) {
			key |= 1 << clock
		}
	}
	if key == 0 || name != KeyName(key.String()) {
		return nil
	}
	c.key(centre, emojiSize, key)
	return c.Image()
}

type faceInks struct{ rim, dial, marks ink }

// brightFace returns a clock's colours. Only the dial at 12 is light on dark, so that it stands out even without colour.
func brightFace(turns int) faceInks {
	return [...]faceInks{{mint, green, white}, {coral, white, night}, {amber, white, night}, {blue, white, night}}[turns]
}

// face draws a clock with its letter opposite its hand, where there is most room.
func (c canvas) face(centre point, size float64, clock solver.Clock, turns int, inks faceInks) {
	scale := size / emojiSize
	c.disc(inks.rim, centre, 63*scale)
	c.disc(inks.dial, centre, 55*scale)
	c.hand(inks.marks, centre, scale, turns)
	letter := centre.plusTurned(0, 27*scale, turns)
	for quarter := range 4 { // Overprinting makes the letter bolder than the font's boldest.
		c.text(inks.marks, clock.String(), letter.plusTurned(scale, scale, quarter), 38*scale)
	}
}

// hand is an arrow, because a plain line loses its direction when small.
func (c canvas) hand(colour ink, centre point, scale float64, turns int) {
	at := func(x, y float64) point { return centre.plusTurned(x*scale, y*scale, turns) }
	c.line(colour, 15*scale, at(0, -5), at(0, -28))
	c.polygon(colour, at(-18, -27), at(0, -55), at(18, -27))
}

// key draws the board as a dark tile: a bright square for each clock that turns, a dot for the rest.
func (c canvas) key(centre point, size float64, key solver.Key) {
	scale := size / emojiSize
	c.rounded(night, centre, size, size, 18*scale)
	for clock := range solver.ClockCount {
		at := centre.plus((float64(clock%3)-1)*40*scale, (float64(clock/3)-1)*40*scale)
		if key.Turns(clock) {
			c.rounded(gold, at, 34*scale, 34*scale, 8*scale)
		} else {
			c.disc(faint, at, 8*scale)
		}
	}
}
