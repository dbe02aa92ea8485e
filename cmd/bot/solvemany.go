package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"

	"clocksbot/internal/app/config"
	"clocksbot/solver"
)

const maxFileText = 1 << 20

var errFileTooLong = errors.New("--all reads at most 1 MiB; --lines, with one board per line, has no limit")

// solveAll prints a line for each board of a judge's file, or nothing if any is bad.
func solveAll(input io.Reader, rules solveRules, stdout io.Writer) error {
	text, err := io.ReadAll(io.LimitReader(input, maxFileText+1))
	if err != nil {
		return err
	}
	if len(text) > maxFileText {
		return errFileTooLong
	}
	boards, err := solver.ParseAll(string(text), rules.notation)
	if err != nil {
		return withAdvice(err)
	}
	solutions := make([]solver.Solution, len(boards))
	for i, board := range boards {
		var solvable bool
		if solutions[i], solvable = rules.keypad.Solve(board); !solvable {
			return fmt.Errorf("board %d: %w", i+1, errNoSolution)
		}
	}
	out := bufio.NewWriter(stdout)
	for _, solution := range solutions {
		fmt.Fprintln(out, solution)
	}
	return out.Flush()
}

// solveLines answers each line as it comes, in constant memory. Blank lines at the
// end are ignored; any other is a bad line, so that answers stay beside their boards.
func solveLines(input io.Reader, rules solveRules, stdout, stderr io.Writer) error {
	out := bufio.NewWriter(stdout) // It keeps the error of a write for the next Flush.
	var number, bad, blank int
	failure, advice := "could not be read", ""
	answer := func(line []byte) {
		number++
		solution, err := solveText(line, rules)
		if err == nil {
			_, _ = out.Write(append(solution.Append(out.AvailableBuffer()), '\n'))
			return
		}
		bad++
		if errors.Is(err, errNoSolution) {
			failure = "could not be solved"
		}
		if count, short := errors.AsType[*solver.CountError](err); short && count.Found == 3 && number == 1 {
			advice = "; for boards of three rows each, use --all"
		}
		fmt.Fprintln(out, "error")
		fmt.Fprintf(stderr, "bot: line %d: %v\n", number, err)
	}
	err := eachLine(config.AsUTF8(input), out, func(line []byte) {
		if len(line) <= maxBoardText && !bytes.ContainsFunc(line, isVisible) { // A longer line was cut off, so it is refused.
			blank++
			return
		}
		for ; blank > 0; blank-- {
			answer(nil)
		}
		answer(line)
	})
	if err != nil || bad == 0 {
		return err
	}
	return fmt.Errorf("%d of %d lines %s%s", bad, number, failure, advice)
}

func isVisible(r rune) bool { return r != 0 && !unicode.IsSpace(r) }

// eachLine ends lines at LF, CRLF or CR, and keeps only enough of an overlong one for it to be refused.
// It flushes the answers so far before it waits for more input.
func eachLine(input io.Reader, answers *bufio.Writer, use func(line []byte)) error {
	var line []byte
	afterCR := false
	for chunk := make([]byte, 4<<10); ; {
		size, readErr := input.Read(chunk)
		for _, b := range chunk[:size] {
			switch {
			case b == '\n' && afterCR:
				line = line[:0]
			case b == '\n' || b == '\r':
				use(line)
				line = line[:0]
			case len(line) <= maxBoardText:
				line = append(line, b)
			}
			afterCR = b == '\r' || afterCR && b == 0 // UTF-16 without a byte-order mark has a NUL between the CR and the LF.
		}
		if errors.Is(readErr, io.EOF) {
			use(line)
			return answers.Flush()
		}
		if err := errors.Join(readErr, answers.Flush()); err != nil {
			return err
		}
	}
}
