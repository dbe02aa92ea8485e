package solver

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"clocksbot/internal/testing/casefile"

	"pgregory.net/rapid"
)

func utf16Text(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		pair := []byte{byte(unit), byte(unit >> 8)}
		if bigEndian {
			slices.Reverse(pair)
		}
		data = append(data, pair...)
	}
	return string(data)
}

// forms are ways to write the board 6 12 9 / 3 3 6 / 12 9 6.
var forms = map[string]Notation{
	"2 0 3 1 1 2 0 3 2":                      Turns,
	"2;4;3;1;1;2;4;3;2":                      Turns,
	"203112032":                              Turns,
	"203 112 032":                            Turns,
	"2 0 3 112 032":                          Turns,
	"2-0-3-1-1-2-0-3-2":                      Turns,
	"2 - 0 - 3 - 1 - 1 - 2 - 0 - 3 - 2":      Turns,
	"2.0.3.1.1.2.0.3.2":                      Turns,
	"[[2. 0. 3.]\n [1. 1. 2.]\n [0. 3. 2.]]": Turns,
	"2.0,0.0,3.0,1.0,1.0,2.0,0.0,3.0,2.0":    Turns,
	"２０３，１１２，０３２":                            Turns,
	"2️⃣0️⃣3️⃣1️⃣1️⃣2️⃣0️⃣3️⃣2️⃣": Turns,
	"Round 3\nsolve 203112032":    Turns,
	"请解203112032谢谢":               Turns,
	"b = [2,0,3,1,1,2,0,3,2]":     Turns,

	"6 12 9 / 3 3 6 / 12 9 6":                                       Hours,
	"06 00 09 03 03 06 00 09 06":                                    Hours,
	"6129 336 1296":                                                 Hours,
	"61293361296":                                                   Hours,
	"6:12:9:3:3:6:12:9:6":                                           Hours,
	"6\r12\r9\r3\r3\r6\r12\r9\r6":                                   Hours,
	"- 6 12 9\n- 3 3 6\n- 12 9 6":                                   Hours,
	"| 6 | 12 | 9 |\n|---|---|---|\n|3|3|6|\n|12|9|6|":              Hours,
	"```\n6\u00a012\u00a09\n3\t3\t6\n12 9 6\n```":                   Hours,
	"Case #3: 6 12 9 3 3 6 12 9 6":                                  Hours,
	"row 1: 6 12 9\nrow 2: 3 3 6\nrow 3: 12 9 6":                    Hours,
	"top 6 12 9 middle 3 3 6 bottom 12 9 and 6":                     Hours,
	"IOI 1994\n6 12 9\n3 3 6\n12 9 6\npage 3":                       Hours,
	"Saved 2024-01-31 at 9:30\n6 12 9 3 3 6 12 9 6":                 Hours,
	"POJ1166, a 3x3 grid: 6 12 9 3 3 6 12 9 6":                      Hours,
	"can I 6 12 9 3 3 6 12 9 6?":                                    Hours,
	"6:00-12:00-9:00 3:00 3:00:00 6pm 12 AM 9:00 6:00":              Hours,
	"6 o'clock 12 O’Clock 9 oclock 3 3 6 12 9 6":                    Hours,
	"6點 12点 9时 3点钟 3点 6点 12点 9点 6点":                                 Hours,
	"请解六点十二点九点、三点三点六点、十二点九点六点":                                      Hours,
	"A  6   B 12   C  9\nD  3   E  3   F  6\nG 12   H  9   I  6":    Hours,
	"i=6 h=9 g=12 f=6 e=3 d=3 c=9 b=12 a=6":                         Hours,
	"I6H9G12F6E3D3C9B12A6":                                          Hours,
	"B-12 A-6 C-9 D-3 E-3 F-6 G-12 H-9 I-6":                         Hours,
	`{"B": 12, "A": 6, "C":9,"D":3,"E":3,"F":6,"G":12,"H":9,"I":6}`: Hours,
	"B,A,C,D,E,F,G,H,I\n12,6,9,3,3,6,12,9,6":                        Hours,
	"clock A: 6\nclock B: 12\nC 9\nD 3\nE 3\nF 6\nG 12\nH 9\nI 6":   Hours,
	"🕕 12 9 3 3 6 12 9 6":                                           Hours,
	utf16Text("\ufeff6 12 9\r\n3 3 6\r\n12 9 6\r\n", false):         Hours,
	utf16Text("6 12 9\r\n3 3 6\r\n12 9 6\r\n", false):               Hours,
	utf16Text("Board: [6, 12, 9, 3, 3, 6, 12, 9, 6]\n", false):      Hours,
	utf16Text("Board:\r\n6:00 12 9\r\n3 3 6\r\n12 9 6", true):       Hours,
	utf16Text("6 12 9 3 3 6 12 9 6", true):                          Hours,

	"180 0 270 90 90 180 360 270 180":                                                                   Degrees,
	"180° 0° 270° 90 deg 90度 180 0 270 180":                                                             Degrees,
	"🕕🕛🕘\n🕒🕒🕕\n🕛🕘🕕":                                                                                     Emoji,
	utf16Text("\ufeff🕕🕛🕘🕒🕒🕕🕛🕘🕕", true):                                                                  Emoji,
	"B:clock12: A=:CLOCK6: C🕘 D🕒 E🕒 F🕕 G🕛 H🕘 I🕕":                                                        Emoji,
	"<:A_6:1><:B_12:22><:C_9:3>\n<:D_3:4><a:E_3:5><:F_6:6>\n<:G_12:7><:H_9:8><:I_6:123456789012345678>": Emoji,
	":B_12::A_6::C_9: :D_3_v2: <:E_3_v2:5> :F_6::G_12::H_9::I_6:":                                       Emoji,
	"# :A_6::B_12::C_9:\n# :D_3::E_3::F_6:\n# :G_12::H_9::I_6:\nPar 3 · Score 0 · 3 to go":              Emoji,
	"<:key_ABDE:1> 🕕🕛🕘 <:cat3:12> 🕒🕒🕕🕛🕘🕕 :key_ABC_v2: <a:A_30:3>":                                       Emoji,
	"↓↑←→→↓↑←↓":                                                                                         Arrows,
	":arrow_down::arrow_up:⬅️ ➡️➡️⬇️ ⬆️⬅️⬇️":                                                            Arrows,
}

func TestParseReadsEveryForm(t *testing.T) {
	for text, want := range forms {
		b, notation, err := Parse(text, Auto)
		if err != nil || b.String() != "6 12 9 / 3 3 6 / 12 9 6" || notation != want {
			t.Errorf("Parse(%q) = %v, %v, %v", text, b, notation, err)
		}
	}
}

func TestNotationSettlesWhatTheValuesCannot(t *testing.T) {
	for _, c := range []struct {
		text     string
		notation Notation
		want     string
	}{
		{"3 0 0 0 0 0 0 0 3", Auto, "9 12 12 / 12 12 12 / 12 12 9"},
		{"3 0 0 0 0 0 0 0 3", Hours, "3 12 12 / 12 12 12 / 12 12 3"},
		{"333333333", Turns, "9 9 9 / 9 9 9 / 9 9 9"},
		{"3:00 3 3 3 3 3 3 3 3", Auto, "3 3 3 / 3 3 3 / 3 3 3"},
		{"123123123", Auto, "3 6 9 / 3 6 9 / 3 6 9"},
		{"1233333333", Auto, "12 3 3 / 3 3 3 / 3 3 3"},
		{"🕒🕒🕒🕒🕒🕒🕒🕒🕒", Turns, "3 3 3 / 3 3 3 / 3 3 3"},
	} {
		if b, _, err := Parse(c.text, c.notation); err != nil || b.String() != c.want {
			t.Errorf("Parse(%q, %v) = %v, %v; want %s", c.text, c.notation, b, err, c.want)
		}
	}
}

var refusals = map[string]string{
	"hello there":                                     "no board",
	"333 333 333":                                     "hours or turns",
	"<:key_ABDE:1> <:J_3:3> <:A_1:6>":                 "no board",
	":A_6::B_12::C_9::D_3::E_3::F_6::G_12::H_9:":      "found 8",
	":A_6::A_12::C_9::D_3::E_3::F_6::G_12::H_9::I_6:": ErrLabels.Error(),
	"just 6":                                "found 1",
	"20311203":                              "found 8",
	"2031120321":                            "found 10",
	"Round 3\n2 0 3 1 1 2 0 3":              "found 8",
	"2 0 3 1 1 2 0 3.2":                     "found 8",
	"2 0 3 1 1 2032":                        "found 6",
	"180 0 270 90 90 180 0 270":             "found 8",
	"2 0 3 1 1 2 0 3 2\nand 3 3":            "found 11",
	"203152032":                             `"5"`,
	"2 0 3 1 1.5 2 0 3 2":                   `"1.5"`,
	"2 0 3 1 −1 2 0 3 2":                    `"-1"`,
	"A=-3 0 3 1 1 2 0 3 2":                  `"-3"`,
	"2 0 3 1 1O 2 0 3 2":                    `"1O"`,
	"2 0 3 1 x 1 2 0 3 2":                   `"x"`,
	"2 0 3 1 ½ 2 0 3 2":                     `"½"`,
	"6 12 9点半 3 3 6 12 9 6":                 `"9点半"`,
	"6 12 9 3 2:00 6 12 9 6":                `"2:00"`,
	"↓↑←→↗↓↑←↓":                             `"↗"`,
	":clock330: 12 9 3 3 6 12 9 6":          `":clock330:"`,
	"6 12 9 3 99999999999999999999 6 0 9 6": `"99999999999999999999"`,
	"1 0 3 90 0 0 0 0 0":                    "mixes turns and degrees",
	"c=9 12 6 3 3 6 12 9 6":                 "labels",
	"a=6 a=0 c=9 d=3 e=3 f=6 g=0 h=9 i=6":   "labels",
}

func TestParseNamesTheCauseOfARefusal(t *testing.T) {
	for text, cause := range refusals {
		if b, _, err := Parse(text, Auto); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Parse(%q) = %v, %v; want an error with %s", text, b, err, cause)
		}
	}
}

func TestParseGivesTheResultsOfACaseFile(t *testing.T) {
	for line := range casefile.Boards() {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		text, err := strconv.Unquote(`"` + fields[2] + `"`)
		if err != nil {
			t.Fatal(err)
		}
		b, _, err := Parse(text, Notation(slices.Index(notationNames[:], fields[1])))
		if cause, refused := strings.CutPrefix(fields[3], "refuse: "); refused {
			if err == nil || !strings.Contains(err.Error(), strings.TrimPrefix(cause, "names ")) {
				t.Errorf("%s: got %v, want %s", fields[0], err, fields[3])
			}
		} else if want := strings.TrimSuffix(fields[3], "solved"); err != nil || Solve(b).String() != want {
			t.Errorf("%s: got %q, %v; want %q", fields[0], Solve(b), err, want)
		}
	}
}

func TestAnyBoardSurvivesAnyOrdinarySeparator(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := Board(rapid.IntRange(0, BoardCount-1).Draw(t, "board"))
		format := rapid.SampledFrom([]string{"%d", "%d:00", "%d点", "(%d)", `"%d"`}).Draw(t, "format")
		separator := rapid.SampledFrom([]string{" ", ",", ", ", ";", "/", "|", "\t", "\r\n", "、", "　"}).Draw(t, "separator")
		var values []string
		for c := range ClockCount {
			values = append(values, fmt.Sprintf(format, want.Hour(c)))
		}
		text := strings.Join(values, separator)
		if got, _, err := Parse(text, Hours); err != nil || got != want {
			t.Fatalf("Parse(%q) = %v, %v", text, got, err)
		}
	})
}

func TestParseMoves(t *testing.T) {
	for _, text := range []string{"5849", "5 8 4 9", "5,8,4,9", "[5, 8, 4, 9]", "5-8-4-9", "5 -> 8 -> 4 -> 9", "５８４９\r\n"} {
		if got, err := (Keypad{}).ParseMoves(text); err != nil || !slices.Equal(got, []Move{5, 8, 4, 9}) {
			t.Errorf("ParseMoves(%q) = %v, %v", text, got, err)
		}
	}
	for text, wrong := range map[string]string{"4 10": "10", "4 -5": "-5", "4y2": "4y2", "0": "0"} {
		_, err := Keypad{}.ParseMoves(text)
		if refusal, ok := errors.AsType[*MoveError](err); !ok || refusal.Value != wrong {
			t.Errorf("ParseMoves(%q) fails with %v, want it to name %s", text, err, wrong)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range forms {
		f.Add(text, uint8(Auto))
	}
	for text := range refusals {
		f.Add(text, uint8(Hours))
	}
	f.Fuzz(func(t *testing.T, text string, notation uint8) {
		b, read, err := Parse(text, Notation(notation))
		slow, slowRead, slowErr := parseFreeForm(text, Notation(notation))
		if b != slow || read != slowRead || (err == nil) != (slowErr == nil) {
			t.Fatalf("the fast path gives %v, %v and the general one %v, %v", b, err, slow, slowErr)
		}
		if b >= BoardCount {
			t.Fatalf("board %d is out of range", b)
		}
	})
}

func FuzzParseMoves(f *testing.F) {
	f.Add("5,8,4,9")
	f.Add("４-x")
	for _, texts := range moveForms {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		moves, _ := Keypad{}.ParseMoves(text)
		for _, m := range moves {
			if m < FirstMove || m > LastMove {
				t.Fatalf("move %d is out of range", m)
			}
		}
	})
}
