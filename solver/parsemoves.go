package solver

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// ParseMoves reads a move list such as "5849", "4 5 8 9" or "5,8,4,9", keeping
// its order. It also reads words in front ("Moves: 4 5", "press 4 5"), repeats of up to nine
// ("8×3"), numbered lists ("1) 4 2) 5"), keys with their letters ("4 ADG"), and a
// count from 0 to 3 for each key, if one of the counts is 0.
// Text without any move is an empty list. Anything else fails with a *[MoveError].
// With more than nine keys, moves must be separated, since "112" could be 1 12 or 11 2.
func (k Keypad) ParseMoves(text string) ([]Move, error) {
	text = bareMoves(text)
	if moves, ok := k.countedMoves(text); ok {
		return moves, nil
	}
	if markers := loadMoveGrammar().marker.FindAllStringSubmatchIndex(text, -1); markers != nil {
		return k.numberedMoves(text, markers)
	}
	return k.plainMoves(text)
}

const moveSeparators = " \n,;、。·|+&>→➡⇒/"

type moveGrammar struct {
	heading, label, lead, picture, power, dotted, marker, and, press *regexp.Regexp
}

var loadMoveGrammar = sync.OnceValue(func() moveGrammar {
	return moveGrammar{
		label:   regexp.MustCompile(`^[^\pN:]*\pL[^\pN:]*:[*_]*`),
		heading: regexp.MustCompile(`^\PN*\pL[ *]*\d+[\s*]+([^\pN:]*\pL[^\pN:]*:[^:]*)$`), // "Par 4" before the label
		// The group is words before the first move. Capitals from A to I may be clocks, and "x" may be a repeat.
		lead:    regexp.MustCompile(`^[*_]*([\pL\pM\s',]*[^\PLA-Ix][\pL\pM\s',]*)[^\pL\pN]*\d`),
		picture: regexp.MustCompile(`<?:key_([A-I]+):(?:\d+>)?[ *]*(\d+)`),
		power:   regexp.MustCompile(`(\d)\*\*(\d)|(\d) \*\* (\d)`),
		dotted:  regexp.MustCompile(`^\d+(\.\d+){2,}$`),
		marker:  regexp.MustCompile(`(?i)(step *#?|第 *|move *#?|\()?(\d+)(?: *步 *:?| *:|\)|\.\s)`),
		and:     regexp.MustCompile(`(?i)\b(?:and|then)\b|然后|然後|和`),
		// The groups are a number, its key's letters, and a count.
		press: regexp.MustCompile(`^(\d+)(?: *([A-Ia-i]+))?(?:(?: *[×✕✖^]\s*| *[xX]| +[xX*] +|\*)(\d+))?`),
	}
})

// bareMoves drops what surrounds moves: a label, markdown, quotes, brackets and a full stop.
func bareMoves(text string) string {
	g := loadMoveGrammar()
	text = g.picture.ReplaceAllString(normalize(text), "$2 $1")
	text = g.label.ReplaceAllString(g.heading.ReplaceAllString(text, "$1"), "")
	if lead := g.lead.FindStringSubmatch(text); lead != nil && !g.marker.MatchString(text) {
		text = strings.ReplaceAll(text, lead[1], " ") // The words may come again, as in "key 4, key 5".
	}
	text = g.power.ReplaceAllString(text, "$1$3^$2$4")
	text = strings.NewReplacer("**", " ", "`", " ", "_", " ", `"`, " ", "'", " ", "“", " ", "”", " ", "\u20e3", " ").Replace(text)
	text = strings.Trim(strings.TrimRight(text, ".!"+moveSeparators), moveSeparators)
	for _, pair := range []string{"**", "[]", "{}", "()"} {
		inner, opens := strings.CutPrefix(text, pair[:1])
		inner, closes := strings.CutSuffix(inner, pair[1:])
		if opens && closes && !strings.ContainsAny(inner, pair) {
			text = strings.TrimSpace(inner)
		}
	}
	if g.dotted.MatchString(text) {
		return strings.ReplaceAll(text, ".", " ")
	}
	return g.and.ReplaceAllString(text, " ")
}

func isMoveSeparator(r rune) bool { return strings.ContainsRune(moveSeparators, r) }

// countedMoves reads a list that gives a count for each key. It must contain a 0, because otherwise it could be a list of moves.
func (k Keypad) countedMoves(text string) (moves []Move, ok bool) {
	counts := strings.FieldsFunc(text, isMoveSeparator)
	if len(counts) == 1 {
		counts = strings.Split(counts[0], "")
	}
	if len(counts) != k.Len() || !slices.Contains(counts, "0") {
		return nil, false
	}
	for i, count := range counts {
		n := slices.Index([]string{"0", "1", "2", "3"}, count)
		if n < 0 {
			return nil, false
		}
		moves = append(moves, slices.Repeat([]Move{Move(i + 1)}, n)...)
	}
	return moves, true
}

// numberedMoves reads a list whose markers count up from 1, each with moves after it.
func (k Keypad) numberedMoves(text string, markers [][]int) ([]Move, error) {
	if before := text[:markers[0][0]]; before != "" && strings.ContainsFunc(before, isDigit) {
		if _, err := k.plainMoves(before); err != nil {
			return nil, err
		}
		return nil, k.notAMove(wordAt(text, markers[0][0]))
	}
	var moves []Move
	for i, at := range markers {
		end := len(text)
		if i+1 < len(markers) {
			end = markers[i+1][0]
		}
		item, err := k.plainMoves(strings.TrimRight(text[at[1]:end], "."+moveSeparators))
		if err != nil {
			return nil, err
		}
		if len(item) == 0 || text[at[4]:at[5]] != strconv.Itoa(i+1) {
			return nil, k.notAMove(strings.TrimSpace(text[at[0]:at[1]]))
		}
		moves = append(moves, item...)
	}
	// "1:2 2:3" is not taken as a numbered list, because it could also give each key's count.
	first := strings.ToLower(text[:markers[0][1]])
	isStep := strings.HasPrefix(first, "step") || strings.Contains(first, "步")
	if !isStep && strings.HasSuffix(first, ":") && slices.Max(moves) <= 3 {
		return nil, k.notAMove(text[:markers[0][1]])
	}
	return moves, nil
}

// plainMoves reads presses with separators or hyphens between them.
func (k Keypad) plainMoves(text string) (moves []Move, err error) {
	for rest := text; ; {
		if rest = strings.TrimLeft(rest, moveSeparators); rest == "" {
			return moves, nil
		}
		at := len(text) - len(rest)
		if after, ok := strings.CutPrefix(rest, "-"); ok {
			if isMinus := startsWithDigit(after) && (at == 0 || strings.IndexByte(moveSeparators, text[at-1]) >= 0); !isMinus {
				rest = after
				continue
			}
		}
		press := loadMoveGrammar().press.FindStringSubmatch(rest)
		if press == nil {
			return nil, k.notAMove(wordAt(text, at))
		}
		rest = rest[len(press[0]):]
		if rest != "" && rest[0] != '-' && strings.IndexFunc(rest, isMoveSeparator) != 0 {
			return nil, k.notAMove(wordAt(text, len(text)-len(rest)))
		}
		pressed, ok := k.pressedMoves(press[1], press[2], press[3])
		if !ok {
			return nil, k.notAMove(press[0])
		}
		moves = append(moves, pressed...)
	}
}

// pressedMoves reads a run of digits. Letters or a count must belong to a single key.
func (k Keypad) pressedMoves(digits, letters, count string) (moves []Move, ok bool) {
	numbers := []string{digits}
	if k.Len() <= int(LastMove) && letters == "" && count == "" {
		numbers = strings.Split(digits, "")
	}
	for _, number := range numbers {
		m, err := strconv.Atoi(number)
		if err != nil || number[0] == '0' || m > k.Len() {
			return nil, false
		}
		moves = append(moves, Move(m))
	}
	if letters != "" {
		if key, err := parseKey(strings.ToUpper(letters)); err != nil || key != k.Key(moves[0]) {
			return nil, false
		}
	}
	switch len(count) {
	case 0:
		return moves, true
	case 1:
		return slices.Repeat(moves, int(count[0]-'0')), true
	}
	return nil, false
}

// wordAt returns the text between the separators on either side of an offset.
func wordAt(text string, at int) string {
	head, tail := text[:at], text[at:]
	inWord := func(r rune) bool { return !isMoveSeparator(r) }
	return text[len(strings.TrimRightFunc(head, inWord)) : len(text)-len(strings.TrimLeftFunc(tail, inWord))]
}

func (k Keypad) notAMove(field string) error { return &MoveError{Value: field, Keys: k.Len()} }
