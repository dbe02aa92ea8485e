package discord

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxBody         = 1 << 20
	maxSignatureAge = 5 * time.Minute

	// smallBody is enough for an ordinary interaction. Only maxLargeBodies longer ones are read at a time.
	smallBody      = 32 << 10
	maxLargeBodies = 4
)

// ParsePublicKey reads an application's public key, as the developer portal shows it.
func ParsePublicKey(text string) (ed25519.PublicKey, error) {
	key, err := hex.DecodeString(text)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("a public key is 64 hexadecimal digits, from General Information in the developer portal")
	}
	return key, nil
}

// Endpoint returns the handler of POST /interactions, for requests that Discord has signed.
func (r *Responder) Endpoint(key ed25519.PublicKey) http.Handler {
	mux, bodies := http.NewServeMux(), newIntake()
	mux.HandleFunc("POST /interactions", func(w http.ResponseWriter, httpReq *http.Request) {
		received := time.Now()
		body, status := bodies.readSigned(w, httpReq, key, r.app.Now())
		if status != http.StatusOK {
			http.Error(w, http.StatusText(status), status)
			return
		}
		req, err := decode(body)
		switch {
		case errors.Is(err, errPing):
			_ = writeInline(w, callbackPayload(discordgo.InteractionResponsePong, nil).data)
		case err != nil:
			r.log.Warn("interaction not understood", "error", err)
			http.Error(w, "not an interaction", http.StatusBadRequest)
		default:
			r.serve(w, &exchange{app: r.app, req: req, received: received})
		}
	})
	return mux
}

// serve returns as soon as the first response has been sent. Any further messages are sent after the HTTP request has ended.
func (r *Responder) serve(w http.ResponseWriter, e *exchange) {
	answered, finished := make(chan struct{}), make(chan struct{})
	e.inline = func(body []byte) error {
		defer close(answered)
		return writeInline(w, body)
	}
	started := r.start(func(overloaded bool) {
		defer close(finished)
		e.req.Overloaded = overloaded
		r.answer(e)
	})
	if !started {
		http.Error(w, "too busy", http.StatusServiceUnavailable)
		return
	}
	select {
	case <-answered:
	case <-finished:
	}
}

// writeInline sends the first response as the body of the HTTP answer. For nil it answers 202, with no body.
func writeInline(w http.ResponseWriter, body []byte) error {
	if body == nil {
		w.WriteHeader(http.StatusAccepted)
		return nil
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if _, err := w.Write(body); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}

// readSigned returns the body of a request that is small, recent and signed, or
// else the status to refuse it with.
func (in *intake) readSigned(w http.ResponseWriter, req *http.Request, key ed25519.PublicKey, now time.Time) ([]byte, int) {
	if req.ContentLength > maxBody {
		w.Header().Set("Connection", "close")
		return nil, http.StatusRequestEntityTooLarge
	}
	timestamp := req.Header.Get("X-Signature-Timestamp")
	seconds, badTime := strconv.ParseInt(timestamp, 10, 64)
	signature, badSignature := hex.DecodeString(req.Header.Get("X-Signature-Ed25519"))
	if badTime != nil || badSignature != nil || now.Sub(time.Unix(seconds, 0)).Abs() > maxSignatureAge {
		return nil, http.StatusUnauthorized
	}
	body, err := in.read(w, http.MaxBytesReader(w, req.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, http.StatusRequestEntityTooLarge
	}
	if err != nil {
		return nil, http.StatusBadRequest
	}
	if !ed25519.Verify(key, append([]byte(timestamp), body...), signature) {
		return nil, http.StatusUnauthorized
	}
	return body, http.StatusOK
}

// An intake limits the memory that requests use before their signatures are checked. When too many large
// bodies are arriving it drops the oldest, so that slow senders cannot block Discord, which sends quickly.
type intake struct {
	buffers chan *bytes.Buffer // They are reused, so that dropped bodies do not pile up as garbage.

	mu    sync.Mutex
	large []*http.ResponseController // oldest first
}

func newIntake() *intake {
	in := &intake{buffers: make(chan *bytes.Buffer, maxLargeBodies)}
	for range maxLargeBodies {
		in.buffers <- new(bytes.Buffer)
	}
	return in
}

func (in *intake) read(w http.ResponseWriter, body io.Reader) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(body, smallBody))
	if err != nil || len(start) < smallBody {
		return start, err
	}
	request := http.NewResponseController(w)
	in.add(request)
	defer in.remove(request)
	rest := <-in.buffers
	defer func() { in.buffers <- rest }()
	rest.Reset()
	rest.Grow(maxBody)
	if _, err := rest.ReadFrom(body); err != nil {
		return nil, err
	}
	return append(start, rest.Bytes()...), nil
}

func (in *intake) add(request *http.ResponseController) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.large = append(in.large, request)
	if len(in.large) > maxLargeBodies {
		_ = in.large[0].SetReadDeadline(time.Now()) // It fails only if the connection has ended already.
		in.large = in.large[1:]
	}
}

func (in *intake) remove(request *http.ResponseController) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.large = slices.DeleteFunc(in.large, func(other *http.ResponseController) bool { return other == request })
}
