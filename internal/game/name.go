package game

import (
	"strings"
	"unicode"
)

// IsBlank reports whether a name shows nothing by itself: it holds only spaces,
// control and format characters, fillers, and marks with nothing to sit on.
func IsBlank(name string) bool { return !strings.ContainsFunc(name, isVisible) }

func isVisible(r rune) bool {
	const brailleBlank, nullNotehead = '\u2800', '\U0001D159'
	return r != brailleBlank && r != nullNotehead &&
		!unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}
