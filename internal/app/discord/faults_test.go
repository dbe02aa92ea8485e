package discord

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/internal/testing/discordtest"
)

func TestABanHoldsBackAllButAnswers(t *testing.T) {
	r := newRig(t, pong)
	r.connect()
	app := r.responder.app
	refused := r.Outage(http.StatusTooManyRequests, time.Hour)
	_, first := app.InServer(t.Context(), 2)
	_, _, second := app.MissingEmojis(t.Context())
	_, third := app.Servers(t.Context())
	if refused.Load() != 1 || !isRateLimit(first) || !isRateLimit(second) || refusal(third).retryAfter < time.Minute {
		t.Errorf("%d requests gave %v, %v and %v", refused.Load(), first, second, third)
	}
	r.Intercept(nil)
	r.expectPong(r.ping())
}

func TestAFirstResponseOutlastsTwoSecondsOf503(t *testing.T) {
	onVirtualTime(t, pong, func(r *rig) {
		r.Outage(http.StatusServiceUnavailable, 2*time.Second)
		r.expectPong(r.ping())
	})
}

func TestARefusalNamesItsField(t *testing.T) {
	r := newRig(t, pong)
	r.Intercept(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, `{"code":50035,"message":"Invalid Form Body","errors":{"embeds":{"0":{"title":{"_errors":[{"message":"Too long"}]}}}}}`, http.StatusBadRequest)
	})
	if _, err := r.responder.app.InServer(t.Context(), 2); !strings.Contains(fmt.Sprint(err), `Invalid Form Body {"embeds":{"0":{"title":{"_errors":[{"message":"Too long"}`) {
		t.Errorf("got %v", err)
	}
}

// stall sends n unsigned bodies to the test's own endpoint, each one byte short of its end.
func stall(tb testing.TB, endpoint string, n int) []net.Conn {
	tb.Helper()
	address, err := url.Parse(endpoint)
	if err != nil {
		tb.Fatal(err)
	}
	request := fmt.Appendf(nil, "POST /interactions HTTP/1.1\r\nHost: bot\r\nContent-Length: %d\r\nX-Signature-Timestamp: %d\r\nX-Signature-Ed25519: 00\r\n\r\n", maxBody, time.Now().Unix())
	request = append(request, make([]byte, maxBody-1)...)
	conns := make([]net.Conn, n)
	var sending sync.WaitGroup
	for i := range conns {
		if conns[i], err = net.Dial("tcp", address.Host); err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(func() { _ = conns[i].Close() })
		sending.Go(func() { _, _ = conns[i].Write(request) }) // The endpoint may hang up.
	}
	sending.Wait()
	return conns
}

func TestUnfinishedBodiesMakeRoomForRealOnes(t *testing.T) {
	r := newRig(t, pong)
	endpoint := r.listen()
	const stalled, room = 3 * maxLargeBodies, maxLargeBodies
	ended := make(chan struct{}, stalled)
	for _, conn := range stall(t, endpoint, stalled) {
		go func() {
			_, _ = conn.Read(make([]byte, 1)) // This waits until the endpoint answers or closes the connection.
			ended <- struct{}{}
		}()
	}
	for range stalled - room {
		<-ended
	}
	r.expectPong(r.ping())
	large := append(bytes.Repeat([]byte(" "), maxBody/2), `{"type":1}`...)
	if status, _, err := discordtest.PostSigned(endpoint, r.Key, time.Now(), large); status != http.StatusOK {
		t.Errorf("a large signed body got %d, %v", status, err)
	}
}

// The peak is the whole process's, senders included, so run this one alone.
func BenchmarkUnfinishedBodies(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(200)) // The bot sets the collector in the same way.
	endpoint := newLoneRig(b, pong).listen()
	for b.Loop() {
		conns := stall(b, endpoint, 300)
		time.Sleep(time.Second) // The endpoint reads what the kernel has buffered.
		held := 0
		for _, conn := range conns {
			_ = conn.SetReadDeadline(time.Now().Add(time.Millisecond))
			if _, err := conn.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
				held++
			}
			_ = conn.Close()
		}
		if held == 0 {
			b.Fatal("the endpoint was not waiting for any body")
		}
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		b.Skip("the peak is known on Linux only")
	}
	peak, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	b.ReportMetric(peak/1024, "peak-MiB")
}
