package commands_test

import (
	"regexp"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// instruction matches what a lesson tells its reader to do, in any language: a
// key to press, a sum to count, a corner to set, or the centre to finish with.
var instruction = regexp.MustCompile(`\*\*(\d) [A-I]+\*\*|\*\*(\d)\*\*: ([A-I+]+) \+ 2×\(([A-I+]+)\)|\*\*([1379])\*\*[^*\n]*?([ACGI])|\*\*5\*\*`)

// follow does as a lesson says, from its text and its clocks alone.
func follow(w *bottest.World, u discordtest.User, lesson discordtest.Message) discordtest.Message {
	m := lesson
	turns := func(letters string) (sum int) {
		for _, letter := range strings.ReplaceAll(letters, "+", "") {
			sum += bottest.Board(w.T, m).Turns(solver.Clock(letter - 'A'))
		}
		return sum
	}
	text, _, _ := strings.Cut(lesson.Embeds[0].Description, "```")
	for _, step := range instruction.FindAllStringSubmatch(text, -1) {
		switch {
		case step[1] != "":
			m = w.Press(u, m, step[1])
		case step[2] != "":
			for range (turns(step[3]) + 2*turns(step[4])) % 4 {
				m = w.Press(u, m, step[2])
			}
		case step[5] != "":
			for turns(step[6]) != 0 {
				m = w.Press(u, m, step[5])
			}
		default:
			for presses := 0; presses < 3 && bottest.Board(w.T, m) != solver.Solved; presses++ {
				m = w.Press(u, m, "5")
			}
		}
	}
	return m
}

func TestEachLessonsOwnInstructionsSolveItsBoardAtPar(t *testing.T) {
	t.Parallel()
	for _, locale := range locales(t) {
		t.Run(locale, func(t *testing.T) {
			w := start(t)
			u := alice
			u.Locale = locale
			lesson := w.Run(u, "clocks learn")
			for number := 1; ; number++ {
				end := follow(w, u, lesson)
				privately(t, end, "👑")
				if number == 5 {
					says(t, end, "🎓")
					break
				}
				lesson = w.Open(u, end, end.Buttons()[0].Label)
			}
			if par := bottest.Board(t, lesson).Par(); par < 10 {
				t.Errorf("the last lesson's board is no expert one: par %d", par)
			}
		})
	}
}

func TestAFirstGameAndHelpOfferTheLessons(t *testing.T) {
	w := start(t)
	help := w.Run(alice, "clocks help")
	privately(t, help, "A B ·   A B C   · B C", "`/clocks race`", "`/clocks-admin schedule`", "**Solve clocks**")
	says(t, w.Open(alice, w.Open(alice, help, "Play"), "Learn"), "Lesson 1 of 5")
	says(t, w.Open(alice, w.Open(alice, help, "Learn"), "Next lesson"), "Lesson 2 of 5")
}
