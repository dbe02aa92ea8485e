package discord

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// listen serves the endpoint until the test ends, and returns its URL.
func (r *rig) listen() string {
	server := httptest.NewServer(r.endpoint())
	r.t.Cleanup(server.Close)
	r.SetEndpoints(server.URL + "/interactions")
	return server.URL + "/interactions"
}

// listenInMemory is listen for a rig on virtual time.
func (r *rig) listenInMemory() { r.PostTo(r.endpoint()) }

func (r *rig) endpoint() http.Handler {
	key, err := ParsePublicKey(r.responder.app.PublicKey)
	r.check(err)
	return r.responder.Endpoint(key)
}

func TestTheEndpointTakesOnlyWhatDiscordSignedLately(t *testing.T) {
	r := newRig(t, pong)
	url, ping := r.listen(), []byte(`{"type":1}`)
	otherKey := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	for name, tc := range map[string]struct {
		key    ed25519.PrivateKey
		age    time.Duration
		body   []byte
		status int
	}{
		"a ping":            {r.Key, 0, ping, http.StatusOK},
		"a recent one":      {r.Key, 4 * time.Minute, ping, http.StatusOK},
		"the largest":       {r.Key, 0, append(bytes.Repeat([]byte(" "), maxBody-len(ping)), ping...), http.StatusOK},
		"another key":       {otherKey, 0, ping, http.StatusUnauthorized},
		"an old one":        {r.Key, 6 * time.Minute, ping, http.StatusUnauthorized},
		"one from later on": {r.Key, -6 * time.Minute, ping, http.StatusUnauthorized},
		"no interaction":    {r.Key, 0, []byte(`{"type":2}`), http.StatusBadRequest},
		"no JSON":           {r.Key, 0, []byte(`[`), http.StatusBadRequest},
	} {
		status, body, err := discordtest.PostSigned(url, tc.key, time.Now().Add(-tc.age), tc.body)
		if err != nil || status != tc.status || status == http.StatusOK && !bytes.Equal(body, ping) {
			t.Errorf("%s: got %d %q, %v", name, status, body, err)
		}
	}
}

// endless is a body that never ends, and counts how much of it was read.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestTheEndpointReadsNoMoreThanItMust(t *testing.T) {
	r := newRig(t, pong)
	for name, tc := range map[string]struct {
		length       int64
		signature    string
		status, most int
	}{
		"declared too long": {maxBody + 1, "00", http.StatusRequestEntityTooLarge, 0},
		"endless":           {-1, "00", http.StatusRequestEntityTooLarge, maxBody + 1},
		"not even hex":      {-1, "zz", http.StatusUnauthorized, 0},
	} {
		body := &endless{}
		req, answer := httptest.NewRequest(http.MethodPost, "/interactions", body), httptest.NewRecorder()
		req.ContentLength = tc.length
		req.Header.Set("X-Signature-Timestamp", strconv.FormatInt(time.Now().Unix(), 10))
		req.Header.Set("X-Signature-Ed25519", tc.signature)
		r.responder.Endpoint(make([]byte, ed25519.PublicKeySize)).ServeHTTP(answer, req)
		if answer.Code != tc.status || body.read > tc.most {
			t.Errorf("%s: got %d after %d bytes", name, answer.Code, body.read)
		}
	}
}

func TestOnlyAWholeAnswerGoesInline(t *testing.T) {
	file := &interaction.File{Name: "a.json", Data: []byte("{}")}
	for name, tc := range map[string]struct {
		messages []interaction.Message
		slow     bool
		inline   bool
	}{
		"one message": {messages: []interaction.Message{{Content: "one"}}, inline: true},
		"a follow-up": {messages: []interaction.Message{{Content: "one"}, {Content: "two"}}},
		"a file":      {messages: []interaction.Message{{Content: "one", File: file}}},
		"a deferral":  {messages: []interaction.Message{{Content: "one", Private: true, File: file}}, slow: true},
	} {
		t.Run(name, func(t *testing.T) {
			handle := func(context.Context, interaction.Request) interaction.Response {
				if tc.slow {
					time.Sleep(5 * time.Second)
				}
				return interaction.Response{Messages: tc.messages}
			}
			onVirtualTime(t, handle, func(r *rig) {
				r.listenInMemory()
				inline := true
				r.failFirstCallback(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
					inline = false
					next.ServeHTTP(w, req)
				})
				reply := r.ping().Await(len(tc.messages))
				<-r.answers
				if first := reply.Messages[0]; inline != tc.inline || reply.Deferred != tc.slow || first.Content != "one" || (first.Files != nil) != (tc.messages[0].File != nil) {
					t.Errorf("inline is %v for %+v", inline, reply)
				}
			})
		})
	}
}
