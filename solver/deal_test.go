package solver

import (
	"errors"
	"slices"
	"testing"
)

// usualRecipes are the difficulties of Wild and Tangle, and each single par that they can have.
func usualRecipes() []Recipe {
	recipes := []Recipe{
		{Class{3, 4, 0, 0}, 2, 0}, {Class{5, 6, 0, 0}, 2, 0}, {Class{7, 9, 0, 99}, 2, 0}, {Class{8, 12, 0, 99}, 3, 0},
		{Class{3, 4, 0, 0}, 2, 3}, {Class{5, 6, 0, 0}, 2, 3}, {Class{6, 7, 1, 2}, 2, 3}, {Class{8, 10, 0, 99}, 3, 3},
	}
	for par := 2; par <= 12; par++ {
		for _, laps := range []int{0, 99} {
			for clues := 2; clues <= 3 && (laps > 0 || par <= 6); clues++ {
				recipes = append(recipes, Recipe{Class{par, par, 0, laps}, clues, 0})
				if 3 <= par && par <= 10 {
					recipes = append(recipes, Recipe{Class{par, par, 0, laps}, clues, 3})
				}
			}
		}
	}
	return recipes
}

func inClass(c Class, k Keypad, b Board) bool {
	return c.MinPar <= k.Par(b) && k.Par(b) <= c.MaxPar && c.MinLaps <= k.Laps(b) && k.Laps(b) <= c.MaxLaps
}

// holdsWildKeypad reports whether some nine of the keys have the recipe's grade and
// one solution, which is longer than par if there are spares.
func holdsWildKeypad(r Recipe, keys []Key, b Board, par int) bool {
	if len(keys) == 9 {
		nine := newKeypad(keys)
		return nine.Clues() == r.Clues && nine.Par(b) >= par+min(r.Spares, 1) && len(nine.custom.system.kernel) == 1
	}
	for i := range keys {
		if holdsWildKeypad(r, slices.Delete(slices.Clone(keys), i, i+1), b, par) {
			return true
		}
	}
	return false
}

func TestRecipesDealWhatTheySay(t *testing.T) {
	intN := seeded(5)
	for _, r := range slices.Repeat(usualRecipes(), 4) {
		k, b := r.Deal(intN)
		keys := mustKeypad(t, k.String()).keys()
		notAShape := func(key Key) bool { return !slices.Contains(Shapes(), key) }
		if len(keys) != 9+r.Spares || slices.ContainsFunc(keys, notAShape) || !inClass(r.Class, k, b) || !holdsWildKeypad(r, keys, b, k.Par(b)) {
			t.Fatalf("%+v dealt %v with %v", r, k, b)
		}
		away := func(key Key, place int) int {
			dx, dy := key.centre().x-place%3*12, key.centre().y-place/3*map[int]int{9: 12, 12: 8}[len(keys)]
			return dx*dx + dy*dy
		}
		for i := range keys {
			for j := range i {
				if away(keys[i], j)+away(keys[j], i) < away(keys[i], i)+away(keys[j], j) {
					t.Fatalf("%v: keys %d and %d should change places", k, j+1, i+1)
				}
			}
		}
	}
}

func TestAKeypadDealsEveryBoardOfAClassOnce(t *testing.T) {
	intN, class := seeded(6), Class{MinPar: 2, MaxPar: 2}
	for k, want := range map[Keypad]int{{}: 45, mustKeypad(t, wildKeys): 45, mustKeypad(t, "A B AB"): 5} {
		var dealt []Board
		for range want {
			b, err := k.Deal(class, intN, dealt...)
			if err != nil || !inClass(class, k, b) || slices.Contains(dealt, b) {
				t.Fatalf("%v dealt %v, %v after %d boards", k, b, err, len(dealt))
			}
			dealt = append(dealt, b)
		}
		if b, err := k.Deal(class, intN, dealt...); !errors.Is(err, ErrEmptyClass) {
			t.Errorf("%v dealt one more: %v, %v", k, b, err)
		}
	}
}

func TestAKeypadFindsABoardThatGuessingMisses(t *testing.T) {
	if b, err := (Keypad{}).Deal(Class{0, 27, 22, 99}, seeded(7)); err != nil || (Keypad{}).Laps(b) < 22 {
		t.Errorf("got %v, %v", b, err)
	}
	if b, err := mustKeypad(t, "E").Deal(Class{4, 9, 0, 99}, seeded(7)); !errors.Is(err, ErrEmptyClass) {
		t.Errorf("one key dealt %v, %v", b, err)
	}
}
