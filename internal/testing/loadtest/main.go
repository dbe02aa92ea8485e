// Command loadtest measures the built bot beside the baseline: a plain discordgo
// handler that answers with a fixed board and stores nothing. Both get the same
// load over the gateway, in alternating rounds, from a fake Discord on loopback.
// With -slow, it measures what the bot's collector settings cost while Discord is slow, and -profile writes the bot's CPU profile.
//
// Run it from the project's root: go run ./internal/testing/loadtest
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"
)

const rounds = 10

func main() {
	interactions := flag.Int("interactions", 200_000, "how many to send to each")
	players := flag.Int("players", 64, "how many press at once")
	store := flag.String("store", "", "an empty store for the bot (default: a file in the temporary folder)")
	slow := flag.Bool("slow", false, "compare processor time with that of a bot without a memory limit, while 1,000 answers await a slow Discord")
	profile := flag.String("profile", "", "compare nothing, and write the bot's CPU profile to this file")
	isBaseline := flag.Bool("baseline", false, "be the baseline; the benchmark starts this itself")
	flag.Parse()
	var err error
	switch {
	case *isBaseline:
		err = runBaseline(os.Getenv("DISCORD_API_URL"))
	case *slow:
		err = withBot(compareCollectors)
	case *profile != "":
		err = withBot(func(ctx context.Context, binary string) error {
			return writeProfile(ctx, binary, *profile, *interactions, *players)
		}, profiling...)
	default:
		err = withBot(func(ctx context.Context, binary string) error {
			return compareWithBaseline(ctx, binary, *interactions, *players, *store)
		})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(1)
	}
}

// withBot builds the bot in a temporary folder, which lasts as long as the benchmark.
func withBot(benchmark func(ctx context.Context, binary string) error, buildFlags ...string) (err error) {
	folder, err := os.MkdirTemp("", "clocksbot-load")
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer func() {
		stop()
		err = errors.Join(err, os.RemoveAll(folder))
	}()
	binary := filepath.Join(folder, "bot")
	build := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-o", binary}, buildFlags, []string{"./cmd/bot"})...)
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("build the bot: %w", err)
	}
	return benchmark(ctx, binary)
}

func compareWithBaseline(ctx context.Context, binary string, interactions, players int, store string) error {
	if players < 1 || interactions < 2*rounds*players {
		return fmt.Errorf("it takes a player, and %d interactions for each", 2*rounds)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}

	baseline := &subject{name: "baseline", cmd: exec.CommandContext(ctx, self, "-baseline")}
	bot := &subject{name: "bot", cmd: exec.CommandContext(ctx, binary), keepsScore: true}
	subjects := []*subject{baseline, bot}
	for _, s := range subjects {
		defer s.stop()
		s.cmd.Dir, s.cmd.Env = filepath.Dir(binary), []string{"CLOCKS_STORE=" + cmp.Or(store, "clocks.db"), "LOG_LEVEL=warn"}
		if err := s.start(ctx, players); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	for range rounds {
		for _, s := range subjects {
			if err := s.round(ctx, interactions/rounds); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return report(baseline, bot, interactions)
}

func report(baseline, bot *subject, interactions int) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\tpresses/s\tp50 ms\tp99 ms\tidle MiB\tat %d\tat %d\tpeak\t\n", interactions/rounds, interactions)
	for _, s := range []*subject{baseline, bot} {
		fmt.Fprintf(table, "%s\t%.0f\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t\n",
			s.name, s.rate(), s.percentile(50), s.percentile(99), s.resident[0], s.resident[1], s.resident[rounds], s.memory("VmHWM"))
	}
	fmt.Fprintf(table, "bot/baseline\t%.2f\t%.2f\t%.2f\t\n", bot.rate()/baseline.rate(), bot.percentile(50)/baseline.percentile(50), bot.percentile(99)/baseline.percentile(99))
	return table.Flush()
}

func (s *subject) rate() float64 { return float64(len(s.latencies)) / s.elapsed.Seconds() }

// percentile is in milliseconds.
func (s *subject) percentile(p int) float64 {
	slices.Sort(s.latencies)
	return float64(s.latencies[len(s.latencies)*p/100]) / float64(time.Millisecond)
}
