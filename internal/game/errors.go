package game

import (
	"errors"
	"fmt"
)

// The ways in which the rules refuse.
var (
	ErrOver          = errors.New("the game is over")
	ErrNotYours      = errors.New("the game is somebody else's")
	ErrNothingToUndo = errors.New("nothing to undo")
	ErrOutdated      = errors.New("the board has moved on")
	ErrTooSoon       = errors.New("it is somebody else's turn")
	ErrNotInCharge   = errors.New("only the starter or a moderator may do that")
	ErrAlreadySolved = errors.New("the board is solved already")
	ErrUnsolvable    = errors.New("the keys cannot solve the board")
	ErrNoSuchKey     = errors.New("the keypad has no such key")
	ErrNoHelp        = errors.New("the game has no Hint, Undo or Restart")
	ErrWouldLose     = errors.New("taking back a good press would lose the rated board")
	ErrNotOver       = errors.New("the game is still being played")
	ErrRaceOpen      = errors.New("the race has not closed yet")
	ErrGameGone      = errors.New("no such game")
	ErrNoGameHere    = errors.New("no unfinished game in this channel")

	ErrSpoilsDaily   = errors.New("the board is the asker's open daily")
	ErrSpoilsRace    = errors.New("the board is the asker's open race")
	ErrSpoilsLadder  = errors.New("the board is the asker's open rated board")
	ErrSpoilsSprint  = errors.New("the board is in the asker's sprint")
	ErrCurrentPuzzle = errors.New("the board is a current daily puzzle")
	ErrAlreadyShared = errors.New("the result was shared here already")
	ErrUnlisted      = errors.New("the player is not listed")

	ErrRaceGone    = errors.New("no such race")
	ErrRaceClosed  = errors.New("joining has ended")
	ErrRoundClosed = fmt.Errorf("%w, but another round follows", ErrRaceClosed)
	ErrRaceFull    = errors.New("the race is full")
	ErrNotYetYours = errors.New("the next round is still for the starter or a moderator to begin")
	ErrNoNextRound = errors.New("the race has no next round now")
	ErrNotStarter  = errors.New("only the starter or a moderator may end the race")

	ErrFuturePuzzle = errors.New("the puzzle is in the future")
	ErrOtherVariant = errors.New("the puzzle's name is of another variant than the one chosen")
	ErrBadZone      = errors.New("not a time zone")
)
