package discord

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// smallBody holds an ordinary interaction, which is never turned away for room.
	smallBody = 32 << 10
	// intakeBudget is for all larger bodies whose signature cannot be checked yet.
	intakeBudget = 4 * maxBody
	chunkSize    = 8 << 10
)

// chunks are reused, or dropped bodies would pile up as garbage.
var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

var errCrowdedOut = errors.New("newer requests needed the room")

// An intake bounds the memory of unfinished bodies. The oldest make room, so that
// senders who stall cannot shut out Discord, which does not.
type intake struct {
	mu    sync.Mutex
	large []*arrival // oldest first
	held  int
}

// An arrival is a body being read.
type arrival struct {
	intake *intake
	body   io.Reader
	w      http.ResponseWriter

	read, charged int
	dropped       bool
}

func (in *intake) readAll(w http.ResponseWriter, body io.Reader) ([]byte, error) {
	a := &arrival{intake: in, body: body, w: w}
	defer func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		in.release(a)
	}()
	var parts [][]byte
	for {
		chunk := chunks.Get().(*[chunkSize]byte)
		defer chunks.Put(chunk)
		n, err := fill(chunk[:], a)
		if parts = append(parts, chunk[:n]); errors.Is(err, io.EOF) {
			return slices.Concat(parts...), nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// fill is io.ReadFull, but tells a body's end from its being cut short.
func fill(p []byte, r io.Reader) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.Read(p[n:])
		n += more
	}
	return n, err
}

func (in *intake) release(a *arrival) {
	in.large = slices.DeleteFunc(in.large, func(other *arrival) bool { return other == a })
	in.held -= a.charged
	a.charged, a.dropped = 0, true
}

func (a *arrival) Read(p []byte) (int, error) {
	n, err := a.body.Read(p)
	if a.read += n; a.read > smallBody && !a.intake.charge(a) {
		return 0, errCrowdedOut
	}
	return n, err
}

// charge accounts for what has been read, and reports whether the arrival may go on.
func (in *intake) charge(a *arrival) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if a.dropped {
		return false
	}
	if a.charged == 0 {
		in.large = append(in.large, a)
	}
	in.held += a.read - a.charged
	a.charged = a.read
	for in.held > intakeBudget {
		oldest := in.large[0]
		in.release(oldest)
		_ = http.NewResponseController(oldest.w).SetReadDeadline(time.Now()) // Failing that, its next read ends it.
	}
	return !a.dropped
}
