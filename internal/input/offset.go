package input

import (
	"regexp"
	"strings"
	"unicode"

	"clocksbot/internal/game"
)

// decimals turns fractions of an hour into minutes; "5.30" is how some write 5:30.
var decimals = strings.NewReplacer(".00", "", ".0", "", ".50", ":30", ".5", ":30", ".75", ":45", ".30", ":30", ".45", ":45")

var decimalPattern = regexp.MustCompile(`[.,](00?|50?|75|30|45)$`)

// asMinus turns every dash into a hyphen. A Japanese keyboard gives ー for that key.
func asMinus(r rune) rune {
	if unicode.Is(unicode.Dash, r) || strings.ContainsRune("ー˗⁃─➖", r) {
		return '-'
	}
	return r
}

// typedOffset also reads "UTC+5.5", "(UTC+08:00)" and any kind of dash.
func typedOffset(text string) (game.Zone, bool) {
	text = strings.Map(asMinus, text)
	return game.ZoneAtOffset(decimalPattern.ReplaceAllStringFunc(strings.Trim(text, "() "), func(fraction string) string {
		return decimals.Replace("." + fraction[1:])
	}))
}
