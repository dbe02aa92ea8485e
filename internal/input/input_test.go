package input

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/casefile"
)

const typedToday game.Puzzle = 2000

func readPuzzle(text string, today game.Puzzle) (game.Puzzle, error) {
	name, err := ReadPuzzle(text)
	if err != nil {
		return 0, err
	}
	return game.PuzzleNamed(name, today)
}

var typedTimes = map[string]string{
	"12:00":  "Noon,12 noon,中午12点,午後0時,오후 12시",
	"00:00":  "midnight,24:00,24h,晚上12点,午前0時,오전 12시,零点",
	"21:00":  "9p,at 9 P.M.,21 Uhr,21:00:00,午後9時,오후 9시,晚上九点,晚上21点,9 o'clock at night,二十一点",
	"21:30":  "21h30,21 h 30,21.30 Uhr,21 Uhr 30,9:30:00 PM,午後9時30分,오후 9시 반,晚上9點半,930pm",
	"01:15":  "晚上1点15,凌晨一点一刻,1時15分",
	"refuse": "25:00,24:30,9:00:30,上午12点,下午9点pm,早上21点,9 EST,9-10,9.5,9点75,差5分9点,9.,9 10",
}

var typedPuzzles = map[string]string{
	"31":     "**Clocks #31** · Par 4 · Score 5;拨钟问题 ＃31;第 31 题;# 31;20240131;2024년 1월 31일;2024. 1. 31.;31.01.2024;1/31/2024;31 Jan 2024;Wednesday, January 31st, 2024;31 de enero de 2024",
	"33":     "02/02/2024",
	"1000":   "1,000;1.000;1 000;Clocks #1,000",
	"1999":   "Yesterday;昨天",
	"2000":   "today",
	"refuse": "#31 #32;#3.5;1,00;20240230;31/01/24;31/31/2024;31 Foo 2024;#2024-01-31;Par 4;tomorrow;3/4/2024",
}

func readTyped(reader, text string) string {
	if reader == "time" {
		if at, err := ReadTime(text); err == nil {
			return at.String()
		}
	} else if puzzle, err := readPuzzle(text, typedToday); err == nil {
		return strconv.Itoa(int(puzzle))
	}
	return "refuse"
}

func checkTyped(t *testing.T, reader, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := readTyped(reader, text); got != want {
			t.Errorf("%s %q: got %s, want %s", reader, text, got, want)
		}
	}
}

func TestOrdinaryTimesAndPuzzlesAreRead(t *testing.T) {
	for want, texts := range typedTimes {
		checkTyped(t, "time", want, strings.Split(texts, ",")...)
	}
	for want, texts := range typedPuzzles {
		checkTyped(t, "puzzle", want, strings.Split(texts, ";")...)
	}
}

func TestTypedCasesOfTimesAndPuzzles(t *testing.T) {
	for line := range casefile.Typed() {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if fields[0] != "time" && fields[0] != "puzzle" {
			continue
		}
		text, err := strconv.Unquote(`"` + fields[1] + `"`)
		if err != nil {
			t.Fatal(err)
		}
		checkTyped(t, fields[0], strings.Replace(fields[2], "yesterday", strconv.Itoa(int(typedToday-1)), 1), text)
	}
}

func fuzzTyped(f *testing.F, reader string, seeds map[string]string, separator string, parse func(string) (inRange bool, err error)) {
	for _, texts := range seeds {
		for text := range strings.SplitSeq(texts, separator) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		inRange, err := parse(text)
		if refusal, ok := errors.AsType[*game.Refusal](err); ok && refusal.Vars["Text"] == text {
			return
		}
		if err != nil || !inRange {
			t.Fatalf("%q: in range %v, %v", text, inRange, err)
		}
		printed := readTyped(reader, text)
		checkTyped(t, reader, printed, printed)
	})
}

func FuzzReadTime(f *testing.F) {
	fuzzTyped(f, "time", typedTimes, ",", func(text string) (bool, error) {
		at, err := ReadTime(text)
		return at >= 0 && at < 24*60, err
	})
}

func FuzzReadPuzzle(f *testing.F) {
	fuzzTyped(f, "puzzle", typedPuzzles, ";", func(text string) (bool, error) {
		puzzle, err := readPuzzle(text, typedToday)
		return puzzle >= 1 && puzzle <= typedToday, err
	})
}

func TestAPuzzleIsNamedByNumbersAndDatesUpToToday(t *testing.T) {
	for text, want := range map[string]game.Puzzle{"1": 1, "#31": 31, "2024-01-31": 31, "2024/2/29": 60, "１００": 100} {
		if got, err := readPuzzle(" "+text+" ", 100); got != want || err != nil {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]error{
		"0": game.Refuse("refuse.bad_puzzle"), "-3": game.Refuse("refuse.bad_puzzle"), "2023-12-31": game.Refuse("refuse.bad_puzzle"), "2024-02-30": game.Refuse("refuse.bad_puzzle"), "soon": game.Refuse("refuse.bad_puzzle"), " ": game.Refuse("refuse.bad_puzzle"),
		"99999999999999999999": game.Refuse("refuse.bad_puzzle"), "101": game.Refuse("refuse.future_puzzle"), "9999-12-31": game.Refuse("refuse.future_puzzle"),
	} {
		if _, err := readPuzzle(text, 100); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestReadTime(t *testing.T) {
	for text, want := range map[string]string{
		"09:00": "09:00", "9am": "09:00", "21.30": "21:30", "9:30 PM": "21:30", "12am": "00:00", "12 p.m.": "12:00",
		"0": "00:00", "0930": "09:30", "９：００": "09:00", "9点": "09:00",
	} {
		if got, err := ReadTime(text); got.String() != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "24:01", "9:60", "13pm", "0am", "9:5", "-1", "noonish", "9:00 UTC"} {
		if got, err := ReadTime(text); !errors.Is(err, game.Refuse("refuse.bad_time")) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}
