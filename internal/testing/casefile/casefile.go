// Package casefile holds tab-separated files of test cases, which the tests of several packages share.
// The first line of each file in testdata is a comment that names its columns.
package casefile

import (
	_ "embed"
	"iter"
	"strings"
)

var (
	//go:embed testdata/boards.tsv
	boards string
	//go:embed testdata/keypads.tsv
	keypads string
	//go:embed testdata/typed.tsv
	typed string
	//go:embed testdata/pasted.tsv
	pasted string
)

// Boards returns lines that each hold a written form, a notation, an escaped board and its result.
func Boards() iter.Seq[string] { return cases(boards) }

// Keypads returns lines that each hold keys, a board in hours, and its par or "none".
func Keypads() iter.Seq[string] { return cases(keypads) }

// Typed returns lines that each hold where something is typed, the escaped text and its result.
func Typed() iter.Seq[string] { return cases(typed) }

// Pasted returns lines like those of [Typed], whose boards and moves stand in sentences.
func Pasted() iter.Seq[string] { return cases(pasted) }

// cases returns the lines after the first, with their endings.
func cases(file string) iter.Seq[string] {
	_, lines, _ := strings.Cut(file, "\n")
	return strings.Lines(lines)
}
