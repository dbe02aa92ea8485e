package render

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/solver"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// languages returns the wording of each file, by locale.
func languages(t *testing.T) map[string]*wording {
	t.Helper()
	catalog, err := NewCatalog()
	check(t, err)
	all := map[string]*wording{}
	for _, p := range catalog.printers {
		all[p.Locale()] = p.wording
	}
	return all
}

// usedIDs returns the ids that the source names, and those that it builds from values.
func usedIDs(t *testing.T) map[string]bool {
	t.Helper()
	used, sections := map[string]bool{}, map[string]bool{}
	for id := range languages(t)[english].texts {
		section, _, _ := strings.Cut(id, ".")
		sections[section] = true
	}
	quoted := regexp.MustCompile(`(?:[^S] |[^ ])"(([a-z_]+)\.([a-z_]+))"`) // This passes over the aliases in SQL, which follow AS.
	check(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if ending := filepath.Ext(path); ending != ".go" && ending != ".html" || strings.Contains(path, "test") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, id := range quoted.FindAllStringSubmatch(string(source), -1) {
			if sections[id[2]] && id[3] != "png" {
				used[id[1]] = true
			}
		}
		return err
	}))
	addFamily(used, "place", "server", "group", "dm")
	addFamily(used, "difficulty", game.Difficulties()...)
	addFamily(used, "style", "pictures", "text")
	addFamily(used, "variant", "classic", "wild", "tangle", "both")
	addFamily(used, "previous", "today", "week", "month", "sprint")
	addFamily(used, "post", game.ViewWeek, game.ViewMonth)
	for _, section := range []string{"post_failure", "edit_failure", "thread_failure", "role_failure"} {
		addFamily(used, section, news.Denied, news.Gone, news.Refused)
	}
	addFamily(used, "post_failure", news.Passing, news.Locked, news.Missed)
	addFamily(used, "role_failure", news.Passing, news.TwoFactor, news.Powerful, news.Managed, news.AboveBot, news.AboveAsker)
	addFamily(used, "reminder", news.DMsClosed, news.NoSharedServer, news.Refused, news.Ignored, news.Unreached)
	addFamily(used, "view", game.Views()...)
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

func TestEveryLanguageHasExactlyTheMessagesThatAreUsed(t *testing.T) {
	used := usedIDs(t)
	for locale, own := range languages(t) {
		for id := range used {
			if own.texts[id] == "" {
				t.Errorf("%s lacks %s", locale, id)
			}
		}
		for id := range own.texts {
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
	for locale, own := range all {
		for id, text := range own.texts {
			want := partsOf(all[english].texts[id])
			for _, form := range slices.AppendSeq([]string{text}, maps.Values(own.counted[id])) {
				if got := partsOf(form); !slices.Equal(got, want) {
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
	for _, locale := range []string{english, "de", "es-ES", "fr", "ja", "ko", "pt-BR", "ru", "zh-CN", "zh-TW"} {
		if all[locale] == nil {
			t.Errorf("%s has no file", locale)
		}
	}
}

// lackingForm returns a number whose plural form the message does not have, or -1.
func lackingForm(own *wording, id string) int {
	for n := range 200 {
		if own.forCount(id, n) == "" {
			return n
		}
	}
	return -1
}

func TestCountedMessagesHaveEveryPluralFormOfTheirLanguage(t *testing.T) {
	all := languages(t)
	for locale, own := range all {
		for id := range own.texts {
			if n := lackingForm(own, id); all[english].counted[id] != nil && n >= 0 {
				t.Errorf("%s, %s has no form for %d", locale, id, n)
			}
		}
	}
	russian, err := readWording("ru", []byte("[a]\ndays = { one = 'день', many = 'дней', other = 'дня' }"))
	check(t, err)
	if n := lackingForm(russian, "a.days"); n != 2 {
		t.Errorf("Russian without few fails at %d", n)
	}
	if _, err := readWording("ru", []byte("[a]\ndays.fwe = 'дня'")); err == nil {
		t.Error("a misspelt form was taken")
	}
}

func TestCountsFollowTheirLanguagesRules(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	for n, want := range map[int]string{1: "1 день", 3: "3 дня", 11: "11 дней", 21: "21 день"} {
		if got := catalog.In("ru").count("leaderboard.days", n, nil); got != "🔥 "+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLatinAmericaGetsSpanishAndAMissingMessageEnglish(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	if described := catalog.Everywhere("command.daily"); catalog.In("es-419").Locale() != "es-ES" || described.In("es-419") == described.English {
		t.Errorf("es-419 gets %s, and %q", catalog.In("es-419").Locale(), described.In("es-419"))
	}
	check(t, catalog.add("sv-SE", []byte("[button]\nundo = \"Ångra\"\n")))
	p := catalog.In("sv-SE")
	if got := dotted(p.Text("button.undo", nil), p.par(4), p.count("common.points", 1, nil)); got != "Ångra · Par 4 · 1 point" {
		t.Errorf("got %q", got)
	}
}
