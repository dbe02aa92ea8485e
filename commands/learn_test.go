package commands_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/solver"
)

// A pupil sees only a lesson's message, and knows only the rules that it has been taught.
type pupil struct {
	board solver.Board
	keys  map[string]string // the letters on each key, by its number
}

// A rule returns a key to press, or "" if it cannot find one.
type rule func(pupil) string

func (p pupil) needs(letter rune) int { return (4 - p.board.Turns(solver.Clock(letter-'A'))) % 4 }

// only returns the one key that fits, if there is just one.
func (p pupil) only(fits func(letters string) bool) (found string) {
	for key, letters := range p.keys {
		if fits(letters) {
			found += key
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found
}

func oneMove(p pupil) string {
	return p.only(func(letters string) bool {
		return !strings.ContainsFunc("ABCDEFGHI", func(c rune) bool { return (p.needs(c) == 1) != strings.ContainsRune(letters, c) })
	})
}

// byEye finds a key by looking at these clocks, one at a time or in pairs, without any sums.
func byEye(clocks string, compare bool) rule {
	return func(p pupil) string {
		for _, c := range clocks {
			for _, other := range clocks {
				if alone := c == other; p.needs(c) == 0 || !alone && (!compare || p.needs(c) <= p.needs(other)) {
					continue
				}
				if key := p.only(func(letters string) bool {
					out := strings.ContainsFunc(letters, func(l rune) bool { return strings.ContainsRune(clocks, l) && p.needs(l) == 0 })
					return !out && strings.ContainsRune(letters, c) && (c == other || !strings.ContainsRune(letters, other))
				}); key != "" {
					return key
				}
			}
		}
		return ""
	}
}

// counting follows the first parts of the counting method: the edge keys, then the corners and the centre, and then the hands that point down.
func counting(parts int) rule {
	looks := []struct{ key, clocks string }{
		{"2", "ABCDEF"}, {"4", "ABDEGH"}, {"6", "BCEFHI"}, {"8", "DEFGHI"},
		{"1", "A"}, {"3", "C"}, {"7", "G"}, {"9", "I"}, {"5", "E"},
	}
	directions := [][]int{{1, 3}, {2}} // the turns that such a hand needs
	if parts < 3 {
		directions = directions[:1]
	}
	if parts < 2 {
		looks = looks[:4]
	}
	return func(p pupil) string {
		for _, direction := range directions {
			for _, at := range looks {
				hands := slices.DeleteFunc([]rune(at.clocks), func(c rune) bool { return !slices.Contains(direction, p.needs(c)) })
				if len(hands)%2 == 1 {
					return at.key
				}
			}
		}
		return ""
	}
}

// A clue is some clocks whose turns must add up to those of another, or to none.
type clue struct{ add, subtract string }

func (c clue) value(of func(clock rune) int) (sum int) {
	for _, clock := range c.add {
		sum += of(clock)
	}
	for _, clock := range c.subtract {
		sum -= of(clock)
	}
	return sum & 3
}

func cluesOf(clocks int) (clues []clue) {
	all := strings.Split("ABCDEFGHI", "")
	for _, a := range all {
		clues = append(clues, clue{a, ""})
		for _, b := range all {
			clues = append(clues, clue{a, b})
			for _, c := range all {
				if a != b && b != c && a != c {
					clues = append(clues, clue{a + b, c})
				}
			}
		}
	}
	return slices.DeleteFunc(clues, func(c clue) bool { return len(c.add+c.subtract) > clocks })
}

// byClues works out the keys one by one. Each clue has at most the given number of clocks, and only one remaining key changes it.
func byClues(clocks int) rule {
	return func(p pupil) string {
		p.keys = maps.Clone(p.keys)
		for range 9 {
			for _, c := range cluesOf(clocks) {
				change := func(letters string) int {
					return c.value(func(clock rune) int { return strings.Count(letters, string(clock)) })
				}
				key := p.only(func(letters string) bool { return change(letters) != 0 })
				if change(p.keys[key])%2 == 0 { // A key that changes the clue by two turns is no help, because two presses look the same as none.
					continue
				}
				if c.value(p.needs) != 0 {
					return key
				}
				delete(p.keys, key)
			}
		}
		return ""
	}
}

// taught holds what each lesson teaches, in the order of the course.
var taught = []rule{oneMove, byEye("ABCDEFGHI", false), byEye("ABCDEFGHI", true), byEye("ABCDFGHI", true), counting(1), counting(2), counting(3), byClues(1), byClues(2), byClues(3)}

func look(t *testing.T, m discordtest.Message) pupil {
	t.Helper()
	p := pupil{board: bottest.Board(t, m), keys: map[string]string{}}
	for _, key := range m.Buttons()[:9] {
		p.keys[key.Label[:1]] = strings.TrimSpace(key.Label[1:])
	}
	return p
}

func TestEachLessonIsSolvedAtParByWhatItTeaches(t *testing.T) {
	t.Parallel()
	for _, locale := range locales(t) {
		t.Run(locale, func(t *testing.T) {
			w := start(t)
			u := alice
			u.Locale = locale
			m := w.Run(u, "clocks learn")
			for number, next := range taught {
				if number > 0 {
					next := slices.IndexFunc(m.Buttons(), func(b discordtest.Button) bool { return strings.HasPrefix(b.ID, "learn:") })
					m = w.Open(u, m, m.Buttons()[next].Label)
				}
				if slices.Contains([]int{2, 8, 9}, number) && taught[number-1](look(t, m)) != "" {
					t.Errorf("lesson %d can be begun without its own rule", number+1)
				}
				for range bottest.Needed(t, m) {
					m = w.Press(u, m, next(look(t, m)))
				}
				privately(t, m, "👑")
			}
			says(t, m, "🎓")
		})
	}
}

func TestLearnOpensTheFirstLessonNotYetSolvedAndOffersThemAll(t *testing.T) {
	w := start(t)
	first := w.Open(alice, w.Run(alice, "clocks help"), "Learn")
	w.Solve(alice, first)
	w.Solve(alice, w.Press(alice, first, "3. Comparing two clocks"))
	w.Press(alice, w.Press(alice, first, "2. Keys you don't need"), "Give up", "Give up")
	w.PurgeAfter(31 * day)

	second := w.Run(alice, "clocks learn")
	says(t, second, "Lesson 2 of")
	ticked := slices.DeleteFunc(second.Items(), func(item discordtest.Item) bool { return item.Emoji == nil })
	if len(ticked) != 2 || ticked[1].Label != "3. Comparing two clocks" {
		t.Errorf("ticked: %+v", ticked)
	}
	w.Solve(alice, second)
	says(t, w.Run(alice, "clocks learn"), "Lesson 4 of", "1 lap")
}

func TestALessonSolvedInTheFirstReleaseCounts(t *testing.T) {
	says(t, onFormatOne(t).Run(alice, "clocks learn"), "Lesson 2 of")
}

func TestPlayersOfEarlierReleasesKeepTheirLessonsAndAreNotNewcomers(t *testing.T) {
	t.Parallel()
	for name, begin := range map[string]func(*testing.T) *bottest.World{"format 1": onFormatOne, "format 9": onFormatNine} {
		t.Run(name, func(t *testing.T) {
			w := begin(t)
			if first := w.Run(alice, "clocks learn").Items()[0]; first.Emoji == nil {
				t.Errorf("%q is not ticked", first.Label)
			}
			says(t, w.Run(alice, "clocks play"), "!New here?")
			says(t, w.Run(bottest.User(77, "Newcomer"), "clocks play"), "New here?")
		})
	}
}

func TestAHintLeavesALessonsTextOnScreen(t *testing.T) {
	w := start(t)
	first := w.Run(alice, "clocks learn")
	for _, item := range first.Items() {
		lesson := w.Press(alice, first, item.Label)
		_, text, _ := strings.Cut(lesson.Text(), " to go\n")
		if text, _, _ = strings.Cut(text, "👉"); len(text) < 100 {
			t.Fatalf("%s has only the text %q", item.Label, text)
		}
		says(t, w.Press(alice, lesson, "Hint"), text, "💡")
	}
}

func TestResumePassesOverALessonThatWasOnlyRead(t *testing.T) {
	w := start(t)
	w.Run(alice, "clocks play", sample)
	lesson := w.Run(alice, "clocks learn")
	says(t, w.Run(alice, "clocks resume"), "Practice")
	w.Press(alice, lesson, "2")
	says(t, w.Run(alice, "clocks resume"), "Lesson 1")
}

func TestHelpHasTheRulesAndTheRestAPressAway(t *testing.T) {
	w := start(t)
	help := w.Run(alice, "clocks help")
	privately(t, help, "A B ·   A B C   · B C", "!/clocks race")
	says(t, w.Press(alice, help, "Games"), "</clocks race:"+discordtest.CommandID("clocks")+">")
	says(t, w.Press(alice, help, "For server admins"), "</clocks-admin schedule:"+discordtest.CommandID("clocks-admin")+">")
	says(t, w.Press(alice, help, "Solver, stats and settings"), "**Solve clocks**")
	says(t, w.Press(alice, help, "Scores and streaks"), "stays in your score")
	says(t, w.Press(alice, help, "Playing together"), "**Challenge**", "**saves**", "**Ask the channel**")
}

func TestLessonsAreOfferedUntilTheyAreSolved(t *testing.T) {
	w := start(t)
	says(t, w.Press(alice, w.Run(alice, "clocks daily"), "Give up", "Give up"), "**Learn**")
	wild := w.Run(alice, "clocks daily", "variant:wild")
	says(t, wild, "keys turn each clock")
	lesson := w.Open(alice, w.Press(alice, wild, "Give up", "Give up"), "Learn")
	says(t, lesson, "Wild: one clock")
	lesson = w.Open(alice, lesson, "Lessons")

	var end discordtest.Message
	for _, item := range slices.Backward(lesson.Items()) {
		end = w.Solve(alice, w.Press(alice, lesson, item.Label))
	}
	says(t, end, "Lesson 1 of", "Press **Play**")
	hasButtons(t, end, "Play", "Wild", "Expert board", "Repeat", "Why?")
	course := w.Run(alice, "clocks learn")
	privately(t, course, "solved every lesson", "!Lesson 1 of")
	says(t, w.Press(alice, course, "5. Counting sideways hands"), "Lesson 5 of")
	says(t, w.Run(alice, "clocks daily"), "!**Learn**")
	says(t, w.Run(alice, "clocks daily", "variant:wild"), "!**Learn**")
}

func TestAHintKeepsAWastedPressInView(t *testing.T) {
	w := start(t)
	m := w.Press(alice, w.Run(alice, "clocks learn"), "2", "Hint")
	says(t, m, "**2** was wrong", "💡")
	says(t, w.Press(alice, m, "Undo", "Hint"), "💡", "!wrong")
}

func TestLearnGoesOnWithAHalfPlayedLesson(t *testing.T) {
	w := start(t)
	second := w.Press(alice, w.Run(alice, "clocks learn"), "2. Keys you don't need", "4")
	says(t, w.Run(alice, "clocks learn"), "Lesson 2 of", "Score 1")

	back := w.Press(alice, second, "1. Your first key", "2. Keys you don't need")
	says(t, back, "Lesson 2 of", "Score 1")
	end := w.Solve(alice, back)
	says(t, w.Run(alice, "clocks learn"), "Lesson 1 of")
	says(t, w.Open(alice, end, "Repeat"), "Lesson 2 of", "Score 0")
}
