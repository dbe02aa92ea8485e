package draw

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"slices"
	"testing"

	xdraw "golang.org/x/image/draw"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// inGrey shows a picture without colour at a width, on a background.
func inGrey(picture image.Image, width int, background ink) *image.Gray {
	size := picture.Bounds().Size()
	small := image.NewRGBA(image.Rect(0, 0, width, size.Y*width/size.X))
	xdraw.Draw(small, small.Rect, image.NewUniform(background.rgba()), image.Point{}, xdraw.Src)
	xdraw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), xdraw.Over, nil)
	grey := image.NewGray(small.Rect)
	xdraw.Draw(grey, grey.Rect, small, image.Point{}, xdraw.Src)
	return grey
}

// unlike counts the pixels that differ by more than an eighth of the range.
func unlike(a, b *image.Gray) (count int) {
	for i, p := range a.Pix {
		if max(p, b.Pix[i])-min(p, b.Pix[i]) > 32 {
			count++
		}
	}
	return count
}

// solution is the last n steps of the longest solution.
func solution(n int) (start solver.Board, steps []Step) {
	steps = make([]Step, n)
	for i := range n {
		move := solver.LastMove - solver.Move(i/3)
		steps[n-1-i] = Step{Move: move, Key: solver.Keypad{}.Key(move), Board: start}
		start = start.Apply(move, move, move)
	}
	return start, steps
}

var captions = Captions{Chart: "Solves (👑)", Calendar: "Четыре недели", Weekdays: []string{"Mon", "Tue", "Mié", "Thu", "Fri", "Sáb", "Sun"}}

func everyKindOfDay() game.Calendar {
	calendar := game.Calendar{First: game.Puzzle(1090).Monday()}
	for i := range calendar.Days {
		calendar.Days[i] = game.Day(i) % (game.DayBefore + 1)
	}
	return calendar
}

func TestEmojisSuitDiscord(t *testing.T) {
	valid := regexp.MustCompile(`^\w{2,32}$`)
	for _, name := range EmojiNames() {
		file := PNG(Emoji(name))
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !valid.MatchString(name) || len(file) >= 256<<10 || picture.Bounds() != image.Rect(0, 0, 128, 128) {
			t.Errorf("%q is %v in %d bytes", name, picture.Bounds(), len(file))
		}
	}
}

func TestEmojisDifferWhenSmallAndGrey(t *testing.T) {
	names := EmojiNames()
	for _, background := range []ink{0x313338, white} {
		var seen []*image.Gray
		for _, name := range names {
			small := inGrey(Emoji(name), 22, background)
			for i, other := range seen {
				if n := unlike(small, other); n < 4 {
					t.Errorf("on %06x, %s and %s differ in %d pixels", background, name, names[i], n)
				}
			}
			seen = append(seen, small)
		}
	}
}

func TestEveryKeyHasAnEmojiThatLightsItsClocks(t *testing.T) {
	keys, names := solver.Shapes(), EmojiNames()
	if len(keys) != 58 {
		t.Fatalf("%d shapes, want 58", len(keys))
	}
	for move := solver.FirstMove; move <= solver.LastMove; move++ {
		keys = append(keys, solver.Keypad{}.Key(move))
	}
	for _, key := range keys {
		name := KeyName(key.String())
		if !slices.Contains(names, name) {
			t.Fatalf("%s is not listed", name)
		}
		picture := Emoji(name)
		for c := range solver.ClockCount {
			if lit := picture.At(24+int(c%3)*40, 24+int(c/3)*40) == gold.rgba(); lit != key.Turns(c) {
				t.Errorf("%s: %s lit = %t", name, c, lit)
			}
		}
	}
}

func TestHandsPointAtTheirHour(t *testing.T) {
	for hour, tip := range map[int]image.Point{12: {64, 13}, 3: {114, 64}, 6: {64, 114}, 9: {13, 64}} {
		if Emoji(FaceName(8, hour)).At(tip.X, tip.Y) != brightFace(hour/3%4).marks.rgba() {
			t.Errorf("no hand at %d", hour)
		}
	}
}

func TestUnknownNamesHaveNoEmoji(t *testing.T) {
	for _, name := range []string{"", "A_1", "J_12", "key_", "key_BA"} {
		if Emoji(name) != nil {
			t.Errorf("%q was drawn", name)
		}
	}
}

func TestStatsChangeWithTheirInputs(t *testing.T) {
	over, calendar := [6]int{99999, 5, 4, 0, 2, 1}, everyKindOfDay()
	base := PNG(Stats(over, calendar, captions))
	for row := range over {
		changed := over
		changed[row]++
		if bytes.Equal(base, PNG(Stats(changed, calendar, captions))) {
			t.Errorf("row %d is not shown", row)
		}
	}
	for name, without := range map[string]Captions{
		"the chart's heading":    {Calendar: captions.Calendar, Weekdays: captions.Weekdays},
		"the calendar's heading": {Chart: captions.Chart, Weekdays: captions.Weekdays},
		"Sunday":                 {Chart: captions.Chart, Calendar: captions.Calendar, Weekdays: captions.Weekdays[:6]},
	} {
		if bytes.Equal(base, PNG(Stats(over, calendar, without))) {
			t.Errorf("%s is not shown", name)
		}
	}
	calendar.First += 7
	if bytes.Equal(base, PNG(Stats(over, calendar, captions))) {
		t.Error("the dates are not shown")
	}
}

func TestKindsOfDayDifferWithoutColour(t *testing.T) {
	var seen []*image.Gray
	for day := range game.DayAhead + 1 {
		small := inGrey(Stats([6]int{}, game.Calendar{First: 1, Days: game.Days{day}}, captions), 260, white)
		for other, picture := range seen {
			if n := unlike(small, picture); n < 40 {
				t.Errorf("days %d and %d differ in %d pixels", day, other, n)
			}
		}
		seen = append(seen, small)
	}
}

func TestStepsChangeWithTheirInputs(t *testing.T) {
	base := PNG(Steps(solution(4)))
	for name, change := range map[string]func(*solver.Board, *Step){
		"start": func(b *solver.Board, _ *Step) { *b ^= 1 },
		"move":  func(_ *solver.Board, s *Step) { s.Move = 12 },
		"key":   func(_ *solver.Board, s *Step) { s.Key ^= 1 },
		"board": func(_ *solver.Board, s *Step) { s.Board ^= 1 },
	} {
		start, steps := solution(4)
		change(&start, &steps[3])
		if bytes.Equal(base, PNG(Steps(start, steps))) {
			t.Errorf("the %s is not shown", name)
		}
	}
}

func TestPicturesFitAPhone(t *testing.T) {
	height := func(picture image.Image) int { return picture.Bounds().Dy() * 260 / picture.Bounds().Dx() }
	if got := height(Stats([6]int{}, everyKindOfDay(), captions)); got > 250 {
		t.Errorf("the stats are %d pixels tall", got)
	}
	for n := range 28 {
		if got := height(Steps(solution(n))); got > 300 {
			t.Errorf("%d steps are %d pixels tall", n, got)
		}
	}
}

func BenchmarkEmoji(b *testing.B) {
	for b.Loop() {
		PNG(Emoji(FaceName(6, 9)))
	}
}

func BenchmarkStats(b *testing.B) {
	for b.Loop() {
		PNG(Stats([6]int{99999, 70000, 5000, 400, 30, 2}, everyKindOfDay(), captions))
	}
}

func BenchmarkSteps(b *testing.B) {
	for _, n := range []int{9, 27} {
		start, steps := solution(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				PNG(Steps(start, steps))
			}
		})
	}
}
