package interaction

import "strings"

// Locales lists the languages that Discord offers, with its default first. It refuses a command that names another.
func Locales() []string {
	return strings.Fields(`en-US en-GB bg cs da de el es-ES es-419 fi fr hi hr hu id it ja ko lt nl no
		pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
}
