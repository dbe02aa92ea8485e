package draw

import (
	"image"
	"math"
	"slices"
	"strconv"

	"clocksbot/internal/game"
)

// The layout of the stats, at twice the size shown.
const (
	statsWidth, statsHeight = 520, 460
	statsMargin             = 16
	chartRow, barHeight     = 28, 22
	barLeft                 = 80
	chartDigits             = 18
	calendarTop             = 198
	dayWidth, dayHeight     = 64, 58
	dayGap                  = 6
)

// Stats draws a bar chart above a calendar. over counts the solves at par,
// at one to four over par, and at five or more over.
func Stats(over [6]int, calendar game.Calendar) image.Image {
	c := newCanvas(statsWidth, statsHeight, night.rgba())
	c.chart(over)
	first := point{statsWidth/2 - 3*(dayWidth+dayGap), calendarTop + dayHeight/2}
	for i, day := range calendar.Days {
		centre := first.plus(float64(i%7*(dayWidth+dayGap)), float64(i/7*(dayHeight+dayGap)))
		c.day(centre, day, (calendar.First + game.Puzzle(i)).Date().Day())
	}
	return c.Image()
}

// chart leaves a row without solves bare: it has neither bar nor number.
func (c canvas) chart(over [6]int) {
	const gap, shortest = 8, 8
	most := slices.Max(over[:])
	longest := statsWidth - statsMargin - barLeft - gap - textWidth(strconv.Itoa(most), chartDigits)
	for i, count := range over {
		left := point{barLeft, float64(statsMargin + barHeight/2 + i*chartRow)}
		colour := mint
		if i == 0 {
			colour = gold
			crown(c, gold, left.plus(-47, 0))
		} else {
			c.rounded(silver, left.plus(-55.5, 0.5), 13, 3, 1) // a plus sign
			c.rounded(silver, left.plus(-55.5, 0.5), 3, 13, 1)
			c.text(silver, strconv.Itoa(i), left.plus(-40, 0), chartDigits)
		}
		if i == len(over)-1 {
			for _, x := range []float64{-28, -22, -16} {
				c.disc(silver, left.plus(x, 7), 2)
			}
		}
		if count <= 0 {
			c.rounded(slate, left.plus(2, 0), 4, barHeight, 2)
			continue
		}
		length, number := max(shortest, longest*float64(count)/float64(most)), strconv.Itoa(count)
		c.rounded(colour, left.plus(length/2, 0), length, barHeight, 4)
		c.text(white, number, left.plus(length+gap+textWidth(number, chartDigits)/2, 0), chartDigits)
	}
}

// dayLooks holds the colours of each kind of day's tile and of what is on it, and its icon if it has one.
var dayLooks = map[game.Day]struct {
	tile, marks ink
	icon        icon
}{
	game.DayCrowned:  {gold, night, crown},
	game.DaySolved:   {green, white, tick},
	game.DayUnsolved: {red, white, cross},
	game.DayFrozen:   {lightBlue, night, snowflake},
	game.DayMissed:   {slate, silver, nil},
	game.DayOpen:     {white, white, nil},
	game.DayAhead:    {night, faint, nil},
	game.DayBefore:   {night, faint, nil},
}

func (c canvas) day(centre point, day game.Day, date int) {
	const radius, outline = 10, 3
	look := dayLooks[day]
	c.rounded(look.tile, centre, dayWidth, dayHeight, radius)
	if day == game.DayOpen {
		c.rounded(night, centre, dayWidth-2*outline, dayHeight-2*outline, radius-outline)
	}
	c.text(look.marks, strconv.Itoa(date), centre.plus(0, -14), 16)
	if look.icon != nil {
		look.icon(c, look.marks, centre.plus(0, 12))
	}
}

// An icon is about 24 pixels wide.
type icon func(c canvas, colour ink, at point)

func crown(c canvas, colour ink, at point) {
	c.polygon(colour, at.plus(-14, -8), at.plus(-6, -1), at.plus(0, -12), at.plus(6, -1), at.plus(14, -8), at.plus(11, 6), at.plus(-11, 6))
	c.rounded(colour, at.plus(0, 9.5), 22, 3, 1)
}

func tick(c canvas, colour ink, at point) {
	c.line(colour, 5, at.plus(-9, 1), at.plus(-3, 7), at.plus(9, -7))
}

func cross(c canvas, colour ink, at point) {
	c.line(colour, 5, at.plus(-7, -7), at.plus(7, 7))
	c.line(colour, 5, at.plus(7, -7), at.plus(-7, 7))
}

func snowflake(c canvas, colour ink, at point) {
	c.Push()
	defer c.Pop()
	for range 6 {
		c.line(colour, 2.2, at, at.plus(0, -12))
		c.line(colour, 2, at.plus(-3.5, -10), at.plus(0, -6.5), at.plus(3.5, -10))
		c.RotateAbout(math.Pi/3, at.x, at.y)
	}
}
