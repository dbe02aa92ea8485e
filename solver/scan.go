package solver

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A token is a word, or a value: something meant as a clock, rightly or not.
// Its numbers are narrow because a judge's file may hold half a million tokens.
type token struct {
	text   string
	line   int32
	isWord bool

	number  int16       // pictures are numbered by their hour
	fits    notationSet // empty for a wrong value
	bare    bool        // nothing but digits, so possibly several clocks packed
	chained bool        // part of a chain such as "3.3.0"

	label    byte // 'A' to 'I', or 0
	assigned bool // the label came with "=", so it cannot be a stray word
}

// grammar holds patterns that match at the start of the remaining text.
type grammar struct {
	heading, custom, face, shortcode, label, numeral, number, unit, word *regexp.Regexp
	cellError, embedded, marker                                          *regexp.Regexp
}

var loadGrammar = sync.OnceValue(func() grammar {
	return grammar{
		// "Case #1: ", "row 2: " and "3x3" hold digits, but no clocks.
		heading:   regexp.MustCompile(`^(?i:\pL{2,} *#?\d{1,8}:(?:[ \n]|$)|(?:case|test) *\d+[.)] |row(?: *\d *\n|(?: \d)? is\b)|第\d行|3 ?[x×] ?3\b)`),
		cellError: regexp.MustCompile(`^(?:#[A-Z][A-Z¡/]*0?[!?]|#N/A\b|Err:\d+)`),
		// "#1", "b[3][3]", "v1.2", "test2", "x_1" and "UTF-8".
		embedded: regexp.MustCompile(`^(?i:#\d{1,4}(?:\.\d+)*\b|[a-z]+(?:\[\d{1,2}\])+|(?:[a-z]{2,}|[j-z]|[a-z]+_)\d{1,2}(?:\.\d+)*\b|utf-\d+)`),
		// marker matches the number of an item in a list, such as "1)", unless the same mark also separates the item's clocks.
		marker: regexp.MustCompile(`^(?:(\d{1,3}\)) +[^)\n]+|(\d{1,3}\.) +[^.\n]+\.?|(\d{1,3}:) +[^:\n]+|(\d{1,3}[.):]) *\n+[^.):\n\pL]{3,}|` +
			`((?i:case|test) *\d+) +(?:\d{9,}|(?:\d+[ ,/]+){8}\d+) *)(?:\n|$)`),
		// A custom emoji as Discord sends it, or one of the bot's as it is copied.
		custom:    regexp.MustCompile(`^(?:<a?:([^<>:\s]+):\d+>|:((?:[A-I]_(?:12|[369])|key_[A-I]+)(?:_\w+)?):)`),
		face:      regexp.MustCompile(`^([A-I])_(12|[369])(?:_|$)`),
		shortcode: regexp.MustCompile(`^(?i):(?:clock(\d+)|arrow_([a-z_]+)):`),
		label:     regexp.MustCompile(`^(?i)([a-i])[ "'*]*(=|:|-\b)?[ "'*]*?(-?\d|:clock|:arrow_|[🕐-🕧←-↙➡⬅-⬇])`),
		numeral:   regexp.MustCompile(`^(十[一二]?|[一二两兩三四五六七八九零])[点點时時][钟鐘整]?(半)?`),
		number:    regexp.MustCompile(`^(-?)(?:(\d+)(?::(\d+)(?::00)?|\.(\d+))?)`),
		unit:      regexp.MustCompile(`^(?i) ?(?:(o'? ?clock\b|[ap]m\b|[点點时時][钟鐘整]?)|(°|º|deg(?:rees?)?\b|度))(半)?`),
		word:      regexp.MustCompile(`^(?:[A-Za-z]{2,}\d{4}\b|[A-Za-z]+(?:'[A-Za-z]+)?|[\pL\x{FFFD}]+)`),
	}
})

type scanner struct {
	grammar
	rest   string
	tokens []token
	faces  []token // the bot's own, such as ":A_12:"
	line   int32
	glued  bool  // a word or value ends just here, so a dash is a separator
	next   token // holds the label for the next value
}

// scan splits normalized text into words and values, and skips what separates them.
func scan(text string) []token {
	s := scanner{grammar: loadGrammar(), rest: text, tokens: make([]token, 0, len(text)/2+1)}
	for s.rest != "" {
		r, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case isDigit(r) && s.scanPlainNumber():
		case (r == '#' || isDigit(r) || unicode.IsLetter(r)) && (s.scanHeading() || s.scanEmbedded()):
		case isDigit(r), r == '-' && !s.glued && startsWithDigit(s.rest[1:]):
			s.scanNumber()
		case (r == '<' || r == ':') && s.scanCustomEmoji():
		case r == ':' && s.scanShortcode():
		case unicode.IsLetter(r), r == utf8.RuneError:
			s.scanLetters()
		case isPicture(r), unicode.IsNumber(r):
			s.emitValue(size, picture(r))
		default:
			if r == '\n' {
				s.line++
			}
			s.rest, s.glued = s.rest[size:], false
		}
	}
	// A whole set of lettered faces is the board, whatever numbers stand around it.
	if len(s.faces) == int(ClockCount) {
		return s.faces
	}
	return s.tokens
}

func (s *scanner) emit(length int, t token) {
	t.text, t.line = s.rest[:length], s.line
	s.tokens = append(s.tokens, t)
	s.rest, s.glued, s.next = s.rest[length:], true, token{}
}

func (s *scanner) emitValue(length int, t token) {
	t.label, t.assigned = s.next.label, s.next.assigned
	s.emit(length, t)
}

func (s *scanner) scanHeading() bool {
	heading := s.heading.FindString(s.rest)
	if heading != "" {
		s.emit(len(strings.TrimSpace(heading)), token{isWord: true})
	}
	return heading != ""
}

// scanEmbedded reads text such as "v1.2", whose digits are not clocks, as a word. A spreadsheet's error
// such as "#N/A" stands where a clock should be, so it becomes a wrong value.
func (s *scanner) scanEmbedded() bool {
	if cell := s.cellError.FindString(s.rest); cell != "" {
		s.emitValue(len(cell), token{})
		return true
	}
	text := s.embedded.FindString(s.rest)
	if text == "" && (len(s.tokens) == 0 || s.tokens[len(s.tokens)-1].line != s.line) {
		if m := s.marker.FindStringSubmatch(s.rest); m != nil {
			text = strings.Join(m[1:], "")
		}
	}
	if text != "" {
		s.emit(len(text), token{isWord: true})
	}
	return text != ""
}

func (s *scanner) scanLetters() {
	if m := s.label.FindStringSubmatch(s.rest); m != nil {
		s.next = token{label: strings.ToUpper(m[1])[0], assigned: m[2] == "="}
		s.rest, s.glued = s.rest[len(m[0])-len(m[3]):], false
		return
	}
	if m := s.numeral.FindStringSubmatch(s.rest); m != nil {
		var value token
		if hour, ok := chineseHours[m[1]]; ok && m[2] == "" {
			value = token{number: hour, fits: inHours}
		}
		s.emitValue(len(m[0]), value)
		return
	}
	word := s.word.FindString(s.rest)
	for i, r := range word { // Chinese has no spaces to end a word before a numeral.
		if i > 0 && r > unicode.MaxASCII && s.numeral.MatchString(word[i:]) {
			word = word[:i]
			break
		}
	}
	s.emit(len(word), token{isWord: true})
}

var chineseHours = map[string]int16{"零": 0, "三": 3, "六": 6, "九": 9, "十二": 12}

// scanPlainNumber reads digits that are followed by nothing that could change their meaning.
// Nearly all of a large file is such numbers, and the patterns would be far too slow for it.
func (s *scanner) scanPlainNumber() bool {
	tail := strings.TrimLeftFunc(s.rest, isDigit)
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(tail, " "))
	if tail != "" && !isDigit(next) && !strings.ContainsRune("\n ,;/|]}\"", next) {
		return false
	}
	length := len(s.rest) - len(tail)
	s.emitValue(length, numberToken(s.rest[:length]))
	return true
}

func (s *scanner) scanNumber() {
	if s.scanChain() {
		return
	}
	m := s.number.FindStringSubmatch(s.rest)
	sign, digits, minutes, fraction := m[1], m[2], m[3], m[4]
	length := len(m[0])
	value := numberToken(digits)
	value.bare = length == len(digits)
	if minutes != "" {
		value.fits &= inHours
	}
	if sign != "" || minutes != "" && minutes != "00" || strings.Trim(fraction, "0") != "" {
		value.fits = 0
	}
	if unit := s.unit.FindStringSubmatch(s.rest[length:]); unit != nil {
		length += len(unit[0])
		value.bare = false
		switch {
		case unit[3] != "":
			value.fits = 0
		case unit[1] != "":
			value.fits &= inHours
		default:
			value.fits &= inDegrees
		}
	} else if tail := s.rest[length:]; s.isSuffix(tail) {
		length += len(s.word.FindString(tail))
		value = token{}
	}
	s.emitValue(length, value)
}

// isSuffix reports whether letters glued to a number spoil it, as in "1O".
func (s *scanner) isSuffix(tail string) bool {
	return tail != "" && tail[0] < utf8.RuneSelf && unicode.IsLetter(rune(tail[0])) && !s.label.MatchString(tail)
}

// scanChain reads "3.3.0" or "9:9:12", where the marks can only be separators.
func (s *scanner) scanChain() bool {
	end := strings.IndexFunc(s.rest, func(r rune) bool { return !isDigit(r) && r != '.' && r != ':' })
	if end < 0 {
		end = len(s.rest)
	}
	groups := strings.FieldsFunc(s.rest[:end], func(r rune) bool { return !isDigit(r) })
	isTime := len(groups) > 1 && len(groups[1]) == 2 && groups[1] != "12"
	if len(groups) < 3 || isTime {
		return false
	}
	for _, digits := range groups {
		s.rest = strings.TrimLeft(s.rest, ".:")
		value := numberToken(digits)
		value.chained = true
		s.emitValue(len(digits), value)
	}
	return true
}

func numberToken(digits string) token {
	number, err := strconv.Atoi(digits)
	if err != nil || len(digits) > 3 {
		return token{text: digits, bare: true}
	}
	return token{text: digits, bare: true, number: int16(number), fits: notationsOf(number)}
}

// scanCustomEmoji reads a face, which its letter labels, and skips any other custom emoji.
func (s *scanner) scanCustomEmoji() bool {
	m := s.custom.FindStringSubmatch(s.rest)
	if m == nil {
		return false
	}
	name := m[1] + m[2]
	if face := s.face.FindStringSubmatch(name); face != nil {
		value := picture(shortcodes[face[2]])
		value.text, value.line = name, s.line
		value.label, value.assigned = face[1][0], true
		s.faces = append(s.faces, value)
		s.tokens = append(s.tokens, value)
	}
	s.rest, s.glued, s.next = s.rest[len(m[0]):], false, token{}
	return true
}

func (s *scanner) scanShortcode() bool {
	m := s.shortcode.FindStringSubmatch(s.rest)
	if m == nil {
		return false
	}
	s.emitValue(len(m[0]), picture(shortcodes[strings.ToLower(m[1]+m[2])]))
	return true
}

var shortcodes = map[string]rune{
	"12": '🕛', "3": '🕒', "6": '🕕', "9": '🕘',
	"up": '⬆', "right": '➡', "down": '⬇', "left": '⬅',
}

// isPicture includes the clock faces and arrows that are no quarter, so that
// they are refused by name rather than skipped.
func isPicture(r rune) bool {
	return '🕐' <= r && r <= '🕧' || '←' <= r && r <= '↙' || '⬅' <= r && r <= '⬇' || r == '➡'
}

func picture(r rune) token {
	for quarter, forms := range [...]string{"🕛⬆↑", "🕒➡→", "🕕⬇↓", "🕘⬅←"} {
		switch at := strings.IndexRune(forms, r); {
		case at == 0:
			return token{number: int16(3 * quarter), fits: inEmoji | inHours}
		case at > 0:
			return token{number: int16(3 * quarter), fits: inArrows}
		}
	}
	return token{}
}
