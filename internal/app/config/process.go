// Package config holds what the program takes from outside: its streams, its signals and its settings.
package config

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"clocksbot/internal/interaction"
)

// A Process is everything that the program takes from outside.
type Process struct {
	Args           []string
	Getenv         func(string) string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Mistake is a mistake in the arguments or the settings, which a restart cannot mend.
type Mistake struct {
	error
	Setting string // The variable that has a bad value, if that is the mistake.
}

// Mistakef formats a Mistake.
func Mistakef(format string, values ...any) error {
	return Mistake{error: fmt.Errorf(format, values...)}
}

// UntilSignal ends the context at SIGINT or SIGTERM. A second signal ends the process at once.
func UntilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// IsTerminal reports whether a person, and not a file or a pipe, is at this stream.
func IsTerminal(r io.Reader) bool {
	file, ok := r.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// AsUTF8 decodes text by its byte-order mark, and passes unmarked text through.
// It yields nothing until r has given three bytes or ended.
func AsUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// NewLogger returns a logger that removes the token from every line, in case an error ever contains it.
func NewLogger(out io.Writer, s Settings) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel, ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if text := attr.Value.String(); s.Token != "" && strings.Contains(text, s.Token) {
			return slog.String(attr.Key, strings.ReplaceAll(text, s.Token, "[token]"))
		}
		return attr
	}}
	if s.LogJSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// Locale turns the terminal's POSIX locale, such as zh_HK.UTF-8, into Discord's nearest.
func (p Process) Locale() string {
	posix := cmp.Or(p.Getenv("LC_ALL"), p.Getenv("LC_MESSAGES"), p.Getenv("LANG"))
	names := interaction.Locales()
	tags := make([]language.Tag, len(names))
	for i, name := range names {
		tags[i] = language.MustParse(name)
	}
	name, _, _ := strings.Cut(strings.ReplaceAll(posix, "@", "."), ".") // A charset or a modifier may follow.
	_, nearest := language.MatchStrings(language.NewMatcher(tags), name)
	return names[nearest]
}
