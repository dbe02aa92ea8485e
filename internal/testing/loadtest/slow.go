package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"text/tabwriter"
	"time"
)

// With a slow Discord, each of slowPlayers always has one answer waiting for slowDelay.
const (
	slowPlayers      = 1000
	slowDelay        = 2 * time.Second
	slowInteractions = 10 * slowPlayers
)

// compareCollectors runs the bot with its default settings, and then with no memory limit and a collector that seldom runs.
func compareCollectors(ctx context.Context, binary string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tCPU s\tpeak MiB\trefused\t")
	var spent []float64
	for i, run := range []struct {
		name string
		env  []string
	}{{"bot", nil}, {"no limit", []string{"GOGC=400", "GOMEMLIMIT=off"}}} {
		s := &subject{name: run.name, cmd: exec.CommandContext(ctx, binary), keepsScore: true, delay: slowDelay}
		s.cmd.Dir, s.cmd.Env = filepath.Dir(binary), append([]string{fmt.Sprintf("CLOCKS_STORE=%d.db", i), "LOG_LEVEL=warn"}, run.env...)
		peak, err := s.playSlowly(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		spent = append(spent, (s.cmd.ProcessState.UserTime() + s.cmd.ProcessState.SystemTime()).Seconds())
		fmt.Fprintf(table, "%s\t%.1f\t%.1f\t%d\t\n", s.name, spent[i], peak, s.refused.Load())
	}
	fmt.Fprintf(table, "bot/no limit\t%.2f\t\n", spent[0]/spent[1])
	return table.Flush()
}

// playSlowly runs the process from start to end, and returns its peak memory in MiB.
func (s *subject) playSlowly(ctx context.Context) (peak float64, err error) {
	defer s.stop()
	if err := s.start(ctx, slowPlayers); err != nil {
		return 0, err
	}
	err = s.round(ctx, slowInteractions)
	return s.memory("VmHWM"), err
}
