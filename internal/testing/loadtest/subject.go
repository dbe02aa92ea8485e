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
	"time"

	"golang.org/x/sync/errgroup"
)

// pressesPerPlayer and the command before them make the burst that the bot
// allows one player. Then a new player takes the seat.
const pressesPerPlayer = 99

// A subject is one process under load, with its measurements.
type subject struct {
	name       string
	cmd        *exec.Cmd
	keepsScore bool

	discord   *fake
	seats     []*seat
	elapsed   time.Duration
	latencies []time.Duration // of presses
	resident  []float64       // MiB when idle, and after each round
}

func (s *subject) start(ctx context.Context, players int) error {
	s.discord = newFake(ctx)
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
		_ = s.cmd.Wait() // It reports the kill.
	}
}

// round has every seat send its share, each interaction as soon as the last is answered.
func (s *subject) round(ctx context.Context, interactions int) error {
	playing, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i, seat := range s.seats {
		playing.Go(func() (err error) {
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
		seat.player, seat.presses = s.discord.newID(), 0
		seat.message, err = s.discord.command(ctx, seat.player)
		if seat.keys = keyID.FindAllSubmatch(seat.message, 3); err == nil && len(seat.keys) < 3 {
			return fmt.Errorf("a new game was answered with %s", seat.message)
		}
		return err
	}
	seat.presses++
	sent := time.Now()
	seat.message, err = s.discord.press(ctx, seat.player, seat.message, seat.keys[seat.presses%3][1])
	seat.latencies = append(seat.latencies, time.Since(sent))
	if err == nil && s.keepsScore && scoreIn(seat.message) != seat.presses {
		return fmt.Errorf("press %d was answered with %s", seat.presses, seat.message)
	}
	return err
}
