// Package unitext turns text as editors and shells save it into plain UTF-8.
package unitext

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const utf8Mark = "\ufeff"

// Decode returns data as UTF-8 without a byte-order mark. It recognises UTF-16
// by its mark, or by the zero byte in a leading ASCII character.
func Decode(data []byte) string {
	if decoder := utf16Decoder(data); decoder != nil {
		// The decoder substitutes U+FFFD for what it cannot read and never fails.
		data, _, _ = transform.Bytes(decoder, data)
	}
	return string(bytes.TrimPrefix(data, []byte(utf8Mark)))
}

// NewReader is the streaming form of [Decode], except that it leaves a UTF-8
// mark in place. It blocks until r has given two bytes or ended.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(2) // A failure is reported again by the first Read.
	if decoder := utf16Decoder(head); decoder != nil {
		return transform.NewReader(buffered, decoder)
	}
	return buffered
}

// utf16Decoder returns nil unless head starts like UTF-16.
func utf16Decoder(head []byte) transform.Transformer {
	if len(head) < 2 {
		return nil
	}
	switch first, second := head[0], head[1]; {
	case first == 0xFF && second == 0xFE, first != 0 && second == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case first == 0xFE && second == 0xFF, first == 0 && second != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	}
	return nil
}
