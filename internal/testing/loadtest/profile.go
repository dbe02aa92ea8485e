package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// profiling are the build flags that add a profiler to the bot.
var profiling = []string{"-overlay=internal/testing/loadtest/testdata/overlay.json"}

// writeProfile puts a bot that was built for profiling under load, and saves its CPU profile.
func writeProfile(ctx context.Context, binary, path string, interactions, players int) (err error) {
	profile, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, profile.Close()) }()
	bot := &subject{name: "bot", cmd: exec.CommandContext(ctx, binary), keepsScore: true}
	bot.cmd.Dir = filepath.Dir(binary)
	bot.cmd.Env = []string{"CLOCKS_STORE=clocks.db", "LOG_LEVEL=warn"}
	bot.cmd.ExtraFiles = []*os.File{profile}
	input, err := bot.cmd.StdinPipe()
	if err != nil {
		return err
	}
	defer bot.stop()
	if err := bot.start(ctx, players); err != nil {
		return err
	}
	return errors.Join(bot.round(ctx, interactions), input.Close(), bot.cmd.Wait())
}
