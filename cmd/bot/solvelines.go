package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"

	"clocksbot/solver"
)

// solveLines answers each line as it comes, in constant memory. Blank lines at the
// end are ignored; any other is a bad line, so that answers stay beside their boards.
func solveLines(input io.Reader, rules solveRules, stdout, stderr io.Writer) error {
	out := bufio.NewWriterSize(stdout, 64<<10)
	in := bufio.NewReaderSize(flushingReader{input, out}, 64<<10) // A large buffer keeps the answers from being flushed after every 4 KiB of input.
	scanner := bufio.NewScanner(asUTF8(in))
	scanner.Buffer(make([]byte, 2*maxBoardText), 2*maxBoardText)
	scanner.Split(new(lineSplitter).split)
	number, bad, failure, advice := 0, 0, "could not be read", ""
	answer := func(line []byte) error {
		number++
		solution, err := solveText(line, rules)
		text := solution.Append(out.AvailableBuffer())
		if err != nil {
			bad++
			if errors.Is(err, errNoSolution) {
				failure = "could not be solved"
			}
			if count, short := errors.AsType[*solver.CountError](err); short && count.Found == 3 && number == 1 {
				advice = "; for boards of three rows each, use --all"
			}
			text = append(text[:0], "error"...)
			fmt.Fprintf(stderr, "bot: line %d: %v\n", number, err)
		}
		_, err = out.Write(append(text, '\n'))
		return err
	}
	for blank := 0; scanner.Scan(); {
		if line := scanner.Bytes(); len(line) <= maxBoardText && !bytes.ContainsFunc(line, isVisible) { // A longer line was cut off, so it is refused.
			blank++
			continue
		}
		for ; blank > 0; blank-- {
			_ = answer(nil) // The writer keeps its error for the next write.
		}
		if err := answer(scanner.Bytes()); err != nil {
			return err
		}
	}
	if err := errors.Join(scanner.Err(), out.Flush()); err != nil || bad == 0 {
		return err
	}
	return fmt.Errorf("%d of %d lines %s%s", bad, number, failure, advice)
}

func isVisible(r rune) bool { return r != 0 && !unicode.IsSpace(r) }

// A flushingReader writes out the answers so far before it waits for more input.
type flushingReader struct {
	io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// A lineSplitter ends lines at LF, CRLF or CR. Of an overlong line it gives
// enough to be refused, and skips the rest.
type lineSplitter struct {
	afterCR, skipping bool
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	// Skip everything that gives no line here. If we returned no line, the Scanner would read again or stop.
	for advance < len(data) {
		rest := data[advance:]
		if s.afterCR {
			// UTF-16 without a byte-order mark has a NUL between the CR and the LF.
			if s.afterCR = rest[0] == 0; s.afterCR || rest[0] == '\n' {
				advance++
				continue
			}
		}
		end := lineEnd(rest)
		switch {
		case end >= 0:
			s.afterCR, advance = rest[end] == '\r', advance+end+1
			if !s.skipping {
				return advance, rest[:end], nil
			}
			s.skipping = false
		case s.skipping:
			return len(data), nil, nil
		case atEOF || len(rest) > maxBoardText:
			s.skipping = true
			return len(data), rest, nil
		default:
			return advance, nil, nil
		}
	}
	return advance, nil, nil
}

func lineEnd(data []byte) int {
	for i, b := range data {
		if b == '\n' || b == '\r' {
			return i
		}
	}
	return -1
}
