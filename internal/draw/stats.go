package draw

import (
	"image"
	"slices"
	"strconv"

	"clocksbot/internal/game"
)

// The layout of the stats, at twice the size shown.
const (
	statsWidth, statsHeight = 520, 482
	statsMargin             = 16
	headingHeight           = 16
	chartHeading, chartTop  = 24, 44
	chartRow, barHeight     = 26, 20
	barLeft                 = 80
	chartDigits             = 17
	calendarHeading         = 224
	weekdayRow, calendarTop = 254, 270
	dayWidth, dayHeight     = 64, 46
	dayGap                  = 6
)

// Captions are the words in the picture of stats. Each must pass [CanWrite].
type Captions struct {
	Chart, Calendar string
	Weekdays        []string // from Monday
}

// Stats draws a bar chart above a calendar. over counts the solves at par,
// at one to four over par, and at five or more over.
func Stats(over [6]int, calendar game.Calendar, captions Captions) image.Image {
	c := newCanvas(statsWidth, statsHeight, night.rgba())
	c.heading(captions.Chart, chartHeading)
	c.chart(over)
	c.heading(captions.Calendar, calendarHeading)
	first := point{statsWidth/2 - 3*(dayWidth+dayGap), calendarTop + dayHeight/2}
	for i, weekday := range captions.Weekdays {
		c.fill(silver, fitted(weekday, point{first.x + float32(i*(dayWidth+dayGap)), weekdayRow}, 14, dayWidth))
	}
	for i, day := range calendar.Days {
		centre := first.plus(float32(i%7*(dayWidth+dayGap)), float32(i/7*(dayHeight+dayGap)))
		c.day(centre, day, (calendar.First + game.Puzzle(i)).Date().Day())
	}
	return c.Paletted
}

func (c *canvas) heading(words string, y float32) {
	c.fill(white, fitted(words, point{statsWidth / 2, y}, headingHeight, statsWidth-2*statsMargin))
}

// chart leaves a row without solves bare: it has neither bar nor number.
func (c *canvas) chart(over [6]int) {
	const gap, shortest = 8, 8
	most := slices.Max(over[:])
	longest := statsWidth - statsMargin - barLeft - gap - textWidth(strconv.Itoa(most), chartDigits)
	for i, count := range over {
		left := point{barLeft, float32(chartTop + barHeight/2 + i*chartRow)}
		colour := mint
		if i == 0 {
			colour = gold
			c.fill(gold, crown().placed(left.plus(-47, 0), 1))
		} else {
			c.fill(silver, plusSign().placed(left.plus(-55.5, 0.5), 1))
			c.fill(silver, text(strconv.Itoa(i), left.plus(-40, 0), chartDigits))
		}
		if i == len(over)-1 {
			c.fill(silver, ellipsis().placed(left.plus(-22, 7), 1))
		}
		if count <= 0 {
			c.fill(slate, rounded(left.plus(2, 0), 4, barHeight, 2))
			continue
		}
		length, number := max(shortest, longest*float32(count)/float32(most)), strconv.Itoa(count)
		c.fill(colour, rounded(left.plus(length/2, 0), length, barHeight, 4))
		c.fill(white, text(number, left.plus(length+gap+textWidth(number, chartDigits)/2, 0), chartDigits))
	}
}

func (c *canvas) day(centre point, day game.Day, date int) {
	const radius, outline = 10, 3
	tile, marks, icon := rounded(centre, dayWidth, dayHeight, radius), white, path(nil)
	switch day {
	case game.DayCrowned:
		c.fill(gold, tile)
		marks, icon = night, crown()
	case game.DaySolved:
		c.fill(green, tile)
		icon = tick()
	case game.DayUnsolved:
		c.fill(red, tile)
		icon = cross()
	case game.DayFrozen:
		c.fill(lightBlue, tile)
		marks, icon = night, snowflake()
	case game.DayMissed:
		c.fill(slate, tile)
		marks = silver
	case game.DayOpen:
		c.fill(white, tile)
		c.fill(night, rounded(centre, dayWidth-2*outline, dayHeight-2*outline, radius-outline))
	case game.DayAhead, game.DayBefore:
		marks = faint
	}
	c.fill(marks, text(strconv.Itoa(date), centre.plus(0, -11), 15))
	c.fill(marks, icon.placed(centre.plus(0, 10), 0.9))
}
