package commands_test

import "testing"

func TestAPastedNameOpensItsOwnVariant(t *testing.T) {
	w := start(t)
	for _, typed := range []string{"Wild #31", "**百變 #31** · 4", "wild 31", "#31 (Wild)"} {
		privately(t, w.Run(alice, "clocks daily", "puzzle:"+typed), "Wild #31", "!Clocks #31")
	}
	privately(t, w.Run(alice, "clocks daily", "puzzle:Wild #883"), "Wild #883")
	privately(t, w.Run(alice, "clocks daily", "puzzle:Wild Bill solved Clocks #31"), "Clocks #31", "!Wild")
	privately(t, w.Run(alice, "clocks daily", "puzzle:Wild #31", "variant:classic"), "the variant that you chose")
	privately(t, w.Run(alice, "clocks daily", "puzzle:Tangle #31"), "is not a puzzle")
	privately(t, w.Run(alice, "clocks daily", "puzzle:03/04/2024"), "the day or the month first")
}
