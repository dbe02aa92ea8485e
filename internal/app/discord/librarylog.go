package discord

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
)

var libraryLog atomic.Pointer[slog.Logger]

// The library's own logger would print whole events, with their tokens.
func init() { discordgo.Logger = logLibraryWarning }

// LogLibraryTo sends discordgo's warnings to log, among them the code with which Discord
// closes a connection. The library has one logger for the whole process.
func LogLibraryTo(log *slog.Logger) { libraryLog.Store(log) }

// routineWarnings begin the library's warnings about what is normal, or is reported elsewhere.
var routineWarnings = []string{
	"Expected READY/RESUMED", // A resume replays events first.
	"unknown event",
	"error unmarshalling", // It cannot decode Components V2.
	"error connecting to gateway",
	"error sending gateway identify packet",
}

// logLibraryWarning keeps a warning's opening words and its error. The other values may hold secrets.
func logLibraryWarning(_, _ int, format string, values ...any) {
	log := libraryLog.Load()
	if log == nil {
		return
	}
	opening, _, _ := strings.Cut(format, "%")
	var cause error
	for _, value := range values {
		if err, ok := value.(error); ok {
			cause = withoutURL(err)
		}
	}
	level := slog.LevelWarn
	isRoutine := slices.ContainsFunc(routineWarnings, func(routine string) bool { return strings.HasPrefix(opening, routine) })
	if cutByUs := errors.Is(cause, net.ErrClosed); isRoutine || cutByUs {
		level = slog.LevelDebug
	}
	log.Log(context.Background(), level, "discordgo: "+strings.TrimRight(opening, " ,:\n"), "error", cause)
}
