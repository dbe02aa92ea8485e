package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"clocksbot/internal/app/config"
	"clocksbot/render"
	"clocksbot/solver"
)

const maxBoardText = 64 << 10

var (
	errTooLong    = errors.New("a board's text is limited to 64 KiB")
	errNoSolution = errors.New("the board has no solution with these keys")
)

func solveCommand(p config.Process) *cli.Command {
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
			notationFlag("read numbers", ""),
			&cli.StringFlag{Name: "keys", Usage: "solve with other `KEYS`: 1 to 12 groups of clocks, such as \"ADGH BDEF BCDE\""},
			&cli.BoolFlag{Name: "lines", Usage: `read one board per line; a bad line prints "error"`},
			&cli.BoolFlag{Name: "explain", Usage: "show how one board's answer is reached"},
			&cli.BoolFlag{Name: "all", Usage: "read every board of a judge's file (up to 1 MiB), with or without a count first"},
		},
		Action: func(_ context.Context, c *cli.Command) error {
			rules := solveRules{notation: chosenNotation(c)}
			if at := slices.IndexFunc(c.Args().Slice(), looksLikeFlag.MatchString); at >= 0 {
				return config.Mistakef("put %s before the board", c.Args().Get(at))
			}
			if c.IsSet("keys") {
				var err error
				if rules.keypad, err = readKeys(c.String("keys"), c.Args().First()); err != nil {
					return config.Mistakef("--keys: %w\nKeys look like \"ADGH BDEF BCDE\"", err)
				}
			}
			if c.Bool("lines") && c.Bool("all") {
				return config.Mistakef("give --lines or --all, not both")
			}
			if c.Bool("explain") && (c.Bool("lines") || c.Bool("all")) {
				return config.Mistakef("--explain takes one board")
			}
			input, err := openBoards(p.Stdin, c.Args().Slice())
			if err != nil {
				return err
			}
			defer func() { _ = input.Close() }()
			switch {
			case c.Bool("lines"):
				return solveLines(input, rules, p.Stdout, p.Stderr)
			case c.Bool("all"):
				return solveAll(input, rules, p.Stdout)
			}
			return solve(p, input, rules, c.Bool("explain"))
		},
	}
}

// readKeys reads --keys. It refuses keys that were given without quotes, because the
// rest of them would silently be read as part of the board.
func readKeys(keys, firstOperand string) (solver.Keypad, error) {
	keypad, err := solver.ParseKeypad(keys)
	_, notAKey := solver.ParseKeypad(firstOperand)
	_, notAFile := os.Stat(firstOperand)
	mayLabelAClock := len(firstOperand) == 1 && keypad.Len() > 1 || strings.ContainsAny(firstOperand, "0123456789")
	if err == nil && notAKey == nil && notAFile != nil && !mayLabelAClock {
		return keypad, fmt.Errorf("%q looks like one more key; put them all in one pair of quotes", firstOperand)
	}
	return keypad, err
}

// looksLikeFlag finds a flag among the operands. The library reads none after a board such as "- 9 9 12".
var looksLikeFlag = regexp.MustCompile(`^--?[a-z]+(=|$)`)

func notationFlag(action, usual string) cli.Flag {
	return &cli.StringFlag{
		Name:  "notation",
		Usage: action + " in `NOTATION`: hours (3, 6, 9, 12) or turns (0 to 3)",
		Value: usual,
		Validator: func(name string) error {
			if _, known := notations[strings.ToLower(name)]; !known {
				return errors.New("it is hours or turns")
			}
			return nil
		},
	}
}

var notations = map[string]solver.Notation{"hours": solver.Hours, "turns": solver.Turns}

// chosenNotation returns the zero value, Auto, if the flag has no value.
func chosenNotation(c *cli.Command) solver.Notation {
	return notations[strings.ToLower(c.String("notation"))]
}

// solveRules say how boards are read, and with which keys they are solved.
type solveRules struct {
	notation solver.Notation
	keypad   solver.Keypad
}

func solve(p config.Process, input io.Reader, rules solveRules, explained bool) error {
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
	_, err = fmt.Fprintln(p.Stdout, solution)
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

// openBoards returns the text to solve: standard input, the operands themselves, or the file that a single operand names.
func openBoards(stdin io.Reader, operands []string) (io.ReadCloser, error) {
	if len(operands) == 0 || strings.Join(operands, "") == "-" {
		return io.NopCloser(stdin), nil
	}
	text := strings.Join(operands, " ")
	if _, _, err := solver.Parse(text, solver.Auto); len(operands) == 1 {
		// "330222212.txt" holds a board, but is a file's name.
		named := regexp.MustCompile(`^\S*\.[A-Za-z]+$`).MatchString(text)
		isBoard := err == nil || errors.Is(err, solver.ErrAmbiguous)
		if _, err := os.Stat(text); err == nil && (named || !isBoard) || named && !isBoard {
			return os.Open(text) //nolint:gosec // The user names the file.
		}
	}
	return io.NopCloser(strings.NewReader(text)), nil
}

// withAdvice adds to an error the flag that would fix it, if there is one.
func withAdvice(err error) error {
	switch {
	case errors.Is(err, solver.ErrAmbiguous):
		return fmt.Errorf("%w: add --notation hours if all show 3 o'clock, or --notation turns if all show 9", err)
	case errors.Is(err, solver.ErrSeveralBoards):
		return fmt.Errorf("%w: give one at a time, or use --all to solve each", err)
	}
	return err
}

// explain prints how a board's solution is reached, in the terminal's language.
func explain(p config.Process, keypad solver.Keypad, b solver.Board) error {
	catalog, err := render.NewCatalog()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.Stdout, strings.ReplaceAll(catalog.In(p.Locale()).Explanation(keypad, b), "**", ""))
	return err
}
