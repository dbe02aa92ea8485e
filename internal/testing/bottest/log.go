package bottest

import (
	"io"
	"sync"
)

// logLines takes the bot's warnings and errors, one line in each write.
type logLines struct {
	out io.Writer

	mu   sync.Mutex
	keep bool
	kept []string
}

func (l *logLines) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.keep {
		return l.out.Write(line)
	}
	l.kept = append(l.kept, string(line))
	return len(line), nil
}

// KeepLog keeps the bot's warnings and errors for [World.TakeLog], instead of adding them to the test's output.
func (w *World) KeepLog() {
	w.log.mu.Lock()
	defer w.log.mu.Unlock()
	w.log.keep = true
}

// TakeLog returns the lines that were kept since the last call.
func (w *World) TakeLog() []string {
	w.log.mu.Lock()
	defer w.log.mu.Unlock()
	lines := w.log.kept
	w.log.kept = nil
	return lines
}
