package solver

import (
	"errors"
	"fmt"
	"testing"
)

var moveForms = map[string][]string{
	"[4 5 8 9]": {"1) 4 2) 5 3) 8 4) 9", "1. 4\n2. 5\n3. 8\n4. 9", "Step 1: 4, step 2: 5 8 9.", "第1步：4 第2步：589", "(1) 4 (2) 589", "000110011",
		"[0,0,0,1,1,0,0,1,1]", "4, 5 and 8 then 9", "**Moves:** `4 5 8 9`", "移动：4、5、8、9。", "Züge: (4 5 8 9)", "4adg 5 BDEFH 8GHI 9", "4.5.8.9",
		"keys 4, 5, 8 and 9", "I pressed [4 5 8 9]", "Tasten 4589", "按4589", "нажми 4 5 8 9", "key 4, key 5, key 8, key 9", "press 1) 4 2) 589", "<:key_ADG:12> **4** 589"},
	"[1 1 8 8 8]": {"1×2 8×3", "1^2,8^3", "1*2 8 * 3", "1x2 8 GHI x3", "1**2 888", "2 0 0 0 0 0 0 3 0"},
}

func TestMovesAreReadInEveryForm(t *testing.T) {
	for want, texts := range moveForms {
		for _, text := range texts {
			if got, err := (Keypad{}).ParseMoves(text); err != nil || fmt.Sprintf("%d", got) != want {
				t.Errorf("%q: got %v, %v, want %s", text, got, err, want)
			}
		}
	}
}

func TestDoubtfulMovesAreRefusedByName(t *testing.T) {
	for text, wrong := range map[string]string{
		"1(2) 4": "1(2)", "1×1000": "1×1000", "12x2": "12x2", "2x 4": "2x", "4*5*8": "4*5*8", "1) 4 3) 5": "3)", "1:2 2:3": "1:",
		"1.4 2.5": "1.4", "4 ABC": "4 ABC", "4 twice": "twice", "4 back": "back", "1²": "1²", "0 0 1": "0", "1=2": "1=2",
	} {
		_, err := Keypad{}.ParseMoves(text)
		if refusal, ok := errors.AsType[*MoveError](err); !ok || refusal.Value != wrong {
			t.Errorf("%q fails with %v, want it to name %s", text, err, wrong)
		}
	}
}

func TestMovesAreReadOnTwelveKeys(t *testing.T) {
	k := mustKeypad(t, "A B C D E F G H I DEFH BC ABC")
	for _, text := range []string{"10defh 12×2", "10DEFH 12 ABC 12", "0 0 0 0 0 0 0 0 0 1 0 2", "1) 10 2) 12 3) 12"} {
		if got, err := k.ParseMoves(text); err != nil || fmt.Sprintf("%d", got) != "[10 12 12]" {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}
