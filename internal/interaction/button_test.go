package interaction

import (
	"errors"
	"testing"

	"clocksbot/internal/game"
)

// released holds ids that are on old messages in Discord. They must always parse.
var released = map[string]Click{
	"move:1234567890123456789:5:0": {Verb: VerbMove, Target: 1234567890123456789, Move: 5},
	"undo:-7:262143":               {Verb: VerbUndo, Target: -7, Seen: 262143},
	"hint:7:0":                     {Verb: VerbHint, Target: 7},
	"restart:7:0":                  {Verb: VerbRestart, Target: 7},
	"giveup:7:0":                   {Verb: VerbGiveUp, Target: 7},
	"confirm:7:0":                  {Verb: VerbConfirm, Target: 7},
	"cancel:7:0":                   {Verb: VerbCancel, Target: 7},
	"show:7":                       {Verb: VerbShow, Target: 7},
	"share:7":                      {Verb: VerbShare, Target: 7},
	"join:7":                       {Verb: VerbJoin, Target: 7},
	"end:7":                        {Verb: VerbEnd, Target: 7},
	"play:easy":                    {Verb: VerbPlay, Difficulty: game.Easy},
	"coop:hard":                    {Verb: VerbCoop, Difficulty: game.Hard},
	"race:expert":                  {Verb: VerbRace, Difficulty: game.Expert},
	"learn:5":                      {Verb: VerbLearn, Lesson: 5},
	"view:week:1:42":               {Verb: VerbView, View: game.ViewWeek, Page: 1, Asker: 42},
	"page:streak:3:42":             {Verb: VerbPage, View: game.ViewStreak, Page: 3, Asker: 42},
	"daily":                        {Verb: VerbDaily},
	"stats":                        {Verb: VerbStats},
	"export":                       {Verb: VerbExport},
	"delete":                       {Verb: VerbDelete},
	"erase":                        {Verb: VerbErase},
	"keep":                         {Verb: VerbKeep},
}

func TestButtonIDsKeepTheirMeaning(t *testing.T) {
	for id, want := range released {
		if got, err := ParseClick(id); err != nil || got != want || want.ID() != id {
			t.Errorf("%s reads as %+v, %v, and is written %s", id, got, err, want.ID())
		}
	}
}

func TestMalformedButtonIDsAreUnknown(t *testing.T) {
	for _, id := range []string{"", "move", "move:7:0:0", "move:7:261:0", "undo:7:262144", "learn:99", "play:", "daily:1", "dance"} {
		if click, err := ParseClick(id); !errors.Is(err, game.ErrUnknown) {
			t.Errorf("%q reads as %+v, %v", id, click, err)
		}
	}
}

func FuzzParseClick(f *testing.F) {
	for id := range released {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		click, err := ParseClick(id)
		if err != nil {
			return
		}
		if again, err := ParseClick(click.ID()); err != nil || again != click {
			t.Fatalf("%q reads as %+v, but %q as %+v, %v", id, click, click.ID(), again, err)
		}
	})
}
