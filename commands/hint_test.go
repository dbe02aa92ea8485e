package commands_test

import (
	"slices"
	"testing"

	"clocksbot/internal/testing/discordtest"
)

func greenButtons(m discordtest.Message) (labels []string) {
	for _, button := range m.Buttons() {
		if button.Style == 3 {
			labels = append(labels, button.Label)
		}
	}
	return labels
}

func TestAHintAfterAWrongPressIsFreeAndPointsToUndo(t *testing.T) {
	w := start(t)
	w.SetTime("2027-01-04T12:00:00Z")
	hinted := w.Press(alice, w.Run(alice, "clocks daily", "variant:wild", "puzzle:1086"), "6", "6", "Hint")
	says(t, hinted, "Score 2", "💡")
	if green := greenButtons(hinted); !slices.Equal(green, []string{"Undo"}) {
		t.Errorf("the green buttons are %v", green)
	}
	says(t, w.Press(bob, w.Run(bob, "clocks daily", "variant:wild", "puzzle:1086"), "2", "Hint", "Undo", "Hint"), "Score 2", "💡")
}

func TestAHintWithOnePressLeftSaysThatOnlyOneKeyFits(t *testing.T) {
	w := start(t)
	w.SetTime("2027-01-04T12:00:00Z")
	m := w.Run(alice, "clocks daily", "variant:wild", "puzzle:1091")
	says(t, w.Press(alice, m, "5", "5", "4", "4", "1", "8", "8", "Hint"), "1 to go", "fits", "!cross out")
}

func TestAHintDoesNotArgueAgainForAKeyThatIsRightlyCrossedOut(t *testing.T) {
	w := start(t)
	m := w.Press(alice, w.Run(alice, "clocks play", wildBoard, wildKeys), "Hint")
	says(t, m, "Key **3**", "Key **2**")
	says(t, w.Press(alice, crossOut(w, alice, m, "3"), "Hint"), "!**3**", "Key **2**", "Score 1")
}

func TestAWrongPressIsPointedOutUntilItIsUndone(t *testing.T) {
	w := start(t)
	m := w.Press(alice, w.Run(alice, "clocks play", sample), "1", "4")
	says(t, m, "A wrong press is left", "!was right")
	says(t, w.Press(alice, m, "Undo"), "A wrong press is left")
	says(t, w.Press(alice, m, "Undo", "4"), "Key **4** was right")
}

func TestPressesThatTurnAWrongKeyFullCircleAreNotCalledRight(t *testing.T) {
	w := start(t)
	m := w.Press(alice, w.Run(alice, "clocks play", sample), "1", "1", "1")
	says(t, m, "A wrong press is left")
	m = w.Press(alice, m, "1")
	says(t, m, "🔧 Key **1** only fixed a wrong press", "Score 4 · 4 to go", "!🟩")
	end := w.Solve(alice, m)
	says(t, end, "Score 8", "❌🔧🔧🔧🟩🟩🟩🟩")
	says(t, w.Open(alice, end, "Why?"), "wrong presses were on key 1")
}

func TestAHintSaysCrossOutOnlyWhereThereIsThatMenu(t *testing.T) {
	w := start(t)
	says(t, w.Press(alice, w.Run(alice, "clocks play", wildBoard, wildKeys), "Hint"), "cross out key **3**")
	says(t, w.Run(alice, "clocks hint", wildBoard, wildKeys), "leave out key **3**", "!cross")
}
