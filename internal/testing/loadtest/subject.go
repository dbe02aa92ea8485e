package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// pressesPerPlayer and the command before them make the burst that the bot
// allows one player. Then a new player takes the seat.
const pressesPerPlayer = 99

// pace is the time between a player's presses by Discord's timestamps, although each is sent
// as soon as the last is answered. At a person's pace, the bot must also check that a press is no repeat.
const pace = 4 * time.Second

// A subject is one process under load, with its measurements.
type subject struct {
	name       string
	cmd        *exec.Cmd
	keepsScore bool
	delay      time.Duration // of its Discord

	discord   *fake
	seats     []*seat
	refused   atomic.Int64 // presses, while Discord is slow
	elapsed   time.Duration
	latencies []time.Duration // of presses
	resident  []float64       // MiB when idle, and after each round
}

func (s *subject) start(ctx context.Context, players int) error {
	s.discord = newFake(ctx, s.delay)
	s.cmd.Env, s.cmd.Stderr = append(s.cmd.Env, "DISCORD_TOKEN=token", "DISCORD_API_URL="+s.discord.url), os.Stderr
	if err := s.cmd.Start(); err != nil {
		return err
	}
	select {
	case <-s.discord.ready:
	case <-time.After(30 * time.Second):
		return errors.New("it did not connect")
	}
	for range players {
		s.seats = append(s.seats, &seat{presses: pressesPerPlayer})
	}
	time.Sleep(time.Second) // Let it come to rest.
	s.resident = append(s.resident, s.memory("VmRSS"))
	return nil
}

func (s *subject) stop() {
	if s.cmd.Process != nil && s.cmd.Process.Kill() == nil {
		_ = s.cmd.Wait() // Its error only says that the process was killed.
	}
}

// round has every seat send its share, each interaction as soon as the last is answered.
func (s *subject) round(ctx context.Context, interactions int) error {
	playing, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i, seat := range s.seats {
		playing.Go(func() (err error) {
			time.Sleep(s.delay * time.Duration(i) / time.Duration(len(s.seats))) // Players do not all press in the same instant.
			for n := i; n < interactions && err == nil; n += len(s.seats) {
				err = seat.play(ctx, s)
			}
			return err
		})
	}
	err := playing.Wait()
	s.elapsed += time.Since(began)
	for _, seat := range s.seats {
		s.latencies, seat.latencies = append(s.latencies, seat.latencies...), nil
	}
	s.resident = append(s.resident, s.memory("VmRSS"))
	return err
}

// memory returns a figure of the process in MiB, or NaN where there is no /proc.
func (s *subject) memory(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	match := regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return math.NaN()
	}
	kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kilobytes / 1024
}

// A seat is where one player after another plays.
type seat struct {
	player    int64
	presses   int
	clock     time.Time // of the last interaction, by Discord's timestamps
	message   []byte
	keys      [][][]byte
	latencies []time.Duration
}

var keyID = regexp.MustCompile(`"custom_id":("[^"]+")`)

// scoreIn reads the score that a game's message shows, in bold or not.
func scoreIn(message []byte) (score int) {
	_, rest, _ := bytes.Cut(message, []byte("Score "))
	for _, digit := range bytes.TrimLeft(rest, "*") {
		if digit < '0' || digit > '9' {
			break
		}
		score = 10*score + int(digit-'0')
	}
	return score
}

// play sends one interaction. The first three keys cannot solve an expert board.
func (seat *seat) play(ctx context.Context, s *subject) (err error) {
	if seat.presses == pressesPerPlayer {
		seat.clock = time.Now().Add(-pressesPerPlayer * pace) // No press is dated in the future.
		seat.player, seat.presses = s.discord.newID(seat.clock), 0
		seat.message, err = s.discord.command(ctx, seat.player, seat.clock)
		if seat.keys = keyID.FindAllSubmatch(seat.message, 3); err == nil && len(seat.keys) < 3 {
			return fmt.Errorf("a new game was answered with %s", seat.message)
		}
		return err
	}
	seat.clock = seat.clock.Add(pace)
	sent := time.Now()
	answer, err := s.discord.press(ctx, seat.player, seat.clock, seat.message, seat.keys[seat.presses%3][1])
	seat.latencies = append(seat.latencies, time.Since(sent))
	if s.delay > 0 && bytes.Contains(answer, []byte("too busy")) { // The bot is close to its bound on work in flight.
		s.refused.Add(1)
		return nil
	}
	seat.message, seat.presses = answer, seat.presses+1
	if err == nil && s.keepsScore && scoreIn(answer) != seat.presses {
		return fmt.Errorf("press %d was answered with %s", seat.presses, answer)
	}
	return err
}
