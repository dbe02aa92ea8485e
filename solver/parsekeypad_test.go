package solver

import (
	"errors"
	"fmt"
	"testing"
)

var typedKeypads = map[string]string{
	"E":                        "E",
	"`adgh`, `FEDB`; bCdE":     "ADGH BDEF BCDE",
	"ＡＢ，ｃｄ、EF":                 "AB CD EF",
	"```\nAB | CD\r\nE/F-G```": "AB CD E F G",
	"1 ABDE 2 ABC":             "ABDE ABC",
	"1:AB 2=CD 3.EF 4GH":       "AB CD EF GH",
	"2 ABC 1 ABDE":             "ABDE ABC",
	"Keys: `AB CD`":            "AB CD",
	"按键：AB CD":                 "AB CD",
	"AB: CD":                   "AB CD",
	tangleKeys:                 tangleKeys,
}

var badKeypads = map[string]KeypadError{
	"":                  {NoKeys, ""},
	" `,` ":             {NoKeys, ""},
	tangleKeys + " ghi": {TooManyKeys, "ghi"},
	"ABC DEJ":           {NotAClock, "DEJ"},
	"AB 时钟":             {NotAClock, "时钟"},
	"1245 123":          {NotAClock, "1245"},
	"AB 7":              {NotAClock, "7"},
	"AB3D":              {NotAClock, "3"},
	"1 AB 1 CD":         {NotAClock, "1"},
	"2 AB CD":           {NotAClock, "2"},
	"0 AB":              {NotAClock, "0"},
	"ABa":               {RepeatedClock, "ABa"},
	"ABC DE cab":        {RepeatedKey, "cab"},
}

func TestParseKeypadReadsWhatPeopleType(t *testing.T) {
	for text, want := range typedKeypads {
		if k, err := ParseKeypad(text); err != nil || k.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, k, err, want)
		}
	}
	if k := mustKeypad(t, "edba abc bcef adg bdefh cfi degh ghi efhi"); k != (Keypad{}) {
		t.Errorf("%v is not the zero value", k)
	}
	if k := mustKeypad(t, "ABC ABDE BCEF ADG BDEFH CFI DEGH GHI EFHI"); k.IsClassic() || k.String() == (Keypad{}).String() {
		t.Errorf("%v passes for the classic keypad", k)
	}
}

func TestParseKeypadNamesTheCause(t *testing.T) {
	for text, want := range badKeypads {
		_, err := ParseKeypad(text)
		if got, ok := errors.AsType[*KeypadError](err); !ok || *got != want {
			t.Errorf("%q: got %#v, want %#v", text, err, want)
		}
	}
}

func TestAKeypadReadsOnlyItsOwnMoves(t *testing.T) {
	for _, tc := range []struct{ keys, text, want string }{
		{wildKeys, "112", "[1 1 2] <nil>"},
		{"AB CD EF", "31, 2", "[3 1 2] <nil>"},
		{"AB CD EF", "1 24", `[] "24" is not a move from 1 to 3`},
		{tangleKeys, "1, 12 １０-2", "[1 12 10 2] <nil>"},
		{tangleKeys, "112", `[] "112" is not a move from 1 to 12`},
		{tangleKeys, "13", `[] "13" is not a move from 1 to 12`},
		{tangleKeys, "01", `[] "01" is not a move from 1 to 12`},
		{tangleKeys, "-1", `[] "-1" is not a move from 1 to 12`},
	} {
		if got := fmt.Sprintln(mustKeypad(t, tc.keys).ParseMoves(tc.text)); got != tc.want+"\n" {
			t.Errorf("%q on %s: got %s, want %s", tc.text, tc.keys, got, tc.want)
		}
	}
}

func FuzzParseKeypad(f *testing.F) {
	for text := range typedKeypads {
		f.Add(text)
	}
	for text := range badKeypads {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		k, err := ParseKeypad(text)
		if err != nil {
			if _, ok := errors.AsType[*KeypadError](err); !ok {
				t.Fatalf("refused without a cause: %v", err)
			}
			return
		}
		if again := mustKeypad(t, k.String()); again.String() != k.String() {
			t.Fatalf("%v reads back as %v", k, again)
		}
		if b := k.Apply(Solved, 1, 1, 1); k.Par(b) != 1 {
			t.Fatalf("%v: par %d one press from the end", k, k.Par(b))
		}
	})
}
