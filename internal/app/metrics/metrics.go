// Package metrics serves health checks and Prometheus metrics.
package metrics

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/singleflight"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

// Metrics counts what the bot does.
type Metrics struct {
	store        *store.Store
	app          *discord.Application
	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	latency      prometheus.Histogram
	deferred     prometheus.Counter
	late         prometheus.Counter
	invalid      prometheus.Counter
	lastRefusal  atomic.Pointer[refusal]
	now          func() time.Time
	trials       singleflight.Group
}

// A refusal is a reply that Discord refused as invalid.
type refusal struct {
	at     time.Time
	answer discord.Answer
}

// New returns metrics at zero.
func New(s *store.Store, app *discord.Application, now func() time.Time) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewCounterFunc(prometheus.CounterOpts{Name: "clocks_store_errors_total", Help: "Calls that the store failed."},
		func() float64 { return float64(s.Failures()) })
	return &Metrics{
		store:    s,
		app:      app,
		now:      now,
		registry: registry,
		interactions: add.NewCounterVec(prometheus.CounterOpts{
			Name: "clocks_interactions_total", Help: "Interactions handled.",
		}, []string{"command", "outcome"}),
		latency: add.NewHistogram(prometheus.HistogramOpts{
			Name: "clocks_response_seconds", Help: "Time from receiving an interaction to having sent its first response.",
			Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
		}),
		deferred: add.NewCounter(prometheus.CounterOpts{
			Name: "clocks_deferred_answers_total", Help: "Interactions that were too slow to answer at once.",
		}),
		late: add.NewCounter(prometheus.CounterOpts{
			Name: "clocks_late_answers_total", Help: "Interactions whose first response missed Discord's deadline, or failed.",
		}),
		invalid: add.NewCounter(prometheus.CounterOpts{
			Name: "clocks_invalid_replies_total", Help: "Replies that Discord refused as invalid.",
		}),
	}
}

// WatchBackups adds the metric for the age of the newest automatic backup. It may be called once.
func (m *Metrics) WatchBackups(seconds func() float64) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "clocks_backup_age_seconds", Help: "Time since the newest automatic backup was taken.",
	}, seconds)
}

// Observe counts one interaction.
func (m *Metrics) Observe(a discord.Answer) {
	m.interactions.WithLabelValues(a.Route, string(a.Outcome)).Inc()
	m.latency.Observe(a.Latency.Seconds())
	if a.Deferred {
		m.deferred.Inc()
	}
	if a.Late {
		m.late.Inc()
	}
	if a.Invalid != nil {
		m.invalid.Inc()
		m.lastRefusal.Store(&refusal{m.now(), a})
	}
}

// Handler serves /healthz, /readyz and /metrics. gateway is nil when the bot
// uses the HTTP endpoint. It may be called once.
func (m *Metrics) Handler(gateway *discord.Gateway) http.Handler {
	if gateway != nil {
		promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "clocks_gateway_connected", Help: "1 while the gateway is connected."},
			func() float64 {
				if gateway.Connected() {
					return 1
				}
				return 0
			})
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.Handle("GET /readyz", m.readiness(gateway))
	return mux
}

// Local serves what `bot health` and `bot doctor` ask. Each route answers 503 with what is wrong, or else 200.
func (m *Metrics) Local(gateway *discord.Gateway) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /readyz", m.readiness(gateway))
	mux.HandleFunc("GET /replies", func(w http.ResponseWriter, _ *http.Request) {
		if last := m.lastRefusal.Load(); last != nil && m.now().Sub(last.at) < time.Hour {
			text := fmt.Sprintf("in the last hour, Discord refused the bot's reply to %q as invalid: %v", last.answer.Route, last.answer.Invalid)
			http.Error(w, text, http.StatusServiceUnavailable)
		}
	})
	return mux
}

// readiness answers 200 while the bot can serve players, and otherwise 503 with the reason.
func (m *Metrics) readiness(gateway *discord.Gateway) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, wrongClock := m.app.CheckedNow(r.Context())
		switch {
		case m.app.TokenIsRejected():
			http.Error(w, discord.ErrBadToken.Error(), http.StatusServiceUnavailable)
		case wrongClock != nil:
			http.Error(w, wrongClock.Error(), http.StatusServiceUnavailable)
		case gateway != nil && !gateway.Connected():
			http.Error(w, "the gateway is not connected", http.StatusServiceUnavailable)
		case !m.app.HasCommands():
			http.Error(w, "Discord has none of the bot's commands yet", http.StatusServiceUnavailable)
		case !m.storeWorks(r.Context()):
			http.Error(w, "the store is unavailable: it cannot be read or written", http.StatusServiceUnavailable)
		default:
			_, _ = io.WriteString(w, "ok\n")
		}
	}
}

// storeWorks tries a read and a write. Callers who ask at the same time share one attempt, and none waits for one that is stuck.
func (m *Metrics) storeWorks(ctx context.Context) bool {
	const patience = 2 * time.Second
	trial := m.trials.DoChan("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		return nil, safe.Do(func() error { return errors.Join(m.store.Ping(ctx), m.store.TryWrite(ctx)) })
	})
	select {
	case result := <-trial:
		return result.Err == nil
	case <-time.After(patience):
		return false
	}
}
