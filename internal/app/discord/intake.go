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
	// smallBody is enough for an ordinary interaction. A body of this size is always read.
	smallBody = 32 << 10
	// intakeBudget is the memory that all larger bodies may use together before their signatures are checked.
	intakeBudget = 4 * maxBody
	chunkSize    = 8 << 10
)

// chunks are reused, so that the bodies that are dropped do not pile up as garbage.
var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

var errCrowdedOut = errors.New("newer requests needed the room")

// An intake limits the memory that half-received requests use. When it is full it drops the
// oldest, so that slow senders cannot block Discord, which sends quickly.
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

// fill is like io.ReadFull, but tells the normal end of a body from a connection that was cut.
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

// charge counts the bytes that have been read against the budget, and reports whether the body may go on being read.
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
		_ = http.NewResponseController(oldest.w).SetReadDeadline(time.Now()) // If this fails, the request ends at its next read.
	}
	return !a.dropped
}
