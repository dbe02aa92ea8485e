package solver_test

import (
	"fmt"
	"math/rand/v2"

	"clocksbot/solver"
)

func Example() {
	board, notation, err := solver.Parse("3 3 0\n2 2 2\n2 1 2", solver.Auto)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(board, "in", notation)
	fmt.Println("par", board.Par(), "by", solver.Solve(board))
	// Output:
	// 9 9 12 / 6 6 6 / 6 3 6 in turns
	// par 4 by 4 5 8 9
}

func ExampleSolve() {
	board, _, err := solver.Parse("9 9 12 / 6 6 6 / 6 3 6", solver.Auto)
	fmt.Println(solver.Solve(board), err)
	// Output: 4 5 8 9 <nil>
}

func ExampleParse_refusal() {
	_, _, err := solver.Parse("9 9 12 6 6 7 6 3 6", solver.Auto)
	fmt.Println(err)
	// Output: "7" is not a clock position
}

func ExampleKeypad_Solve() {
	keypad, _ := solver.ParseKeypad("abc, def, ghi, adg, beh, cfi")
	for _, text := range []string{"6 9 9 / 9 12 12 / 9 12 12", "9 12 12 / 12 12 12 / 12 12 12"} {
		board, _, _ := solver.Parse(text, solver.Hours)
		if solution, solvable := keypad.Solve(board); solvable {
			fmt.Println(solution)
		} else {
			fmt.Println("no solution")
		}
	}
	// Output:
	// 1 4
	// no solution
}

func ExampleParseKeypad_refusal() {
	_, err := solver.ParseKeypad("ABDE ABC cba")
	fmt.Println(err)
	// Output: the key "cba" is there twice
}

func ExampleKeypad_Hint() {
	keypad, _ := solver.ParseKeypad("ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI")
	board, _, _ := solver.Parse("6 6 3 / 12 3 9 / 6 3 3", solver.Hours)
	for _, step := range keypad.Hint(board, 0, solver.Easiest) {
		fmt.Printf("%v less %v: press %v ×%d\n", step.Clocks, step.Other, step.Key(), step.Presses)
	}
	// Output:
	// C less I: press 3 ×0
	// D less G: press 2 ×2
}

func ExampleCounting() {
	for _, stop := range solver.Counting(solver.Sample) {
		fmt.Printf("%v: press %v ×%d for %v\n", stop.Board, stop.Key(), stop.Presses, stop.Clocks)
	}
	// Output:
	// 9 9 12 / 6 6 6 / 6 3 6: press 2 ×0 for AB
	// 9 9 12 / 6 6 6 / 6 3 6: press 4 ×1 for ABH
	// 12 9 12 / 9 6 6 / 9 3 6: press 6 ×0 for BH
	// 12 9 12 / 9 6 6 / 9 3 6: press 8 ×1 for DGH
	// 12 9 12 / 9 6 6 / 12 6 9: press 9 ×1 for I
	// 12 9 12 / 9 9 9 / 12 9 12: press 5 ×1 for BDEFH
}

func ExampleRecipe_Deal() {
	recipe := solver.Recipe{Class: solver.Class{MinPar: 5, MaxPar: 5}, Clues: 2}
	keypad, board := recipe.Deal(rand.IntN)
	fmt.Println(keypad.Len(), keypad.Clues(), keypad.Par(board), keypad.Laps(board))
	// Output: 9 2 5 0
}

func ExampleClass_Deal() {
	board, err := solver.Class{MinPar: 5, MaxPar: 5}.Deal(rand.IntN)
	fmt.Println(board.Par(), solver.Keypad{}.Laps(board), err)
	// Output: 5 0 <nil>
}
