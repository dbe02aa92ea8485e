package commands_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
	"clocksbot/solver"
)

const twelveKeys = "keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI ABD CFI ABCDEFGHI"

func chooseMethod(w *bottest.World, on discordtest.Message, name string) discordtest.Message {
	w.T.Helper()
	at := slices.IndexFunc(on.Items(), func(item discordtest.Item) bool { return item.Label == name })
	return *w.Do(w.Discord.Choose(bob, on, interaction.ButtonMenu, on.Items()[at].Value)).Update
}

func TestACoachShowsACheckAndTheStudentWorksOnFromIt(t *testing.T) {
	w := start(t)
	solution := w.Do(w.Discord.Menu(alice, "Solve clocks", `{"content":"my code prints 4 5 8 for 3 3 0 2 2 2 2 1 2, why?"}`)).Messages[0]
	hasButtons(t, solution, "Explain", "Play it", "Show in channel")

	check := w.Run(alice, "clocks check", sample, "moves:4 5 8")
	shown := w.Open(alice, check, "Show in channel")
	publicly(t, shown, "**Alice** shared this", "Read as: `4 5 8`", "1 more move", "||`4 5 8 9`||", "!You", "!you")
	hasButtons(t, shown, "Explain", "Play it")
	if button, _ := w.Discord.Current(check).Button("Show in channel"); !button.Disabled {
		t.Error("the answer can be posted again")
	}

	w.Advance(400 * day)
	w.Restart()
	w.Run(bob, "clocks help")
	before := storetest.Dump(t, w.Location)
	pages := pagesFrom(w, bob, w.Open(bob, shown, "Explain"))
	privately(t, pages[0], "4 presses", "!4 5 8 9")
	privately(t, pages[len(pages)-1], "`4 5 8 9`")
	if diff := cmp.Diff(before, storetest.Dump(t, w.Location)); diff != "" {
		t.Errorf("Explain changed the store:\n%s", diff)
	}
	privately(t, w.Solve(bob, w.Open(bob, shown, "Play it")), "Solved at par")
	if diff := cmp.Diff(shown.Text(), w.Discord.Current(shown).Text()); diff != "" {
		t.Errorf("the buttons changed the post:\n%s", diff)
	}
}

func TestAShownAnswerSaysWhatThePrivateOneDid(t *testing.T) {
	w := startDrawn(t)
	for _, options := range [][]string{
		{"clocks solve", "board:330222212", "private:true", "explain:true", "steps:true"},
		{"clocks solve", "board:000000000", "private:true"},
		{"clocks hint", sample, twelveKeys},
		{"clocks check", sample, "moves:9 8 5 4"},
		{"clocks check", sample, "moves:" + strings.Repeat("1×9 ", 996) + "4 5 8 9"},
		{"clocks check", "board:333333333", "notation:turns", twelveKeys, "moves:" + strings.Repeat("10×9 ", 790) + "12"},
		{"clocks check", sample, "keys:AB", "moves:1"},
	} {
		own := w.Run(alice, options[0], options[1:]...)
		shown := w.Open(alice, own, "Show in channel")
		if diff := cmp.Diff(own.Text(), strings.Replace(shown.Text(), "📣 **Alice** shared this.\n", "", 1)); diff != "" {
			t.Errorf("%.60q:\n%s", options, diff)
		}
		if diff := cmp.Diff(own.Text(), w.Discord.Current(own).Text()); diff != "" {
			t.Errorf("%.60q changed:\n%s", options, diff)
		}
	}
}

func TestShowInChannelNeedsSomebodyToSeeIt(t *testing.T) {
	w := start(t)
	for _, u := range []discordtest.User{inDM(alice), visiting(alice)} {
		hasButtons(t, w.Run(u, "clocks hint", sample), "Explain", "Play it")
	}
	hasButtons(t, w.Run(inGroupDM(alice, 0), "clocks hint", sample), "Explain", "Play it", "Show in channel")
	hasButtons(t, w.Run(alice, "clocks solve", "board:000000000"))
}

func TestTheButtonsKeepAnyKeys(t *testing.T) {
	w := start(t)
	for _, keys := range []string{twelveKeys, "keys:ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI", "keys:ABCDEFGHI"} {
		solution := w.Run(alice, "clocks solve", "board:111111111", keys)
		moves := regexp.MustCompile("Moves: `[ \\d]+`").FindString(solution.Text())
		w.Restart()
		pages := pagesFrom(w, bob, w.Open(bob, solution, "Explain"))
		says(t, pages[len(pages)-1], moves, "Every clock is at 12")
		if len(pages[0].Menus()) > 0 {
			t.Errorf("%s has the methods of the Classic keys", keys)
		}
		played := w.Open(bob, solution, "Play it")
		if got := "keys:" + bottest.Keypad(t, played).String(); got != keys {
			t.Errorf("Play it has %s, want %s", got, keys)
		}
	}
}

func TestNoButtonOfAnAnswerSpoilsADaily(t *testing.T) {
	w := start(t)
	board := "board:" + (game.LatestPuzzle(w.Now()) + 3).Board().String()
	early := w.Run(alice, "clocks solve", board, "private:true")
	page := w.Open(alice, early, "Explain")
	for game.Classic.Daily(game.EarliestPuzzle(w.Now())).Board != bottest.Board(t, early) {
		w.Advance(time.Hour)
	}
	w.Run(bob, "clocks help")
	refuses(w, w.Discord.Press(alice, early, "Show in channel"), "today's puzzle")
	for _, options := range [][]string{{"clocks solve", board}, {"clocks hint", board}, {"clocks check", board, "moves:1"}} {
		hasButtons(t, w.Run(alice, options[0], options[1:]...), "Explain", "Play it")
	}

	w.Run(alice, "clocks daily")
	for label, on := range map[string]discordtest.Message{"Explain": early, "Play it": early, "Show in channel": early, "Next": page} {
		refuses(w, w.Discord.Press(alice, on, label), "spoil the daily")
	}
}

// numbersIn returns the numbers in the part of a page that a pattern's group matches.
func numbersIn(t *testing.T, page discordtest.Message, pattern string) (numbers []int) {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(page.Text())
	if match == nil {
		t.Fatalf("there is no %q in:\n%s", pattern, page.Text())
	}
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(match[1], -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

// pressesOf turns a count for each key, from key 1, into moves.
func pressesOf(counts []int) (moves []solver.Move) {
	for i, n := range counts {
		moves = append(moves, slices.Repeat([]solver.Move{solver.Move(i + 1)}, n)...)
	}
	return moves
}

// Each method's pages are read as a student would read them, and followed on the board.
func TestEachMethodLeadsToTheSolversAnswer(t *testing.T) {
	w := start(t)
	dice := rand.New(rand.NewPCG(7, 7))
	boards := []solver.Board{solver.Sample}
	for range sized(8, 1) {
		boards = append(boards, solver.Board(1+dice.IntN(solver.BoardCount-1)))
	}
	for _, board := range boards {
		solution := w.Run(alice, "clocks solve", "board:"+board.String(), "notation:hours")
		for name, follow := range map[string]func(*testing.T, solver.Board, []discordtest.Message) []solver.Move{
			"Counting": followCounting, "The 64 cases": followCases, "Equations, modulo 4": followEquations,
		} {
			w.Advance(time.Minute)
			pages := pagesFrom(w, bob, chooseMethod(w, w.Open(bob, solution, "Explain"), name))
			moves := follow(t, board, pages[:len(pages)-1])
			if slices.Sort(moves); !slices.Equal(moves, solver.Solve(board).Moves()) {
				t.Errorf("%s gives %v for %v", name, moves, board)
			}
			says(t, pages[len(pages)-1], "🕛🕛🕛\n🕛🕛🕛\n🕛🕛🕛", "`"+solver.Solve(board).String()+"`")
		}
	}
}

var (
	handsCounted = regexp.MustCompile(`(Top|Left|Right|Bottom) two \w+: (\d) hands?`)
	areas        = map[string]string{"Top": "ABCDEF", "Left": "ABDEGH", "Right": "BCEFHI", "Bottom": "DEFGHI"}
)

func followCounting(t *testing.T, board solver.Board, pages []discordtest.Message) (moves []solver.Move) {
	t.Helper()
	for _, page := range pages[1:] {
		text := page.Text()
		if bottest.Board(t, page) != board {
			t.Fatalf("want the board %v in:\n%s", board, text)
		}
		hours := []int{3, 9}
		if strings.Contains(text, "point down") {
			hours = []int{6}
		}
		for _, counted := range handsCounted.FindAllStringSubmatch(text, -1) {
			hands := 0
			for _, letter := range areas[counted[1]] {
				if slices.Contains(hours, board.Hour(solver.Clock(letter-'A'))) {
					hands++
				}
			}
			if counted[2] != strconv.Itoa(hands) || strings.Contains(text, "odd number") != (hands%2 == 1) {
				t.Errorf("%s has %d hands in:\n%s", counted[1], hands, text)
			}
		}
		key := solver.Move(numbersIn(t, page, `(?i)key \*\*(\d)\*\*`)[0])
		presses := slices.Repeat([]solver.Move{key}, strings.Count(text, "once")+2*strings.Count(text, "twice"))
		board, moves = board.Apply(presses...), append(moves, presses...)
	}
	return moves
}

func followCases(t *testing.T, board solver.Board, pages []discordtest.Message) []solver.Move {
	t.Helper()
	fails, works := pages[1], pages[2]
	var moves []solver.Move
	for _, key := range numbersIn(t, fails, "the moves are: `(.*)`") {
		moves = append(moves, solver.Move(key))
	}
	end, tried := board.Apply(moves...), pressesOf(numbersIn(t, fails, `3 get (.*?) presses`))
	named := strings.NewReplacer(", ", "", " and ", "").Replace(regexp.MustCompile(`Not at 12: \*\*([EHI].*)\*\*`).FindStringSubmatch(fails.Text())[1])
	if end != bottest.Board(t, fails) || named != end.NotAtTwelve().String() || strings.Trim(named, "EHI") != "" || !slices.Equal(moves[:len(tried)], tried) {
		t.Errorf("the case ends at %v in:\n%s", end, fails.Text())
	}

	counts := numbersIn(t, works, `3 get (.*?) presses`)
	for i, page := range pages[3:] {
		now, forcing := board.Apply(pressesOf(counts)...), solver.Clock("ABCDGF"[i]-'A')
		if bottest.Board(t, page) != now {
			t.Fatalf("want the board %v in:\n%s", now, page.Text())
		}
		says(t, page, "Only key **"+strconv.Itoa(i+4)+"** can still turn "+forcing.String())
		presses := 0
		if now.Turns(forcing) != 0 {
			presses = numbersIn(t, page, `That takes (\d)`)[0]
		}
		counts = append(counts, presses)
	}
	return pressesOf(counts)
}

func followEquations(t *testing.T, board solver.Board, pages []discordtest.Message) []solver.Move {
	t.Helper()
	var needs []int
	var unknowns [][]int
	for c := range solver.ClockCount {
		needs = append(needs, numbersIn(t, pages[0], c.String()+`: .*≡ (\d)`)[0])
		unknowns = append(unknowns, numbersIn(t, pages[0], c.String()+`: (x.*)≡`))
		for key := solver.FirstMove; key <= solver.LastMove; key++ {
			if slices.Contains(unknowns[c], int(key)) != (solver.Solved.Apply(key).Turns(c) == 1) || (needs[c]+board.Turns(c))%4 != 0 {
				t.Fatalf("the equation of %v is wrong in:\n%s", c, pages[0].Text())
			}
		}
	}
	var counts []int
	for i, page := range pages[1:] {
		var left, onlyThisKey [10]int
		onlyThisKey[i+1] = 1
		products, sum := numbersIn(t, page, `\n= (.*)`), 0
		for c, weight := range numbersIn(t, page, `\n× (.*)`) {
			for _, key := range unknowns[c] {
				left[key] = (left[key] + weight) % 4
			}
			if sum += weight * needs[c]; products[c] != weight*needs[c] {
				t.Errorf("a product is wrong in:\n%s", page.Text())
			}
		}
		stated := numbersIn(t, page, `The sum is (.*)`)
		if left != onlyThisKey || !slices.Equal(stated, []int{sum, sum % 4, i + 1, sum % 4}) {
			t.Errorf("the equations add up to %v ≡ %d in:\n%s", left, sum, page.Text())
		}
		counts = append(counts, stated[3])
	}
	return pressesOf(counts)
}

func TestAStepNamesOnlyTheClocksThatRuleItsKeysOut(t *testing.T) {
	w := start(t)
	pages := pagesFrom(w, bob, w.Open(bob, w.Run(alice, "clocks solve", "board:231113000"), "Explain"))
	says(t, pages[8], "G is at 12 already, so you don't need key 4", "!C and G", "Done or ruled out: keys 2, 6, 8 and 9")
}
