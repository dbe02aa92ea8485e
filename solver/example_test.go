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

func ExampleParse_refusal() {
	_, _, err := solver.Parse("9 9 12 6 6 7 6 3 6", solver.Auto)
	fmt.Println(err)
	// Output: "7" is not a clock position
}

func ExampleHint() {
	step, _ := solver.Hint(solver.Sample)
	fmt.Printf("%v + 2×%v = %d, so press %v ×%d\n", step.Near, step.Far, step.Sum, step.Move, step.Presses)
	// Output: [A B D E G H] + 2×[C I] = 17, so press 4 ×1
}

func ExampleClass_Deal() {
	board, err := solver.Class{MinPar: 5, MaxPar: 5}.Deal(rand.IntN)
	fmt.Println(board.Par(), board.Laps(), err)
	// Output: 5 0 <nil>
}
