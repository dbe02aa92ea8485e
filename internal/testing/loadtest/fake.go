package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"clocksbot/internal/draw"
)

// A fake imitates only as much of Discord as a bot needs to run. It shares the machine
// with what it measures, so unlike the strict fake it parses nothing.
type fake struct {
	url     string
	ready   chan struct{}
	delay   time.Duration // before it accepts an answer
	serial  atomic.Int64
	waiting sync.Map // from an interaction's id to the channel for its answer

	mu   sync.Mutex
	conn *websocket.Conn
}

func newFake(ctx context.Context, delay time.Duration) *fake {
	f := &fake{ready: make(chan struct{}, 1), delay: delay}
	mux := http.NewServeMux()
	server := httptest.NewUnstartedServer(mux)
	mux.HandleFunc("GET /gateway/", f.serveGateway)
	mux.HandleFunc("POST /api/{version}/interactions/{id}/{token}/callback", f.serveCallback)
	mux.HandleFunc("GET /api/v10/users/@me/guilds", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "[]") })
	mux.HandleFunc("PUT /api/v10/applications/1/commands", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `[{"id":"4","name":"clocks"}]`) })
	mux.HandleFunc("GET /api/v10/applications/1/emojis", serveEmojis)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { // The application and the gateway's address, in one.
		fmt.Fprintf(w, `{"id":"1","url":"ws://%s/gateway"}`, server.Listener.Addr())
	})
	server.Start()
	context.AfterFunc(ctx, server.Close)
	f.url = server.URL
	return f
}

// serveEmojis says that all are there, so that games are shown as pictures.
func serveEmojis(w http.ResponseWriter, _ *http.Request) {
	var items []string
	for i, name := range draw.EmojiNames() {
		items = append(items, fmt.Sprintf(`{"id":"13%017d","name":%q}`, i, name))
	}
	fmt.Fprintf(w, `{"items":[%s]}`, strings.Join(items, ","))
}

// newID returns a snowflake that Discord would have made at that time.
func (f *fake) newID(at time.Time) int64 {
	const epoch, serialBits = 1420070400000, 22
	return (at.UnixMilli()-epoch)<<serialBits | f.serial.Add(1)%(1<<serialBits)
}

func (f *fake) send(frame []byte) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.conn.WriteMessage(websocket.TextMessage, frame)
}

func (f *fake) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := (&websocket.Upgrader{WriteBufferSize: 8 << 10}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	f.mu.Lock()
	f.conn = conn
	f.mu.Unlock()
	for err = f.send([]byte(`{"op":10,"d":{"heartbeat_interval":41250}}`)); err == nil; {
		var frame struct{ Op int }
		switch err = conn.ReadJSON(&frame); frame.Op {
		case 1:
			err = f.send([]byte(`{"op":11}`))
		case 2:
			err = f.send([]byte(`{"op":0,"s":1,"t":"READY","d":{"session_id":"session","user":{"id":"1"}}}`))
			f.ready <- struct{}{}
		}
	}
}

func (f *fake) serveCallback(w http.ResponseWriter, r *http.Request) {
	body := make([]byte, r.ContentLength)
	_, _ = io.ReadFull(r.Body, body) // If the body is cut short, the seat that reads it reports that.
	time.Sleep(f.delay)
	w.WriteHeader(http.StatusNoContent)
	if answer, ok := f.waiting.LoadAndDelete(r.PathValue("id")); ok {
		answer.(chan []byte) <- body
	}
}

// interactionFrame has the fields that Discord sends, since reading them is part of the work.
const interactionFrame = `{"op":0,"s":2,"t":"INTERACTION_CREATE","d":{"version":1,"id":"%d","application_id":"1","token":"%s",
"guild_id":"2","guild_locale":"en-US","locale":"en-US","channel_id":"3","app_permissions":"19456","context":0,"entitlements":[],
"guild":{"id":"2","locale":"en-US","features":[]},"channel":{"id":"3","type":0,"name":"general","guild_id":"2","permissions":"2248473465835073"},
"member":{"roles":[],"permissions":"2248473465835073","nick":null,"joined_at":"2024-01-01T00:00:00.000000+00:00","mute":false,"deaf":false,"flags":0,
"user":{"id":"%d","username":"player","global_name":"Player","discriminator":"0","avatar":null,"public_flags":0}},%s}}`

var token = strings.Repeat("t", 214)

// interact returns the message that an interaction is answered with.
func (f *fake) interact(ctx context.Context, player int64, at time.Time, rest []byte) ([]byte, error) {
	id, answer := f.newID(at), make(chan []byte, 1)
	f.waiting.Store(strconv.FormatInt(id, 10), answer)
	if err := f.send(fmt.Appendf(nil, interactionFrame, id, token, player, rest)); err != nil {
		return nil, err
	}
	select {
	case body := <-answer:
		_, message, found := bytes.Cut(body, []byte(`"data":{`))
		if !found {
			return nil, fmt.Errorf("the answer was %s", body)
		}
		return bytes.TrimSuffix(message, []byte("}}")), nil
	case <-time.After(f.delay + 3*time.Second):
		return nil, errors.New("no answer in 3 s")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (f *fake) command(ctx context.Context, player int64, at time.Time) ([]byte, error) {
	return f.interact(ctx, player, at, []byte(`"type":2,"data":{"id":"4","type":1,"name":"clocks",
		"options":[{"type":1,"name":"play","options":[{"type":3,"name":"difficulty","value":"expert"}]}]}`))
}

// press carries the whole message that was pressed, which is the last answer.
func (f *fake) press(ctx context.Context, player int64, at time.Time, message, quotedID []byte) ([]byte, error) {
	return f.interact(ctx, player, at, fmt.Appendf(nil,
		`"type":3,"data":{"component_type":2,"custom_id":%s},"message":{"id":"5","channel_id":"3","flags":64,%s}`, quotedID, message))
}
