package input

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/casefile"
	"clocksbot/render/locales"
	"clocksbot/solver"
)

func TestTimesAreReadInEveryLanguage(t *testing.T) {
	for want, texts := range map[string]string{
		"20:00": "eight pm;8 p.m.;every day at 8 in the evening;abends um 8;acht Uhr abends;8 Uhr am Abend;a las ocho de la noche;20:00 hs;" +
			"à 8 h du soir;às 20h;8 horas da noite;oito à noite;в 8 часов вечера;20 ч.;夜の8時;毎晩8時に;저녁 여덟 시;오후 8시에;每天晚上八点整;晚上8點鐘",
		"08:30":  "half past eight;halb 9;halb neun morgens;8 y media;8 y 30;huit heures et demie;8 e meia da manha;8h30min;8 часов 30 минут утра;朝8時半;아침 8시 반;早上八点三十分",
		"20:45":  "a quarter to 9 pm;Viertel vor 9 abends;9 menos cuarto de la noche;21h moins le quart;без четверти девять вечера;晚上8点三刻",
		"13:00":  "час дня;a la una de la tarde;1 h de l’après-midi;uma da tarde",
		"12:30":  "midi et demi;meio-dia e meia;12:30 noon",
		"02:00":  "2 ночи;2 de la madrugada;半夜两点;새벽 2시",
		"23:45":  "quarter to midnight",
		"00:00":  "12 midnight;12 de la noche;à meia-noite;半夜;자정",
		"refuse": "8 and 10;8 to 9;half past 8:30;abends;20 утра;12 de la mañana;8 вечера утра;8 hx;99999;halb 25",
	} {
		checkTyped(t, "time", want, strings.Split(texts, ";")...)
	}
}

func TestPuzzlesAreReadInEveryLanguage(t *testing.T) {
	for want, texts := range map[string]string{
		"65": "5.3.24;05. 03. 2024;Mar 5 2024;Tue, the 5th of March 2024;Dienstag, den 5. März 2024;Di., 05.03.2024;martes, 5 de marzo del 2024;mar. 5 mars 2024;" +
			"terça-feira, 5 de marco de 2024;вторник, 5 марта 2024 г.;2024年3月5日(火);2024년 3월 5일 화요일;2024年3月5日星期二;2024—03—05;Rätsel 65;№ 65;n° 65;第65問;65번",
		"1998":   "avant hier;おととい;그제",
		"refuse": "5/3/2024;5-3-2024;5.3/24;30.2.24;1.31.24;5 March April 2024;Monday",
	} {
		checkTyped(t, "puzzle", want, strings.Split(texts, ";")...)
	}
}

// This test finds a word that has a different meaning in another section.
func TestEveryListedWordHasItsMeaning(t *testing.T) {
	all := readWords()
	for _, word := range all["typed"]["off"] {
		checkTyped(t, "time", "refuse", word)
		checkReminder(t, word, "off")
	}
	for _, word := range all["typed"]["and"] {
		if moves, err := (solver.Keypad{}).ParseMoves(WithoutAnd("4 " + word + " 5")); err != nil || fmt.Sprintf("%d", moves) != "[4 5]" {
			t.Errorf("%q joins %v, %v", word, moves, err)
		}
	}
	for hour, list := range all["typed_hours"] {
		checkTyped(t, "time", readTyped("time", hour), list...)
	}
	for month, list := range all["typed_months"] {
		for _, word := range list {
			checkTyped(t, "puzzle", readTyped("puzzle", "2024-"+month+"-5"), "5 "+word+" 2024", word+" 5, 2024")
		}
	}
	for _, word := range all["typed"]["weekdays"] {
		checkTyped(t, "puzzle", "31", word+", 2024-01-31")
	}
}

func checkReminder(t *testing.T, text, want string) {
	t.Helper()
	at, on, err := ReadReminder(text)
	got := "off"
	if errors.Is(err, game.Refuse("refuse.bad_reminder")) {
		got = "refuse"
	} else if on {
		got = at.String()
	}
	if got != want {
		t.Errorf("remind %q: got %s, want %s", text, got, want)
	}
}

func TestAReminderIsATimeOrOff(t *testing.T) {
	for text, want := range map[string]string{"`OFF`": "off", "Desactive!": "off", "ｵﾌ": "off", "выкл.": "off", "0": "00:00", "8pm": "20:00", "on": "refuse", "": "refuse"} {
		checkReminder(t, text, want)
	}
}

func TestWithoutAndLeavesOtherLetters(t *testing.T) {
	for text, want := range map[string]string{"4と5と8": "4 5 8", "4 UND 5": "4   5", "1 E 2 e 3": "1 E 2   3", "4 undo 5": "4 undo 5", "9 efhi": "9 efhi"} {
		if got := WithoutAnd(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTypedCasesOfRemindersAndMoves(t *testing.T) {
	for line := range casefile.Typed() {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if fields[0] == "remind" {
			checkReminder(t, fields[1], fields[2])
		}
		written, isMoves := strings.CutPrefix(fields[0], "moves ")
		if !isMoves {
			continue
		}
		board, _, err := solver.Parse(written, solver.Auto)
		if err != nil {
			t.Fatal(err)
		}
		got := "fails"
		if moves, err := (solver.Keypad{}).ParseMoves(WithoutAnd(strings.ReplaceAll(fields[1], `\n`, "\n"))); err != nil {
			got = "refuse"
		} else if board.Apply(moves...) == solver.Solved {
			got = "solves"
		}
		if !strings.Contains(fields[2], got) {
			t.Errorf("moves %q: got %s, want %s", fields[1], got, fields[2])
		}
	}
}

func TestNoWordIsEmptyOrHasTwoMeanings(t *testing.T) {
	all := readWords()
	for name, spelling := range map[string]func(string) string{
		"typed_days": plainText, "typed_months": plainText, "typed_places": placeText,
		"typed_hours": timeText, "typed_fractions": timeText, "typed_day_parts": timeText,
	} {
		meanings := tableOf(all[name], spelling, func(meaning string) string { return meaning })
		for meaning, words := range all[name] {
			for _, word := range words {
				if other := meanings[spelling(word)]; other != meaning || spelling(word) == "" {
					t.Errorf("in %s, %q is empty, or means both %q and %q", name, word, meaning, other)
				}
			}
		}
	}
}

func TestEveryMeaningHasAValue(t *testing.T) {
	all := readWords()
	for name, known := range map[string]iter.Seq[string]{
		"typed_days": maps.Keys(daysAgo), "typed_fractions": maps.Keys(fractions), "typed_day_parts": maps.Keys(dayParts),
	} {
		if got, want := slices.Sorted(maps.Keys(all[name])), slices.Sorted(known); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}

// A misspelt section or meaning would otherwise be ignored. The zone package checks the keys that name places.
func TestEveryLanguageUsesTheSectionsAndMeaningsOfEnglish(t *testing.T) {
	languages := map[string]map[string]section{}
	files, err := locales.Read()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		var own map[string]section
		if _, err := toml.Decode(file.Typed, &own); err != nil {
			t.Fatalf("%s: %v", file.Locale, err)
		}
		languages[file.Locale] = own
	}
	ofPlaces := []string{"typed_places", "typed_regions", "typed_countries"}
	for locale, own := range languages {
		if len(own["typed"]["off"]) == 0 {
			t.Errorf("%s has no word for off", locale)
		}
		for name, section := range own {
			for meaning := range section {
				if _, known := languages["en"][name][meaning]; !known && !slices.Contains(ofPlaces, name) {
					t.Errorf("%s has the unknown %s.%s", locale, name, meaning)
				}
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		readWords()
	}
}
