package solver

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Parse reads a board as people write it, and reports the notation it was in.
//
// The text is UTF-8 or UTF-16, which needs a byte-order mark unless it is all
// ASCII. It may use any ordinary separator, bracket or full-width form, packed
// digits ("330222212"), clock times ("9:00", "9 o'clock", "9点"), labels ("A=9"),
// the bot's lettered faces (":A_9:"), or whole sentences. Words divide the text into
// lists of numbers, although labels, units and "and" do not. Exactly one list must be a board.
// With [Auto] the values tell the notation, and only 0s and 3s means turns. Any
// other notation says how to read numbers; pictures always speak for themselves.
//
// Parse never guesses, drops or pads a value. It fails with [ErrNoBoard],
// [ErrAmbiguous], [ErrLabels], [ErrSeveralBoards], [ErrNotUnicode],
// or a *[CountError], *[ValueError] or *[MixedError].
func Parse(text string, notation Notation) (Board, Notation, error) {
	if board, read, ok := parsePlain(text, notation); ok {
		return board, read, nil
	}
	return parseFreeForm(text, notation)
}

// parsePlain reads nine plainly separated numbers without allocating, which is
// what bulk input looks like. It declines everything else, errors included.
func parsePlain(text string, notation Notation) (Board, Notation, bool) {
	var numbers [ClockCount]int16
	count, digits := 0, 0
	for i := range len(text) {
		switch ch := text[i]; {
		case '0' <= ch && ch <= '9':
			if digits == 0 {
				count++
			}
			if digits++; digits > 3 || count > len(numbers) {
				return Solved, Auto, false
			}
			numbers[count-1] = numbers[count-1]*10 + int16(ch-'0')
		case ch == '\n' || ch == '\r':
			if count == 1 { // perhaps a count of boards
				return Solved, Auto, false
			}
			digits = 0
		case ch == ' ' || ch == ',' || ch == '/' || ch == '\t':
			digits = 0
		case ch == 0: // skipped, as in normalize
		default:
			return Solved, Auto, false
		}
	}
	shared := allowedNumbers(notation)
	for _, number := range numbers {
		shared &= notationsOf(int(number))
	}
	if count < len(numbers) || shared == 0 {
		return Solved, Auto, false
	}
	board, read, err := convert(&numbers, shared)
	return board, read, err == nil
}

func parseFreeForm(text string, notation Notation) (Board, Notation, error) {
	normal := normalize(text)
	values, err := findValues(scan(normal), notation)
	if err != nil {
		return Solved, Auto, blameEncoding(normal, err)
	}
	board, read, err := readValues(values, notation)
	if errors.Is(err, ErrAmbiguous) {
		return board, read, err
	}
	return board, read, blameEncoding(normal, err)
}

// blameEncoding replaces an error with [ErrNotUnicode] if part of the text could not be decoded.
func blameEncoding(text string, err error) error {
	if err != nil && strings.Contains(text, "\ufffd") {
		return ErrNotUnicode
	}
	return err
}

func readValues(values []token, notation Notation) (Board, Notation, error) {
	shared, err := sharedNotations(values, notation)
	if err != nil {
		return Solved, Auto, err
	}
	return convert(numbersOf(values), shared)
}

func numbersOf(values []token) *[ClockCount]int16 {
	var numbers [ClockCount]int16
	for c, value := range values {
		numbers[c] = value.number
	}
	return &numbers
}

func allowedNumbers(notation Notation) notationSet {
	if asked := notationSet(1) << notation & inNumbers; asked != 0 {
		return asked
	}
	return inNumbers
}

// sharedNotations returns the notations that fit every value.
func sharedNotations(values []token, notation Notation) (notationSet, error) {
	for i, value := range values {
		if value.fits == 0 {
			return 0, &ValueError{Value: value.text}
		}
		if value.fits&inPictures == 0 {
			if values[i].fits &= allowedNumbers(notation); values[i].fits == 0 {
				return 0, &ValueError{Value: value.text, Notation: notation}
			}
		}
	}
	shared := inNumbers | inPictures
	var narrowest token
	for _, value := range values {
		if shared&value.fits == 0 {
			return 0, &MixedError{
				Values:    [2]string{narrowest.text, value.text},
				Notations: [2]Notation{shared.first(), value.fits.first()},
			}
		}
		if shared&value.fits != shared {
			shared, narrowest = shared&value.fits, value
		}
	}
	return shared, nil
}

// convert reads the numbers in the preferred one of the notations they share.
func convert(numbers *[ClockCount]int16, shared notationSet) (Board, Notation, error) {
	if shared == inTurns|inHours && *numbers == [ClockCount]int16{3, 3, 3, 3, 3, 3, 3, 3, 3} {
		return Solved, Auto, ErrAmbiguous
	}
	notation := shared.first()
	var board Board
	for c, number := range numbers {
		board |= notation.turns(int(number)) << (2 * c)
	}
	return board, notation, nil
}

// normalize decodes text, and folds away differences that carry no meaning.
func normalize(text string) string {
	// What it cannot read becomes U+FFFD. transform.String would put every caller's text on the heap.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), []byte(text))
	// A NUL is the other byte of an ASCII character in unmarked UTF-16.
	return strings.Map(func(r rune) rune {
		switch {
		case '！' <= r && r <= '～': // full-width ASCII
			return r - '！' + '!'
		case r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			return '\n'
		case '‐' <= r && r <= '―', r == '−':
			return '-'
		case r == '’', r == '‘':
			return '\''
		case r == '\ufe0e', r == '\ufe0f': // text or emoji style
			return -1
		case r == '\ufeff', r == '\u00a0', r == '\u3000', r == '\t':
			return ' '
		}
		return r
	}, strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\x00", ""), "\r\n", "\n"))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsWithDigit(text string) bool { return text != "" && isDigit(rune(text[0])) }
