package interaction

import (
	"maps"
	"slices"
)

// A Verb is the first part of a button's id.
type Verb string

// The verbs, each with the parts that follow it in an id. Buttons outlive
// releases, so a verb's spelling and parts never change, but optional ones may be added.
var (
	VerbMove      = verb("move", partTarget, partMove, partSeen)
	VerbUndo      = verb("undo", partTarget, partSeen, partNextStep)
	VerbHint      = verb("hint", partTarget, partSeen, partNextStep)
	VerbRestart   = verb("restart", partTarget, partSeen)
	VerbGiveUp    = verb("giveup", partTarget, partSeen, partNextStep, partPostedBy)
	VerbConfirm   = verb("confirm", partTarget, partSeen)
	VerbCancel    = verb("cancel", partTarget, partSeen, partNextStep, partPostedBy)
	VerbShow      = verb("show", partTarget)
	VerbTakeHint  = verb("takehint", partTarget)           // after the warning that it loses a rated board
	VerbLastHint  = verb("lasthint", partTarget, partSeen) // after the warning that it ends a run
	VerbNextBoard = verb("next", partTarget, partPostedBy)
	VerbAsk       = verb("ask", partTarget)
	VerbChallenge = verb("challenge", partTarget)
	VerbCross     = verb("cross", partTarget)
	VerbWhy       = verb("why", partTarget)
	VerbWhyPage   = verb("whypage", partTarget, partPage)
	VerbRetry     = verb("retry", partTarget)
	VerbResume    = verb("resume", partTarget)
	VerbShare     = verb("share", partTarget)

	VerbExplain     = verb("explain", partBoard, partKeys)
	VerbExplainPage = verb("step", partBoard, partMethod, partPage, partKeys)
	VerbPlayIt      = verb("playit", partBoard, partKeys)
	VerbShowAnswer  = verb("tell", partBoard, partNotation, partWants, partKeys, partMoves, partMoveCount, partEnd, partAscending)

	VerbDaily   = verb("daily", partVariant)
	VerbPuzzle  = verb("puzzle", partPuzzle, partVariant)
	VerbPlay    = verb("play", partDifficulty, partVariant)
	VerbCoop    = verb("coop", partDifficulty, partVariant)
	VerbLearn   = verb("learn", partLesson)
	VerbLessons = verb("lessons")
	VerbCourse  = verb("course")
	VerbRace    = verb("race", partDifficulty, partVariant)
	VerbJoin    = verb("join", partTarget)
	VerbLadder  = verb("ladder")
	VerbSprint  = verb("sprint", partVariant)
	VerbMatch   = verb("match", partDifficulty, partRounds, partVariant)
	VerbRound   = verb("round", partTarget)
	VerbRematch = verb("rematch", partTarget, partDifficulty, partRounds, partVariant)
	VerbEnd     = verb("end", partTarget)

	VerbHelp  = verb("help", partPage)
	VerbStats = verb("stats", partVariant)
	VerbView  = verb("view", partView, partPage, partAsker, partDailies, partPrevious)
	VerbPage  = verb("page", partView, partPage, partAsker, partDailies, partPrevious)

	VerbPostHere      = verb("posthere")
	VerbStopReminders = verb("unremind")

	VerbExport = verb("export")
	VerbDelete = verb("delete")
	VerbErase  = verb("erase")
	VerbKeep   = verb("keep")
)

var layouts = map[Verb][]part{}

func verb(name Verb, parts ...part) Verb {
	if _, taken := layouts[name]; taken {
		panic("the verb " + name + " is declared twice")
	}
	layouts[name] = parts
	return name
}

// Verbs lists every verb.
func Verbs() []Verb { return slices.Sorted(maps.Keys(layouts)) }

// PostsGame reports whether a button on one game or race posts another for the channel to play.
func (v Verb) PostsGame() bool {
	return v == VerbAsk || v == VerbChallenge || v == VerbResume || v == VerbRound || v == VerbRematch
}
