// Package input reads times of day, time zones, the names of puzzles and a few other words, as people type them.
// It understands the words of all the bot's languages at once, and takes them from the language files.
package input

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"clocksbot/internal/game"
)

// ReadReminder reads a time of day as [ReadTime] does, or a word such as "off", for which on is false.
func ReadReminder(text string) (at game.TimeOfDay, on bool, err error) {
	if loadVocabulary().off[strings.TrimRight(plainText(text), " .!。")] {
		return 0, false, nil
	}
	if at, err = ReadTime(text); err != nil {
		return 0, false, game.RefuseText("refuse.bad_reminder", text)
	}
	return at, true, nil
}

var letters = regexp.MustCompile(`[\pL\pM]+`)

// WithoutAnd replaces words such as "and" or "then" in a list of moves with spaces.
// Capitals from A to I stay, because "E" may name a clock whereas "e" is Portuguese.
func WithoutAnd(moves string) string {
	return letters.ReplaceAllStringFunc(moves, func(word string) string {
		if strings.Trim(word, "ABCDEFGHI") != "" && loadVocabulary().and[plainText(word)] {
			return " "
		}
		return word
	})
}

var (
	dotAfterLetter = regexp.MustCompile(`(\pL)\.`)
	hyphenInWord   = regexp.MustCompile(`(\pL)-(\pL)`)
	hanNumber      = regexp.MustCompile(`[二三四五]?十[一二三四五六七八九]?|[零〇一二两兩三四五六七八九]`)
	hanDigits      = map[string]int{"一": 1, "二": 2, "两": 2, "兩": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9}
)

// plainText returns text in lower case and narrow forms, with single spaces and one kind of dash.
// It drops markdown, quotes, invisible marks, accents, and the dots and hyphens of words.
func plainText(text string) string {
	text = norm.NFC.String(strings.Map(plainRune, norm.NFKD.String(text)))
	text = hyphenInWord.ReplaceAllString(dotAfterLetter.ReplaceAllString(text, "$1"), "$1 $2")
	return strings.Join(strings.Fields(text), " ")
}

func plainRune(r rune) rune {
	isAccent := '\u0300' <= r && r <= '\u036f'
	switch {
	case isAccent, unicode.Is(unicode.Cf, r), strings.ContainsRune("*_`~|\\\"'’“”„«»「」", r):
		return -1
	case unicode.Is(unicode.Dash, r):
		return '-'
	}
	return unicode.ToLower(r)
}

// timeText is [plainText] with Chinese and Japanese numerals written in digits.
func timeText(text string) string {
	return hanNumber.ReplaceAllStringFunc(plainText(text), func(numeral string) string {
		tens, units, found := strings.Cut(numeral, "十")
		if !found {
			return strconv.Itoa(hanDigits[numeral])
		}
		return strconv.Itoa(max(hanDigits[tens], 1)*10 + hanDigits[units])
	})
}

// placeText is [plainText] without spaces and punctuation. A dash in a text with digits is a sign, and stays.
// Syllables are split into their parts, so that a half-typed Korean syllable begins the whole one.
func placeText(text string) string {
	signed := strings.ContainsAny(text, "0123456789")
	return strings.Map(func(r rune) rune {
		isVoicing := r == '\u3099' || r == '\u309a' // These marks tell バリ (Bali) from パリ (Paris).
		if unicode.Is(unicode.Mn, r) && !isVoicing || r == '-' && !signed || strings.ContainsRune(" .,、・·()", r) {
			return -1
		}
		return r
	}, norm.NFKD.String(plainText(strings.ReplaceAll(text, "&", "and"))))
}

// number returns the value of a few digits that a pattern has matched, or 0 if there are none.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
