package render

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// languages returns the messages of each file, by locale and id.
func languages(t *testing.T) map[string]map[string]*i18n.Message {
	t.Helper()
	entries, err := localeFiles.ReadDir("locales")
	check(t, err)
	all := map[string]map[string]*i18n.Message{}
	for _, entry := range entries {
		data, err := localeFiles.ReadFile("locales/" + entry.Name())
		check(t, err)
		file, err := i18n.ParseMessageFileBytes(data, entry.Name(), map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		check(t, err)
		messages := map[string]*i18n.Message{}
		for _, m := range file.Messages {
			messages[m.ID] = m
		}
		all[strings.TrimSuffix(entry.Name(), ".toml")] = messages
	}
	return all
}

// usedIDs returns the ids that the source names, and those that it builds from values.
func usedIDs(t *testing.T) map[string]bool {
	t.Helper()
	used, isID := map[string]bool{}, regexp.MustCompile(`^[a-z_]+\.[a-z_]+$`)
	for _, folder := range []string{".", "../commands", "../internal/app/console"} {
		paths, err := filepath.Glob(folder + "/*.go")
		check(t, err)
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			check(t, err)
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok && isID.MatchString(strings.Trim(literal.Value, `"`)) && !strings.HasSuffix(literal.Value, `.png"`) && literal.Kind == token.STRING {
					used[strings.Trim(literal.Value, `"`)] = true
				}
			}
		}
	}
	addFamily(used, "difficulty", game.Difficulties()...)
	addFamily(used, "style", "pictures", "text")
	addFamily(used, "variant", "classic", "wild", "tangle")
	addFamily(used, "previous", "today", "week", "month", "sprint")
	addFamily(used, "view", game.Views()...)
	addFamily(used, "failure", game.Unconfirmed, game.Rejected, game.ChannelGone, game.NoPermission, game.Archived, game.Unsent, game.Missed)
	for notation := solver.Turns; notation <= solver.Arrows; notation++ {
		addFamily(used, "notation", notation.String())
		addFamily(used, "read_as", notation.String())
	}
	for lesson := range game.LessonCount {
		addFamily(used, "lesson_topic", strconv.Itoa(lesson+1))
		addFamily(used, "lesson_text", strconv.Itoa(lesson+1))
	}
	return used
}

func addFamily[T ~string](used map[string]bool, family string, values ...T) {
	for _, value := range values {
		used[family+"."+string(value)] = true
	}
}

// released languages are whole. A new one may lack messages, which are then shown in English.
var released = []string{english, "de", "es-ES", "fr", "ja", "ko", "pt-BR", "ru", "zh-CN", "zh-TW"}

func TestEveryLanguageHasExactlyTheMessagesThatAreUsed(t *testing.T) {
	used := usedIDs(t)
	for locale, messages := range languages(t) {
		for id := range used {
			if messages[id] == nil && slices.Contains(released, locale) {
				t.Errorf("%s lacks %s", locale, id)
			}
		}
		for id := range messages {
			if !used[id] {
				t.Errorf("%s has the unused %s", locale, id)
			}
		}
	}
}

// fixedParts matches what no translation may change: placeholders and commands.
var fixedParts = regexp.MustCompile("{{.*?}}|`/clocks[^`]*`")

func partsOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(fixedParts.FindAllString(text, -1))))
}

func TestTranslationsKeepTheirPlaceholdersAndCommands(t *testing.T) {
	all := languages(t)
	for locale, messages := range all {
		for _, id := range slices.Sorted(maps.Keys(all[english])) {
			m, want := messages[id], partsOf(all[english][id].Other)
			if m == nil {
				continue // The test above reports it.
			}
			for _, form := range []string{m.Zero, m.One, m.Two, m.Few, m.Many, m.Other} {
				if got := partsOf(form); form != "" && !slices.Equal(got, want) {
					t.Errorf("%s, %s: got %v, want %v", locale, id, got, want)
				}
			}
		}
	}
}

func TestAnUnknownLanguageGetsEnglish(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	for _, locale := range []string{"", "en-GB", "tlh", "zh", "../en"} {
		if got := catalog.In(locale).count("common.points", 2, nil); got != "2 points" {
			t.Errorf("%q: got %q", locale, got)
		}
	}
}

func TestEveryFileIsNamedForOneOfDiscordsLocales(t *testing.T) {
	all := languages(t)
	for locale := range all {
		if locale != english && !slices.Contains(interaction.Locales(), locale) {
			t.Errorf("Discord has no locale %s", locale)
		}
	}
	for _, locale := range released {
		if all[locale] == nil {
			t.Errorf("%s has no file", locale)
		}
	}
}

// lackingForm returns a number whose plural form the message does not have, or -1.
func lackingForm(locale string, m *i18n.Message) int {
	forms := map[plural.Form]string{plural.Zero: m.Zero, plural.One: m.One, plural.Two: m.Two, plural.Few: m.Few, plural.Many: m.Many, plural.Other: m.Other}
	for n := range 200 {
		if forms[plural.Cardinal.MatchPlural(language.MustParse(locale), n, 0, 0, 0, 0)] == "" || m.Other == "" {
			return n
		}
	}
	return -1
}

func TestCountedMessagesHaveEveryPluralFormOfTheirLanguage(t *testing.T) {
	all := languages(t)
	for locale, messages := range all {
		for id, m := range messages {
			if counted := all[english][id] != nil && all[english][id].One != ""; counted && lackingForm(locale, m) >= 0 {
				t.Errorf("%s, %s has no form for %d", locale, id, lackingForm(locale, m))
			}
		}
	}
	if n := lackingForm("ru", &i18n.Message{One: "день", Many: "дней", Other: "дня"}); n != 2 {
		t.Errorf("Russian without few fails at %d", n)
	}
}

func TestLatinAmericaGetsSpanishAndAMissingMessageEnglish(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	check(t, catalog.add("es-ES", []byte("[command]\ndaily = \"Juega el puzle de hoy\"\n")))
	if described := catalog.Everywhere("command.daily"); catalog.In("es-419").Locale() != "es-ES" || described.In("es-419") == described.English {
		t.Errorf("es-419 gets %s, and %q", catalog.In("es-419").Locale(), described.In("es-419"))
	}
	check(t, catalog.add("sv-SE", []byte("[button]\nundo = \"Ångra\"\n")))
	p := catalog.In("sv-SE")
	if got := dotted(p.Text("button.undo", nil), p.par(4), p.count("common.points", 1, nil)); got != "Ångra · Par 4 · 1 point" {
		t.Errorf("got %q", got)
	}
}
