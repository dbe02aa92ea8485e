package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/urfave/cli/v3"

	"clocksbot/solver"
)

const maxBoardText = 64 << 10

var (
	errTooLong    = errors.New("a board's text is limited to 64 KiB")
	errNoSolution = errors.New("the board has no solution with these keys")
)

func solveCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "solve",
		ArgsUsage: "[BOARD|FILE]",
		Usage:     "print a board's shortest solution",
		UsageText: "bot solve [--notation hours|turns] [--keys KEYS] [--lines|--all] [--explain] [BOARD|FILE]",
		Description: `Prints the shortest solution of the board in the arguments, a file or standard input,
as judges want it: ascending moves on one line, which is empty if it is solved.

  bot solve 9 9 12 6 6 6 6 3 6
  4 5 8 9`,
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "notation", Usage: "read numbers in `NOTATION`: hours (3, 6, 9, 12) or turns (0 to 3)",
				Validator: func(name string) error {
					if _, known := notations[strings.ToLower(name)]; !known {
						return errors.New("it is hours or turns")
					}
					return nil
				},
			},
			&cli.StringFlag{Name: "keys", Usage: "solve with other `KEYS`: 1 to 12 groups of clocks, such as \"ADGH BDEF BCDE\""},
			&cli.BoolFlag{Name: "lines", Usage: `read one board per line; a bad line prints "error"`},
			&cli.BoolFlag{Name: "explain", Usage: "show how one board's answer is reached"},
			&cli.BoolFlag{Name: "all", Usage: "read every board of a judge's file (up to 1 MiB), with or without a count first"},
		},
		Action: func(_ context.Context, c *cli.Command) error {
			rules := solveRules{notation: notations[strings.ToLower(c.String("notation"))]}
			if c.IsSet("keys") {
				var err error
				if rules.keypad, err = solver.ParseKeypad(c.String("keys")); err != nil {
					return setupErrorf("--keys: %w\nKeys look like \"ADGH BDEF BCDE\"", err)
				}
			}
			if c.Bool("lines") && c.Bool("all") {
				return setupErrorf("give --lines or --all, not both")
			}
			if c.Bool("explain") && (c.Bool("lines") || c.Bool("all")) {
				return setupErrorf("--explain takes one board")
			}
			input, err := openBoards(p.stdin, c.Args().Slice())
			if err != nil {
				return err
			}
			defer func() { _ = input.Close() }()
			switch {
			case c.Bool("lines"):
				return solveLines(input, rules, p.stdout, p.stderr)
			case c.Bool("all"):
				return solveAll(input, rules, p.stdout)
			}
			return solve(p, input, rules, c.Bool("explain"))
		},
	}
}

// notations are the values of --notation. Without the flag, the lookup gives the zero value, Auto.
var notations = map[string]solver.Notation{"auto": solver.Auto, "hours": solver.Hours, "turns": solver.Turns}

// solveRules say how boards are read, and with which keys they are solved.
type solveRules struct {
	notation solver.Notation
	keypad   solver.Keypad
}

func solve(p process, input io.Reader, rules solveRules, explained bool) error {
	text, err := io.ReadAll(io.LimitReader(input, maxBoardText+1))
	if err != nil {
		return err
	}
	solution, err := solveText(text, rules)
	if errors.Is(err, errNoSolution) || errors.Is(err, solver.ErrSeveralBoards) {
		return err
	}
	if err != nil {
		return fmt.Errorf("%w\nA board looks like 9 9 12 6 6 6 6 3 6 (hours) or 3 3 0 2 2 2 2 1 2 (turns)", err)
	}
	if explained {
		board, _, _ := solver.Parse(string(text), rules.notation) // It was read above.
		if err := explain(p, rules.keypad, board); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintln(p.stdout, solution)
	return err
}

func solveText(text []byte, rules solveRules) (solver.Solution, error) {
	if len(text) > maxBoardText {
		return 0, errTooLong
	}
	board, _, err := solver.Parse(string(text), rules.notation)
	if err != nil {
		return 0, withAdvice(err)
	}
	solution, solvable := rules.keypad.Solve(board)
	if !solvable {
		return 0, errNoSolution
	}
	return solution, nil
}

// solveLines answers each line as it comes, in constant memory. Blank lines at the
// end are ignored; any other is a bad line, so that answers stay beside their boards.
func solveLines(input io.Reader, rules solveRules, stdout, stderr io.Writer) error {
	out := bufio.NewWriterSize(stdout, 64<<10)
	in := bufio.NewReaderSize(flushingReader{input, out}, 64<<10) // The decoder alone would read, and so flush, every 4 KiB.
	scanner := bufio.NewScanner(asUTF8(in))
	scanner.Buffer(make([]byte, 2*maxBoardText), 2*maxBoardText)
	scanner.Split(new(lineSplitter).split)
	number, bad, failure := 0, 0, "could not be read"
	answer := func(line []byte) error {
		number++
		solution, err := solveText(line, rules)
		text := solution.Append(out.AvailableBuffer())
		if err != nil {
			bad++
			if errors.Is(err, errNoSolution) {
				failure = "could not be solved"
			}
			text = append(text[:0], "error"...)
			fmt.Fprintf(stderr, "bot: line %d: %v\n", number, err)
		}
		_, err = out.Write(append(text, '\n'))
		return err
	}
	for blank := 0; scanner.Scan(); {
		if line := scanner.Bytes(); len(line) <= maxBoardText && !bytes.ContainsFunc(line, isVisible) { // The rest of a longer one is unseen.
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
	return fmt.Errorf("%d of %d lines %s", bad, number, failure)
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
	// A Scanner that is given no line reads again, or stops at the end, so all that yields none is skipped here.
	for advance < len(data) {
		rest := data[advance:]
		if s.afterCR {
			// In unmarked UTF-16 a NUL stands between the CR and the LF.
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
