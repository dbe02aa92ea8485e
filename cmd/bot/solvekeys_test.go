package main

import (
	"strings"
	"testing"
)

const rowsAndColumns = "ABC DEF GHI ADG BEH CFI"

func TestSolveUsesOtherKeys(t *testing.T) {
	for _, tc := range []struct{ keys, board, want string }{
		{rowsAndColumns, "6 9 9 9 12 12 9 12 12", "1 4\n"},
		{"abde,abc,bcef,adg,bdefh,cfi,degh,ghi,efhi", "9 9 12 6 6 6 6 3 6", "4 5 8 9\n"},
		{"A B C D E F G H I ABC DEF GHI", "6 9 9 12 12 12 6 6 6", "1 10 12 12\n"},
		{"E", "12 12 12 12 12 12 12 12 12", "\n"},
	} {
		if got := runWith(t, nil, tc.board, "solve", "--keys", tc.keys); got != (outcome{stdout: tc.want}) {
			t.Errorf("%s on %s: got %+v, want %q", tc.keys, tc.board, got, tc.want)
		}
	}
}

func TestSolveSaysWhenTheKeysHaveNoSolution(t *testing.T) {
	const unsolvable = "9 12 12 12 12 12 12 12 12"
	runWith(t, nil, "", "solve", "--keys", rowsAndColumns, unsolvable).expect(t, exitFailure, "no solution", "!looks like")

	got := runWith(t, nil, unsolvable+"\n6 9 9 9 12 12 9 12 12\n", "solve", "--lines", "--keys", rowsAndColumns)
	got.expect(t, exitFailure, "line 1: the board has no solution", "1 of 2 lines could not be solved")
	if got.stdout != "error\n1 4\n" {
		t.Errorf("printed %q", got.stdout)
	}
}

func TestSolveRefusesBadKeysWithTheCause(t *testing.T) {
	for keys, cause := range map[string]string{
		"":                              "no keys",
		"ABC XYZ":                       `"XYZ" is not a group`,
		"ABA":                           "a clock twice",
		"AB BA":                         `"BA" is there twice`,
		"A B C D E F G H I AB BC CD DE": "at most 12",
	} {
		runWith(t, nil, "9 9 12 6 6 6 6 3 6", "solve", "--keys", keys).expect(t, exitSetup, "--keys", cause)
	}
}

func TestKeysThatTheShellSplitAreRefused(t *testing.T) {
	for _, line := range []string{"ADGH BDEF BCDE 030333000", "adgh, bdef, bcde 030333000", "A B C 330000000"} {
		runWith(t, nil, "", append([]string{"solve", "--keys"}, strings.Fields(line)...)...).expect(t, exitSetup, "one pair of quotes")
	}
	labelled := strings.Fields("A 12 B 9 C 12 D 9 E 9 F 9 G 12 H 12 I 12")
	runWith(t, nil, "", append([]string{"solve", "--keys", "ADGH BDEF"}, labelled...)...).expect(t, exitOK, "2\n")
}
