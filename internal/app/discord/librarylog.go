package discord

import (
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
)

var libraryLog atomic.Pointer[slog.Logger]

// The library's own logger would print whole events, with their tokens.
func init() { discordgo.Logger = logLostConnection }

// LogLibraryTo sends to log why discordgo lost a connection, such as the code with which Discord
// closed it. The library tells that only to its logger, of which it has one for the whole process.
func LogLibraryTo(log *slog.Logger) { libraryLog.Store(log) }

// logLostConnection keeps only the error of a failed read. The library's other warnings may hold secrets.
func logLostConnection(_, _ int, format string, values ...any) {
	log := libraryLog.Load()
	if log == nil || !strings.HasPrefix(format, "error reading from gateway") {
		return
	}
	cause, _ := values[len(values)-1].(error)
	if !errors.Is(cause, net.ErrClosed) { // The bot has cut that connection itself.
		log.Warn("the connection to Discord was lost", "error", cause)
	}
}
