package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"clocksbot/solver"
)

const maxFileText = 1 << 20

var errFileTooLong = errors.New("--all reads at most 1 MiB; --lines, with one board per line, has no limit")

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

// withAdvice adds to an error the flag that would fix it, if there is one.
func withAdvice(err error) error {
	switch {
	case errors.Is(err, solver.ErrAmbiguous):
		return fmt.Errorf("%w: add --notation hours if all show 3 o'clock, or --notation turns if all show 9", err)
	case errors.Is(err, solver.ErrSeveralBoards):
		return fmt.Errorf("%w: use --all to solve each", err)
	}
	return err
}
