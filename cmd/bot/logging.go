package main

import (
	"io"
	"log/slog"
	"strings"
)

// newLogger returns a logger that removes the token from every line, in case an error ever contains it.
func newLogger(out io.Writer, s settings) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.logLevel, ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if text := attr.Value.String(); s.token != "" && strings.Contains(text, s.token) {
			return slog.String(attr.Key, strings.ReplaceAll(text, s.token, "[token]"))
		}
		return attr
	}}
	if s.logJSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
