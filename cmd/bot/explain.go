package main

import (
	"fmt"
	"strings"

	"clocksbot/render"
	"clocksbot/solver"
)

// explain prints how a board's solution is reached, in the terminal's language.
func explain(p process, keypad solver.Keypad, b solver.Board) error {
	catalog, err := render.NewCatalog()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.stdout, strings.ReplaceAll(catalog.In(terminalLocale(p)).Explanation(keypad, b), "**", ""))
	return err
}
