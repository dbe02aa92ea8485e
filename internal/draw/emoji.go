package draw

import (
	"image"
	"image/color"
	"slices"
	"strconv"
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
				return c.Paletted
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
	return c.Paletted
}

type faceInks struct{ rim, dial, marks ink }

// brightFace returns a clock's colours. Only the dial at 12 is light on dark, so that it stands out even without colour.
func brightFace(turns int) faceInks {
	return [...]faceInks{{mint, green, white}, {coral, white, night}, {amber, white, night}, {blue, white, night}}[turns]
}

// face draws a clock with its letter opposite its hand, where there is most room.
func (c *canvas) face(centre point, size float32, clock solver.Clock, turns int, inks faceInks) {
	scale := size / emojiSize
	c.fill(inks.rim, disc(centre, 63*scale))
	c.fill(inks.dial, disc(centre, 55*scale))
	c.fill(inks.marks, hand().mapped(func(p point) point { return p.turned(turns) }).placed(centre, scale))
	letter := text(clock.String(), point{0, 27}.turned(turns), 38)
	c.fill(inks.marks, thickened(letter, 1).placed(centre, scale))
}

// hand points at 12. It is an arrow, because a plain line loses its direction when small.
func hand() path {
	return append(stroke(15, point{0, -5}, point{0, -28}), polygon(point{-18, -27}, point{0, -55}, point{18, -27})...)
}

// key draws the board as a dark tile: a bright square for each clock that turns, a dot for the rest.
func (c *canvas) key(centre point, size float32, key solver.Key) {
	scale := size / emojiSize
	c.fill(night, rounded(centre, size, size, 18*scale))
	for clock := range solver.ClockCount {
		at := centre.plus((float32(clock%3)-1)*40*scale, (float32(clock/3)-1)*40*scale)
		if key.Turns(clock) {
			c.fill(gold, rounded(at, 34*scale, 34*scale, 8*scale))
		} else {
			c.fill(faint, disc(at, 8*scale))
		}
	}
}

// edition ends the name of every emoji. Discord cannot change an emoji's image,
// so a redrawn set needs a new edition, such as "_v2".
const edition = ""

// FaceName names the emoji of a clock that shows an hour, as "A_12".
func FaceName(c solver.Clock, hour int) string {
	return c.String() + "_" + strconv.Itoa(hour) + edition
}

// KeyName names the emoji of a key that turns these clocks, as "key_ABDE".
func KeyName(letters string) string { return "key_" + letters + edition }

// ClassicEmojiNames lists the emojis that a Classic game needs: the faces and the nine keys.
func ClassicEmojiNames() (names []string) {
	for c := range solver.ClockCount {
		for hour := 3; hour <= 12; hour += 3 {
			names = append(names, FaceName(c, hour))
		}
	}
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		names = append(names, KeyName(solver.Keypad{}.Key(m).String()))
	}
	return names
}

// EmojiNames lists every emoji: first [ClassicEmojiNames], and then each other shape of
// three or four clocks that are joined edge to edge.
func EmojiNames() []string {
	names := ClassicEmojiNames()
	for _, key := range solver.Shapes() {
		if name := KeyName(key.String()); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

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
