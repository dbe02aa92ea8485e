package solver

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ParseKeypad reads 1 to [MaxKeys] different groups of the letters A to I, such as
// "ADGH BDEF BCDE". It takes any case, order of letters, separator or full-width form.
// Keys may be numbered, as in "1 ABDE 2 ABC", and out of order if all of them are.
// A label may stand in front, as in "Keys: ADGH BDEF".
// The classic keys in their order give the zero Keypad. It fails with a *[KeypadError].
func ParseKeypad(text string) (Keypad, error) {
	keys := make([]Key, 0, MaxKeys)
	var numbers [MaxKeys + 1]string // what stands before each key, and after the last
	for _, word := range keypadWords(withoutLabel(normalize(text))) {
		if startsWithDigit(word) {
			if numbers[len(keys)] != "" {
				return Keypad{}, &KeypadError{NotAClock, numbers[len(keys)]}
			}
			numbers[len(keys)] = word
			continue
		}
		key, err := parseKey(word)
		switch {
		case err != nil:
			return Keypad{}, err
		case slices.Contains(keys, key):
			return Keypad{}, &KeypadError{RepeatedKey, word}
		case len(keys) == MaxKeys:
			return Keypad{}, &KeypadError{TooManyKeys, word}
		}
		keys = append(keys, key)
	}
	if stray := numbers[len(keys)]; stray != "" {
		return Keypad{}, &KeypadError{NotAClock, stray}
	}
	if len(keys) == 0 {
		return Keypad{}, &KeypadError{Cause: NoKeys}
	}
	return orderKeys(keys, numbers[:len(keys)])
}

// withoutLabel drops the one word before a colon, unless it could be a key or a key's number.
func withoutLabel(text string) string {
	label, rest, found := strings.Cut(text, ":")
	if words := keypadWords(label); found && len(words) == 1 && !startsWithDigit(words[0]) && strings.Trim(words[0], clockLetters) != "" {
		return rest
	}
	return text
}

const clockLetters = "ABCDEFGHIabcdefghi"

// keypadWords splits text into runs of digits and runs of letters.
func keypadWords(text string) (words []string) {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		start := 0
		for i, r := range field {
			if isDigit(r) != startsWithDigit(field[start:]) {
				words, start = append(words, field[start:i]), i
			}
		}
		words = append(words, field[start:])
	}
	return words
}

func parseKey(group string) (Key, error) {
	var key Key
	for _, r := range group {
		at := strings.IndexRune(clockLetters, r)
		if at < 0 {
			return 0, &KeypadError{NotAClock, group}
		}
		key |= 1 << (at % int(ClockCount))
	}
	if key.size() < len(group) {
		return 0, &KeypadError{RepeatedClock, group}
	}
	return key, nil
}

// orderKeys puts each key where its number says. Unless all have one, none may move.
func orderKeys(keys []Key, numbers []string) (Keypad, error) {
	allNumbered := !slices.Contains(numbers, "")
	ordered := make([]Key, len(keys))
	for i, number := range numbers {
		place := i
		if number != "" {
			n, err := strconv.Atoi(number)
			if place = n - 1; err != nil || place < 0 || place >= len(keys) || ordered[place] != 0 || place != i && !allNumbered {
				return Keypad{}, &KeypadError{NotAClock, number}
			}
		}
		ordered[place] = keys[i]
	}
	return newKeypad(ordered), nil
}
