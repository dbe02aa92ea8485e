package solver

import (
	"slices"
	"strings"
)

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
			text = m[1] + m[2] + m[3]
		}
	}
	if text != "" {
		s.emit(len(text), token{isWord: true})
	}
	return text != ""
}

// demoteChains treats numbers such as the version "1.4.2" as words, unless they add up to whole boards.
func demoteChains(tokens []token) []token {
	isChained := func(t token) bool { return t.chained }
	if !slices.ContainsFunc(tokens, isChained) {
		return tokens
	}
	for _, line := range splitLines(tokens) {
		if values := countValues(line); values < len(line) && values < int(ClockCount) {
			demote(line)
		}
	}
	if chained := countTokens(tokens, isChained); chained%int(ClockCount) != 0 && chained < countValues(tokens) {
		demote(tokens)
	}
	return tokens
}

func demote(tokens []token) {
	for i, t := range tokens {
		if t.chained {
			tokens[i] = token{text: t.text, line: t.line, isWord: true}
		}
	}
}

// blameEncoding replaces an error with [ErrNotUnicode] if part of the text could not be decoded.
func blameEncoding(text string, err error) error {
	if err != nil && strings.Contains(text, "\ufffd") {
		return ErrNotUnicode
	}
	return err
}
