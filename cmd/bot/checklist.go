package main

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/schedule"
)

// A startStep is one of the things that together show that a start has worked.
type startStep struct {
	awaited string // its name while it has not happened
	message string // its line in the log
}

var (
	stepCommands  = startStep{"commands", "commands registered"}
	stepConnected = startStep{"connection", "connected to Discord"}
	stepEmojis    = startStep{"emojis", "all emojis present"}
	stepReply     = startStep{"first reply", "first reply delivered"}

	startSteps = []startStep{stepCommands, stepConnected, stepEmojis, stepReply}
)

// A checklist logs each step of a start once, together with the steps that are still
// to come. They happen in any order. It is safe for concurrent use.
type checklist struct {
	log *slog.Logger

	mu      sync.Mutex
	pending []startStep
}

func newChecklist(log *slog.Logger) *checklist {
	return &checklist{log: log, pending: slices.Clone(startSteps)}
}

// tick logs a step, and reports false if it had been logged before.
func (l *checklist) tick(step startStep) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.Index(l.pending, step)
	if at < 0 {
		return false
	}
	l.pending = slices.Delete(l.pending, at, at+1)
	log := l.log.With("checklist", fmt.Sprintf("%d/%d", len(startSteps)-len(l.pending), len(startSteps)))
	var awaited []string
	for _, step := range l.pending {
		awaited = append(awaited, step.awaited)
	}
	if len(awaited) > 0 {
		log = log.With("waiting_for", strings.Join(awaited, ", "))
	}
	log.Info(step.message)
	return true
}

// connected logs every connection to the gateway. Only the first is a step of the start.
func (l *checklist) connected() {
	if !l.tick(stepConnected) {
		l.log.Info(stepConnected.message)
	}
}

// observe takes any interaction as proof of a connection, because the HTTP endpoint has no other.
func (l *checklist) observe(answer discord.Answer) {
	l.tick(stepConnected)
	if answer.Delivered {
		l.tick(stepReply)
	}
}

// checkedEmojis ticks the checklist when a listing finds that no emoji is missing.
type checkedEmojis struct {
	schedule.EmojiHost
	checklist *checklist
}

func (e checkedEmojis) MissingEmojis(ctx context.Context) (missing []string, wait time.Duration, err error) {
	missing, wait, err = e.EmojiHost.MissingEmojis(ctx)
	if err == nil && len(missing) == 0 {
		e.checklist.tick(stepEmojis)
	}
	return missing, wait, err
}
